#!/usr/bin/env bash
# Runs the Compose file against podman's socket, with the image that is there. Podman gets a network
# namespace of its own, so the published ports meet nothing on this machine.
source "$(dirname "$0")/../../scripts/common.sh"
if [[ ${1:-} != inside ]]; then
  as_root unshare --net env PATH="$PATH" "$0" inside
  exit
fi

work=$(mktemp -d)
export DOCKER_HOST=unix://$work/socket LASTHIT_TOKEN=$RANDOM-$RANDOM
export COMPOSE_PROJECT_NAME=lasthit-$$ COMPOSE_FILE=$root/docker/compose.yaml:$work/limit.yaml
compose() { docker-compose --progress quiet "$@"; }
lasthit() { compose exec --no-TTY server lasthit --json "$@"; }
answers() { lasthit health &>/dev/null; }

clean_up() {
  compose down --volumes || true
  kill "$service"
  rm -rf "$work"
}

ip link set lo up
# Podman's default limit on processes can be above the shell's.
echo 'services: {server: {ulimits: {nproc: 4096}}}' >"$work/limit.yaml"
podman --runtime runc --log-level fatal system service --time 600 "$DOCKER_HOST" &
service=$!
trap clean_up EXIT
wait_until "podman's socket" test -S "$work/socket"

[[ $(LASTHIT_TOKEN='' compose up --detach --no-build 2>&1) == *LASTHIT_TOKEN* ]] ||
  fail "it started with no token"
compose up --detach --no-build
wait_until "the server" answers
lasthit world create match --tick-rate 0
lasthit --world match spawn --max-hp 100 --count 5
known=$(lasthit --world match digest)

exec 3<>/dev/tcp/127.0.0.1/7410 4<>/dev/tcp/127.0.0.1/7411
echo '{"jsonrpc":"2.0","id":1,"method":"ping","params":{"token":"'"$LASTHIT_TOKEN"'"}}' >&3
[[ $(timeout 10 head -n 1 <&3) == *'"epoch"'* ]] || fail "the published port does not answer"
printf 'GET /healthz HTTP/1.0\r\n\r\n' >&4
expect "the health check" 200 "$(timeout 10 head -n 1 <&4 | cut -d ' ' -f 2)"

compose kill
compose down
compose up --detach --no-build
wait_until "the new server" answers
expect "the match" "$known" "$(lasthit --world match digest)"
note "passed: Compose keeps a match through a kill and a new container"
