#!/usr/bin/env bash
# A short tour: a server of its own, a stream of damage, and one skill cast on the weakest 100.
# With --watch, a fight that goes on until it is stopped, on the live page and in the terminal.
# With --raid, the fight is that of examples/raid, which needs Node.
source "$(dirname "$0")/common.sh"
if [[ $* == --horde ]]; then exec "$root/scripts/horde.sh"; fi
[[ $# == 0 || $* == --watch || $* == --raid ]] ||
  bad_usage "demo takes '--watch', '--raid' or '--horde'"
mode=${1:-} world=()
if [[ $mode == --raid ]]; then
  have node || need node
  world=(--monsters 0 --flags Stunned)
fi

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

# Four meteors a second, each harder at its centre, and a rogue who finishes off the weakest.
rain_meteors() {
  local centre radius
  while sleep 0.25; do
    centre=$((RANDOM % 1000 - 500)),$((RANDOM % 1000 - 500))
    for radius in 40 70 100; do
      lasthit cast --count 1000 --damage 45 --near="$centre" --radius "$radius" --source 1 ||
        return
    done
    lasthit cast --count 1 --damage 100 --source 2 || return
  done
}

fight_on() {
  local page
  page=$(grep -o 'http://.*' "$log")
  printf 'The live page is at %s%s%s\n' "$bold" "$page" "$plain"
  printf 'For the terminal view, run %s --server %s watch\n' "$(command -v lasthit)" "$LASTHIT_SERVER"
  printf 'Ctrl-C ends the fight.\n'
  if [[ $mode == --raid ]]; then
    printf 'To inspect the boss, open %s?id=20000\n' "$page"
    node "$root/examples/raid/main.js" "$LASTHIT_SERVER" &
  else
    lasthit load --pattern area --rate 3000 --batch 30 --duration 86400 >/dev/null 2>&1 &
    fighters+=($!)
    rain_meteors >/dev/null 2>&1 &
  fi
  fighters+=($!)
  trap 'exit 0' INT TERM HUP
  wait "$server" || fail "the server stopped: $(cat "$log")"
}

clean_up() {
  kill "${fighters[@]}" "$server" 2>/dev/null || true
  wait
  rm -f "$log"
}

log=$(mktemp) fighters=()
lasthit-server --port 0 --http-port 0 "${world[@]}" 2>"$log" &
server=$!
trap clean_up EXIT
wait_until "the server to listen" is_listening
export LASTHIT_SERVER

if (($#)); then
  fight_on
  exit
fi

show "A server with 10,000 monsters is ticking on $LASTHIT_SERVER." lasthit info
show "Hit them at random for two seconds." lasthit load --duration 2 --rate 5000
show "The weakest, straight from the heap that every hit keeps up to date." \
  lasthit lowest --count 10
show "Find the lowest 100 and strike them, in one step." lasthit cast --count 100 --damage 500 |
  abridge
show "The dead have left the ranking, and the next weakest have moved up." lasthit lowest --count 10

kill "$server"
wait "$server" || fail "the server did not stop cleanly: $(cat "$log")"
printf '\nThe server has stopped. Start your own with ./dev serve, then try %s --help\n' \
  build/release/bin/lasthit
