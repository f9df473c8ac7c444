#!/usr/bin/env bash
# A short tour: a server of its own, a stream of damage, and one skill cast on the weakest 100.
source "$(dirname "$0")/common.sh"
(($# == 0)) || bad_usage "demo takes no arguments"

"$root/scripts/build.sh"
PATH=$root/build/release/bin:$PATH
unset "${!LASTHIT_@}" # The user's own settings must not reach the demo's server.

bold='' plain=''
if [[ -t 1 && -z ${NO_COLOR:-} ]]; then bold=$'\e[1m' plain=$'\e[0m'; fi

# show CAPTION COMMAND...
show() {
  printf '\n%s# %s%s\n$ %s\n' "$bold" "$1" "$plain" "${*:2}"
  "${@:2}"
}

# Keeps the first 10 lines and the last 4.
abridge() {
  local lines
  mapfile -t lines
  printf '%s\n' "${lines[@]:0:10}" "  ... $((${#lines[@]} - 14)) more" "${lines[@]: -4}"
}

is_listening() {
  kill -0 "$server" 2>/dev/null || fail "the server stopped: $(cat "$log")"
  LASTHIT_SERVER=$(listening_address <"$log")
}

clean_up() {
  if kill "$server" 2>/dev/null; then wait "$server" || true; fi
  rm -f "$log"
}

log=$(mktemp)
lasthit-server --port 0 2>"$log" &
server=$!
trap clean_up EXIT
wait_until "the server to listen" is_listening
export LASTHIT_SERVER

show "A server with 10,000 monsters is ticking on $LASTHIT_SERVER." lasthit info
show "Hit them at random for two seconds." lasthit load --duration 2 --rate 5000
show "The weakest, straight from the heap that every hit keeps up to date." lasthit lowest --count 10
show "Find the lowest 100 and strike them, in one step." lasthit cast --count 100 --damage 500 |
  abridge
show "The dead have left the ranking, and the next weakest have moved up." lasthit lowest --count 10

kill "$server"
wait "$server" || fail "the server did not stop cleanly: $(cat "$log")"
printf '\nThe server has stopped. Start your own with ./dev serve, then try %s --help\n' \
  build/release/bin/lasthit
