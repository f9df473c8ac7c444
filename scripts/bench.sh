#!/usr/bin/env bash
# Builds and runs the named suites of tests/bench, or all of them. `outside` runs by itself.
source "$(dirname "$0")/common.sh"

if [[ $* == outside ]]; then
  have node || need node
  have valkey-server || have redis-server || need bench
  "$root/scripts/build.sh"
  PATH=$root/build/release/bin:$PATH exec node "$root/tests/bench/outside.js" \
    "$(command -v valkey-server || command -v redis-server)"
fi

suites=()
while [[ $# -gt 0 && $1 != -* ]]; do
  [[ $1 =~ ^[a-z]+$ && -f $root/tests/bench/$1_bench.cpp ]] || bad_usage "there is no suite '$1'"
  suites+=("$1_bench")
  shift
done
if ((${#suites[@]} == 0)); then
  mapfile -t suites < <(basename -s .cpp "$root"/tests/bench/*_bench.cpp)
fi

need build test
if [[ ${suites[*]} =~ (tcp|combat|sync|scripts)_bench ]] && ! have valkey-server && ! have redis-server; then
  need bench
fi
configure release ON
compile release "${suites[@]}"

for suite in "${suites[@]}"; do
  "$root/build/release/bin/$suite" "$@"
done
