# shellcheck shell=bash
# What every script starts with. It leaves the working directory alone, so that a user's relative
# paths keep their meaning.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
# shellcheck disable=SC2034
cache=${XDG_CACHE_HOME:-$HOME/.cache}/lasthit js_tools=$root/tests/js/node_modules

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

# conda_prefix PACKAGE... installs those packages of conda-forge in the cache, and prints the folder.
conda_prefix() {
  local prefix=$cache/conda/${1//=/-}
  have micromamba || fail "this needs micromamba, to install conda-forge's $*"
  if [[ ! -f $prefix/is-whole ]]; then
    note "installing $*"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@" >&2 || exit
    touch "$prefix/is-whole"
  fi
  echo "$prefix"
}

# need_conda PROGRAM PACKAGE is for a tool that Debian lacks. Unless PROGRAM is on PATH already, it
# installs and activates conda-forge's PACKAGE.
need_conda() {
  have "$1" && return
  local prefix
  prefix=$(conda_prefix "$2")
  set +u # The activation reads variables that are not set.
  eval "$(micromamba shell activate --shell bash --prefix "$prefix")"
  set -u
}

need_dotnet() {
  need_conda dotnet dotnet-sdk=8
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
  # Nothing of a build may outlive it.
  export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
}

# Installs the JavaScript linter, type checker, browser driver and WebSocket client into $js_tools.
need_js_tools() {
  have npm || need node
  local folder=$root/tests/js
  if [[ $folder/package-lock.json -nt $folder/node_modules/.package-lock.json ]]; then
    npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error >&2
  fi
}

# configure PRESET TESTS makes build/PRESET ready. TESTS is ON, or OFF to do without the test
# libraries; a folder that has the tests keeps them.
configure() {
  local preset=$1 tests=$2 launcher=$root/scripts/compile.sh
  local settings=$root/build/$preset/CMakeCache.txt
  if [[ -f $root/build/$preset/build.ninja ]]; then
    if grep -qx 'BUILD_TESTING:BOOL=ON' "$settings"; then tests=ON; fi
    if grep -qx "BUILD_TESTING:BOOL=$tests" "$settings" && grep -qF "=$launcher" "$settings"; then
      return
    fi
  fi
  cmake -S "$root" --preset "$preset" --log-level=WARNING -DBUILD_TESTING="$tests" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" >&2
}

# compile PRESET TARGET... stops at a warning, even one that an earlier build allowed, unless
# DEV_WARNINGS is 'allow'. See compile.sh.
compile() {
  local folder=$root/build/$1
  if [[ ${DEV_WARNINGS:-} != allow && -f $folder/allowed-warnings.txt ]]; then
    (cd "$folder" && xargs -a allowed-warnings.txt rm -f && rm allowed-warnings.txt)
  fi
  cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:2}" >&2
}

# debian_release RELEASE prints the code name of a release that is given by name or by number.
debian_release() {
  case $1 in
    12 | bookworm) echo bookworm ;;
    13 | trixie) echo trixie ;;
    *) bad_usage "a release is 12, 13, bookworm or trixie, not '$1'" ;;
  esac
}

# expect WHAT WANTED GOT
expect() { [[ $3 == "$2" ]] || fail "$1: expected '$2', got '$3'"; }

# wait_until WHAT COMMAND... retries COMMAND for $patience seconds, by default 30.
wait_until() {
  local what=$1 deadline=$((SECONDS + ${patience:-30}))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $what"
    sleep 0.1
  done
}

# documented HEADING prints the first block of commands under that heading of docs/install.md.
documented() {
  awk -v heading="### $1" '$0 == heading { found = 1 }
    found && /^```/ { if (inside++) exit; next }
    inside' "$root/docs/install.md" | grep . || fail "docs/install.md has no commands under '$1'"
}

# Prints the HOST:PORT that a server's log, on standard input, announces. Fails if there is none.
listening_address() { grep -oP 'listening on \K\S+:\d+'; }
