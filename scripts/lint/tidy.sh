#!/usr/bin/env bash
# Runs clang-tidy on one unit, named from the root, unless the same input has passed before.
# A pass is an empty file in the cache. Its name owes nothing to where the checkout lies.
source "$(dirname "$0")/../common.sh"
cd "$root"

file=$1
build=build/lint

# Prints all that decides the verdict: the tool, its settings, the flags, and the contents of the
# file and of the project's headers that it includes.
inputs() {
  local command flags headers
  command=$(jq -er --arg file "$root/$file" \
    'first(.[] | select(.file == $file)).command | sub(" -o .*"; "")' \
    "$build/compile_commands.json") || return
  mapfile -t flags < <(xargs printf '%s\n' <<<"$command")
  flags=("${flags[@]//"$root"/.}")
  headers=$("${flags[@]}" -MM -MT '' "$file" 2>/dev/null) || return
  printf '%s\n' "${flags[@]}"
  clang-tidy-19 --version | grep version
  headers=${headers//"$root"/.}
  xargs sha256sum scripts/lint/tidy.sh .clang-tidy ./*/.clang-tidy <<<"${headers//[:\\]/}" |
    grep -v /Unity/
}

# A file that no target builds borrows a neighbour's flags, and is checked every time.
key=$(inputs | sha256sum) || key=
pass=$cache/tidy/${key%% *}
if [[ -n $key && -f $pass ]]; then exit 0; fi

note "clang-tidy $file"
# Clang 19 finds a deprecated call inside libstdc++ 12's stable_sort. GCC reports the real ones.
# The flags are those for GCC, of which Clang does not know every one.
if ! findings=$(clang-tidy-19 --quiet -p "$build" --extra-arg=-Wno-deprecated-declarations \
  --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-unused-command-line-argument \
  "$file" 2>&1); then
  grep -v 'warnings\? generated\.$' <<<"$findings" >&2
  exit 1
fi

# The pass counts only if nothing was edited meanwhile.
if [[ -n $key && $(inputs | sha256sum) == "$key" ]]; then
  mkdir -p "$cache/tidy"
  touch "$pass"
fi
