#!/usr/bin/env bash
# check.sh PLATFORM... plays one horde match natively and on each of these. Every reply and
# notification must be the same to the byte, and so must the match's end after a change of platform.
source "$(dirname "$0")/../../scripts/common.sh"

# The digests after five minutes and after six. They change only with the rules or with horde.lua.
pinned=(03b399238d22d5f5670fbfc1acccdae2 3761f03efa2ff37187188dd55cd10ba9)

work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEPATH=$root/build/windows/bin WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml='
trap '[[ ! -d $WINEPREFIX ]] || wineserver --kill || true; rm -rf "$work"' EXIT
cd "$work"

# request METHOD PARAMS, in which $script is the game.
request() {
  jq -cn --rawfile script "$root/examples/horde/horde.lua" \
    "{jsonrpc: \"2.0\", id: 1, method: \"$1\", params: $2}"
}

seconds() {
  local step second
  step=$(request step '{ticks: 20}')
  for ((second = 0; second < $1; second++)); do echo "$step"; done
  request digest '{}'
}

{
  # shellcheck disable=SC2016
  request script.set '{source: $script}'
  request call '{name: "begin"}'
  request call '{name: "build", args: "a mistake"}'
  request subscribe '{delta: true, fields: ["kind", "hp", "pos", "motion"], kinds: ["emit", "death"],
                      where: {near: {id: 1, radius: 30}}}'
  seconds 300
} >start.in
seconds 60 >end.in

build_driver() {
  local flags=(-std=c99 -Wall -Wextra -Wpedantic -Werror -I "$root/server/library/include"
    "$root/tests/platforms/drive.c" -L "$root/build/$2/server/library" -llasthit)
  "$1" "${flags[@]}" -Wl,-rpath,"$root/build/$2/server/library" -o "$3"
}

drive() {
  case $1 in
    native) ./native "${@:2}" ;;
    arm) qemu-aarch64 -L /usr/aarch64-linux-gnu ./arm "${@:2}" ;;
    windows) wine windows.exe "${@:2}" | tr -d '\r' ;;
    wasm) node "$root/tests/platforms/drive.mjs" "${@:2}" ;;
  esac
}

# play PLATFORM PART DIGEST [FILE]
play() {
  drive "$1" "$1.$2.world" "${@:4}" <"$2.in" >"$1.$2.out"
  [[ $(tail -n 1 "$1.$2.out" | jq -r .result.digest) == "$3" ]] ||
    fail "the match's $2 on $1 gives $(tail -n 1 "$1.$2.out"), and not the digest $3"
}

# Each opening of a world has a random epoch.
said_on() { sed -E 's/"epoch":"[^"]*"//' "$1.start.out"; }

for platform in native "$@"; do
  case $platform in
    native) build_driver cc release native ;;
    arm) build_driver aarch64-linux-gnu-gcc arm arm ;;
    windows)
      build_driver x86_64-w64-mingw32-gcc-posix windows windows.exe
      wineboot --init &>wineboot.log
      ;;
  esac
  began=$EPOCHREALTIME
  play "$platform" start "${pinned[0]}"
  took=$(jq -n "$EPOCHREALTIME - $began | . * 1000 | round")
  cmp <(said_on native) <(said_on "$platform") || fail "$platform answers differently"
  play "$platform" end "${pinned[1]}" native.start.world
  play native end "${pinned[1]}" "$platform.start.world"
  note "$platform agrees, and plays five minutes in $took ms"
done
