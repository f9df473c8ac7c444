#!/usr/bin/env bash
# man-pages.sh PROGRAM FOLDER writes a man page for the program, and one for each of its commands,
# from their --help.
set -euo pipefail
program=$1 folder=$2
mkdir -p "$folder"
version=$("$program" --version)

# write_pages [COMMAND...]
write_pages() {
  local name=${program##*/} word help commands
  for word; do name+=-$word; done
  help=$("$program" "$@" --help)
  mapfile -t commands < <(awk '/^Commands:/ { on = 1; next } /^$/ { on = 0 } on { print $1 }' <<<"$help")
  help2man --no-info --name "${help%%$'\n'*}" --help-option "$* --help" --source "$version" \
    --version-string "${version#* }" --output "$folder/$name.1" "$program"
  for word in "${commands[@]}"; do write_pages "$@" "$word"; done
}

write_pages
