#!/usr/bin/env bash
# Tests the C# client, and runs the Godot example. The server and dotnet must be on PATH.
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

export LD_LIBRARY_PATH=$root/build/release/server/library
dotnet run --project "$root/tests/csharp" --configuration Release -- "$root/tests/scenarios.json"

# A game outside the checkout, on the package.
dotnet pack "$root/client/csharp" --output packages --verbosity quiet
cp -r "$root/tests/consumer/csharp" game
NUGET_PACKAGES=$work/installed dotnet build game --source "$work/packages" --verbosity quiet -o bin
expect 'dealt 3775, killed 50' dotnet bin/Game.dll

HOME=$work LASTHIT_PORT=${address#*:} expect 'dealt 5, killed 1' \
  godot3-server --script "$root/examples/godot/example.gd"
[[ $(lasthit --server "$address" --json deaths | grep -oF '"Fée"' | wc -l) == 1 ]] ||
  fail "a name did not arrive as it was written"
note "the C# client and the Godot example passed"
