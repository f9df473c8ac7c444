#!/usr/bin/env bash
# Runs examples/horde until Ctrl-C: a server with a data folder of its own, and the lobby. If the
# server is killed, it starts again, and the matches go on.
source "$(dirname "$0")/common.sh"

have node || need node
"$root/scripts/build.sh"
PATH=$root/build/release/bin:$PATH
unset "${!LASTHIT_@}" # The user's own settings must not reach the demo's server.

folder=$(mktemp -d) port=0 http_port=0 server='' lobby=''
export HORDE_PORT=${HORDE_PORT:-7412} HORDE_BIND=127.0.0.1 HORDE_SOCKET LASTHIT_SERVER LASTHIT_TOKEN
LASTHIT_TOKEN=$(head -c 24 /dev/urandom | base64)

is_listening() {
  kill -0 "$server" 2>/dev/null || fail "the server stopped: $(cat "$folder/log")"
  LASTHIT_SERVER=$(listening_address <"$folder/log")
}

start_server() {
  : >"$folder/log"
  lasthit-server --port "$port" --http-port "$http_port" --data-dir "$folder/data" \
    --allow-origin "http://127.0.0.1:$HORDE_PORT,http://localhost:$HORDE_PORT" 2>"$folder/log" &
  server=$!
  wait_until "the server to listen" is_listening
  port=${LASTHIT_SERVER##*:} http_port=$(grep -oP 'http://[^:]*:\K\d+' "$folder/log")
}

is_lobby_open() {
  kill -0 "$lobby" 2>/dev/null || fail "the lobby stopped; HORDE_PORT can name another port"
  grep -q open "$folder/lobby"
}

clean_up() {
  kill "$lobby" "$server" 2>/dev/null || true
  wait
  rm -rf "$folder"
}

trap clean_up EXIT
trap 'exit 0' INT TERM HUP
start_server
HORDE_SOCKET=ws://127.0.0.1:$http_port/rpc
node "$root/examples/horde/lobby.js" >"$folder/lobby" &
lobby=$!
wait_until "the lobby to open" is_lobby_open
printf 'Play at http://127.0.0.1:%s/\nCtrl-C ends all matches.\n' "$HORDE_PORT"
while true; do
  printf 'To see a match survive a crash, run kill -9 %s\n' "$server"
  status=0
  wait "$server" 2>/dev/null || status=$?
  ((status == 137)) || fail "the server stopped: $(cat "$folder/log")"
  start_server
done
