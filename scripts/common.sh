# shellcheck shell=bash
# What every script starts with. It leaves the working directory alone, so that a user's relative
# paths keep their meaning.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
# shellcheck disable=SC2034
cache=${XDG_CACHE_HOME:-$HOME/.cache}/lasthit

# With paths made relative, a clone in another folder reuses this one's objects.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

note() { printf 'dev: %s\n' "$*" >&2; }

fail() {
  note "$@"
  exit 1
}

bad_usage() {
  note "$*; see ./dev help"
  exit 2
}

have() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif have sudo; then
    sudo "$@"
  else
    fail "there is no sudo; run this as root: $*"
  fi
}

# need GROUP... installs what is missing of scripts/packages/GROUP.txt.
need() { "$root/scripts/deps.sh" "$@"; }

# Installs the live page's linter, type checker and browser driver into tests/page/node_modules.
need_page_tools() {
  have npm || need node
  local folder=$root/tests/page
  if [[ $folder/package-lock.json -nt $folder/node_modules/.package-lock.json ]]; then
    npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error >&2
  fi
}

# configure PRESET TESTS makes build/PRESET ready. TESTS is ON, or OFF to do without the test
# libraries; a folder that has the tests keeps them.
configure() {
  local preset=$1 tests=$2 launcher=
  local folder=$root/build/$preset
  if [[ -f $folder/build.ninja ]]; then
    if [[ $tests == OFF ]] || grep -qx 'BUILD_TESTING:BOOL=ON' "$folder/CMakeCache.txt"; then
      return
    fi
  fi
  if have ccache; then launcher=ccache; fi
  cmake -S "$root" --preset "$preset" --log-level=WARNING -DBUILD_TESTING="$tests" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" >&2
}

# compile PRESET TARGET...
compile() {
  cmake --build "$root/build/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target "${@:2}" >&2
}

# wait_until WHAT COMMAND... retries COMMAND for half a minute.
wait_until() {
  local what=$1 deadline=$((SECONDS + 30))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $what"
    sleep 0.1
  done
}

# Prints the HOST:PORT that a server's log, on standard input, announces. Fails if there is none.
listening_address() { grep -oP 'listening on \K\S+:\d+'; }
