#!/usr/bin/env bash
# Builds everything and runs the tests, under ASan and UBSan if the first argument is 'sanitize'.
# With 'clang', it builds and runs only the containers' tests, under Clang's ASan and UBSan.
source "$(dirname "$0")/common.sh"

preset=release
case ${1:-} in
  release | sanitize | clang) preset=$1 && shift ;;
  '' | -*) ;;
  *) bad_usage "test takes 'sanitize' or 'clang', and ctest's flags, not '$1'" ;;
esac

groups=(build test) target=all only=()
if [[ $preset == clang ]]; then
  groups+=(clang) target=containers_test only=(--label-regex '^containers$')
fi

need "${groups[@]}"
configure "$preset" ON
compile "$preset" "$target"

export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
exec ctest --test-dir "$root/build/$preset" --parallel "$(nproc)" --output-on-failure \
  --no-tests=error "${only[@]}" "$@"
