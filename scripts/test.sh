#!/usr/bin/env bash
# Builds everything and runs the tests, under ASan and UBSan if the first argument is 'sanitize'.
source "$(dirname "$0")/common.sh"

preset=release
case ${1:-} in
  release | sanitize) preset=$1 && shift ;;
  '' | -*) ;;
  *) bad_usage "test takes 'sanitize' and ctest's flags, not '$1'" ;;
esac

need build test
configure "$preset" ON
compile "$preset" all

export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
exec ctest --test-dir "$root/build/$preset" --parallel "$(nproc)" --output-on-failure \
  --no-tests=error "$@"
