#!/usr/bin/env bash
# Runs the C# and Godot examples against a real server, which must be on PATH.
source "$(dirname "$0")/../scripts/common.sh"
unset "${!LASTHIT_@}"

work=$(mktemp -d)
cd "$work"
lasthit-server --port 0 --monsters 0 2>server.log &
trap 'kill "$!"; rm -rf "$work"' EXIT
wait_until "the server to listen" grep -qs 'listening on' server.log
address=$(listening_address <server.log)

# expect LINE COMMAND...
expect() {
  local output
  output=$(timeout 60 "${@:2}" 2>&1) || fail "$2 failed: $output"
  grep -qxF "$1" <<<"$output" || fail "expected '$1' from $2, not: $output"
}

mcs -warnaserror -r:/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll -out:example.exe \
  "$root/examples/csharp/Example.cs"
expect 'dealt 5, killed 1' mono example.exe "${address#*:}"
HOME=$work LASTHIT_PORT=${address#*:} expect 'dealt 5, killed 2' \
  godot3-server --script "$root/examples/godot/example.gd"
[[ $(lasthit --server "$address" --json deaths | grep -oF '"Fée"' | wc -l) == 2 ]] ||
  fail "a name did not arrive as it was written"
note "the C# and Godot examples passed"
