#!/usr/bin/env bash
# Builds the two programs, and nothing that they do not need. Or else it builds the C library, for
# this machine or for another platform.
source "$(dirname "$0")/common.sh"

target=${1:-release}
[[ $# -le 1 && $target =~ ^(release|sanitize|library|windows|arm|wasm)$ ]] ||
  bad_usage "build takes one of sanitize, library, windows, arm and wasm"
need build
# A newer compiler's warning must not stop someone who only wants the product.
export DEV_WARNINGS=${DEV_WARNINGS:-allow}

case $target in
  release | sanitize)
    configure "$target" OFF
    compile "$target" lasthit-server lasthit
    ;;
  library)
    configure release OFF
    compile release lasthit_shared lasthit_static
    ;;
  *)
    source "$root/scripts/platforms.sh"
    build_for "$target"
    ;;
esac
