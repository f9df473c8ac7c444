#!/usr/bin/env bash
# Builds the image, then checks a container: its user, its health check, a query and a clean stop.
# Others show that a volume keeps the world, and that the health check follows the address and
# notices a failed journal.
# Uses Docker where an engine runs, and otherwise podman, which here needs no registry.
source "$(dirname "$0")/common.sh"
cd "$root"

# Each use_* function defines engine and health_check, and sets the three lists of flags.

use_docker() {
  engine() { docker "$@"; }
  health_check() { [[ $(docker inspect -f '{{.State.Health.Status}}' "$container") == healthy ]]; }
  build_flags=(--build-arg BASE="debian:$release-slim")
  run_flags=(--health-interval 1s)
  network_flags=(--publish 127.0.0.1::7410)
}

use_podman() {
  source scripts/podman.sh
  health_check() { engine healthcheck run "$container" >/dev/null; }
  # The container shares the host's network, so the server itself must keep to loopback.
  address=127.0.0.1:$(free_port)
  build_flags=("${podman_build_flags[@]}")
  run_flags=("${podman_limits[@]}")
  network_flags=(--network host --env LASTHIT_BIND=127.0.0.1 --env LASTHIT_PORT="${address#*:}"
    --env LASTHIT_SERVER="$address")
}

# The health check reads LASTHIT_PORT, so the server cannot be left to pick its own.
free_port() {
  local port=$((20000 + RANDOM % 10000))
  while grep -qs "$(printf ':%04X ' "$port")" /proc/net/tcp{,6}; do ((++port)); done
  echo "$port"
}

is_listening() {
  local log
  log=$(engine logs "$container" 2>&1)
  [[ $(engine inspect -f '{{.State.Running}}' "$container") == true ]] ||
    fail "the container stopped: $log"
  listening_address <<<"$log" >/dev/null
}

# Sends one line from the host, and prints the line that comes back.
ask() (
  exec 3<>"/dev/tcp/${address%:*}/${address#*:}"
  echo "$1" >&3
  read -r -t 10 reply <&3 && echo "$reply"
)

# start FLAG... runs the image as $container, in place of the one before.
start() {
  remove_container
  engine run --detach --name "$container" --read-only --cap-drop ALL "${run_flags[@]}" \
    --env LASTHIT_TOKEN="$token" "$@" lasthit >/dev/null
  wait_until "the server to listen" is_listening
}

remove_container() { engine rm --force --volumes "$container" &>/dev/null || true; }

clean_up() {
  remove_container
  engine volume rm --force "$volume" &>/dev/null || true
}

# answers PATTERN WORD... runs lasthit in the container, and matches its JSON against a glob.
answers() {
  local json
  json=$(engine exec "$container" lasthit --json "${@:2}")
  [[ $json == *$1* ]] || fail "'lasthit ${*:2}' gave $json, which lacks $1"
}

serves_and_stops() {
  local user query reply status
  start "${network_flags[@]}"
  address=${address:-$(engine port "$container" 7410/tcp)}

  user=$(engine exec "$container" id -u)
  ((user != 0)) || fail "the container runs as root"
  note "running on $address as user $user"

  wait_until "the health check to pass" health_check
  note "the health check passes"

  query='{"jsonrpc":"2.0","id":1,"method":"lowest","params":{"count":3,"token":"'$token'"}}'
  reply=$(ask "$query") || fail "the query got no reply"
  [[ $reply == *'"result"'*'"hp"'*'"hp"'*'"hp"'* ]] ||
    fail "the query did not list 3 monsters: $reply"
  note "the lowest 3: $reply"

  answers '"monsters":10000,*"storage":"none"' info
  note "with no volume, it has 10,000 monsters and stores nothing"

  engine stop "$container" >/dev/null
  status=$(engine inspect -f '{{.State.ExitCode}}' "$container")
  ((status == 0)) || fail "the server exited with $status when it was stopped"
  note "stopped cleanly"
}

keeps_the_world_in_a_volume() {
  local shared
  start --network none --volume "$volume:/data"
  answers '"monsters":0,*"storage":"ok"' info
  answers '"ids":?77?' spawn --id 77 --max-hp 5
  engine kill "$container" >/dev/null
  start --network none --volume "$volume:/data"
  answers '"id":77,' lowest
  shared=$(engine exec "$container" find /data -type f -perm /077)
  [[ -z $shared ]] || fail "other users can read $shared"
  note "a volume at /data keeps the world through a kill, in files that only their owner can read"

  start --network none --volume "$volume:/data" --env LASTHIT_DATA_DIR=/data/other
  answers '"monsters":0,*"storage":"ok"' info
  note "LASTHIT_DATA_DIR names another folder"
}

reports_its_health() {
  local cause status=0
  start --network none --env LASTHIT_BIND=127.0.0.2 --env LASTHIT_PORT=7500 --volume /data
  wait_until "the health check to pass on 127.0.0.2:7500" health_check
  note "the health check follows LASTHIT_BIND and LASTHIT_PORT"

  # From here on no file of the server's may grow, so the next write fails in the journal.
  engine exec "$container" prlimit --pid 1 --fsize=1
  engine exec "$container" lasthit --server 127.0.0.2:7500 spawn --max-hp 1 &>/dev/null || true
  cause=$(engine exec "$container" lasthit-health-check 2>&1) || status=$?
  [[ $status == 1 && $cause == *storage* ]] ||
    fail "with a failed journal, the health check exited with $status: $cause"
  note "with a failed journal, the health check exits with 1: $cause"
}

tool='' release=bookworm
for word; do
  case $word in
    docker | podman) tool=$word ;;
    *) release=$(debian_release "$word") ;;
  esac
done
if [[ -z $tool ]] && docker info &>/dev/null; then tool=docker; fi
if [[ $tool == docker ]]; then use_docker; else use_podman; fi

engine build "${build_flags[@]}" --tag lasthit --file docker/Dockerfile .

container=lasthit-check-$$ volume=lasthit-check-$$
token=$(</proc/sys/kernel/random/uuid)
trap clean_up EXIT
serves_and_stops
keeps_the_world_in_a_volume
reports_its_health
note "the image is tagged lasthit"
