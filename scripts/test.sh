#!/usr/bin/env bash
# Builds everything and runs the tests, under ASan and UBSan if the first argument is 'sanitize'.
# With 'clang', it builds and runs only the containers' tests, under Clang's ASan and UBSan.
# With 'tsan', it runs the durability and HTTP tests against a server built with TSan.
# With 'js', it tries WebSocket, nginx, the JavaScript client, the examples, and the live page.
# With 'languages', it tests the C# client, and runs the Godot example.
# With 'platforms', it plays one match on each build of the C library, or on those that are named.
# With 'cluster', it runs the Kubernetes manifests and the Compose file.
source "$(dirname "$0")/common.sh"

build() {
  local target
  for target; do DEV_WARNINGS=${DEV_WARNINGS:-error} "$root/scripts/build.sh" "$target"; done
}

if [[ ${1:-} == js ]]; then
  build release wasm
  need_js_tools
  need proxy
  [[ -n ${CHROMIUM:-} ]] || have chromium || need browser
  CHROMIUM=${CHROMIUM:-$(command -v chromium)} PATH=$root/build/release/bin:$PATH \
    exec node --test "$root"/tests/js/*.test.js
fi

if [[ ${1:-} == languages ]]; then
  build release library
  need languages
  need_dotnet
  PATH=$root/build/release/bin:$PATH exec "$root/tests/languages.sh"
fi

if [[ ${1:-} == platforms ]]; then
  shift
  (($#)) || set -- windows arm wasm
  build library "$@"
  need emulators
  have node || need node
  exec "$root/tests/platforms/check.sh" "$@"
fi

if [[ ${1:-} == cluster ]]; then exec "$root/tests/cluster/run.sh"; fi

preset=release
case ${1:-} in
  release | sanitize | clang | tsan) preset=$1 && shift ;;
  '' | -*) ;;
  *) bad_usage "test has no suite '$1'" ;;
esac

groups=(build test) targets=(all) only=()
if [[ $preset == clang ]]; then
  groups+=(clang) targets=(containers_test container_safety_test) only=(--label-regex '^container')
fi

need "${groups[@]}"
if [[ $preset == tsan ]]; then
  configure tsan OFF
  compile tsan lasthit-server
  export LASTHIT_TEST_SERVER=$root/build/tsan/bin/lasthit-server
  # A server that a test kills has no exit code to report a race with, so stop at the first.
  export TSAN_OPTIONS=${TSAN_OPTIONS:-halt_on_error=1 atexit_sleep_ms=0}
  preset=release targets=(durability_test operations_test)
  only=(--tests-regex '^(durability\.|operations\.http$)')
fi
configure "$preset" ON
compile "$preset" "${targets[@]}"

export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
exec ctest --test-dir "$root/build/$preset" --parallel "$(nproc)" --output-on-failure \
  --no-tests=error "${only[@]}" "$@"
