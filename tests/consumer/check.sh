#!/usr/bin/env bash
# check.sh CASE BUILD_FOLDER takes lasthit into project/, copied outside the checkout, and runs it.
source "$(dirname "$0")/../../scripts/common.sh"

lasthit_build=$2
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server" || true; rm -rf "$work"' EXIT
cd "$work"
cp -r "$root/tests/consumer/project" project

# The caller's flags and repository are no part of the project under test.
unset CXXFLAGS CMAKE_BUILD_TYPE "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1

# With these, CMake finds no package, library or header outside ./prefix.
bare_machine=(-DCMAKE_FIND_ROOT_PATH="$work/prefix"
  -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,LIBRARY,INCLUDE}"=ONLY"
  -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON)

# expect WHAT WANTED GOT
expect() { [[ $3 == "$2" ]] || fail "$1: expected '$2', got '$3'"; }

# Configures the project with these flags alone, keeping only what CMake knows of the compiler.
configure_project() {
  cmake -S project -B build --no-warn-unused-cli -DCMAKE_PREFIX_PATH="$work/prefix" \
    -U 'WANTED_*' -U '*_DIR' -U 'CMAKE_FIND_ROOT_*' -U 'CMAKE_DISABLE_*' "$@"
}

# expect_refusal MESSAGE FLAG...
expect_refusal() {
  local output
  if output=$(configure_project "${@:2}" 2>&1); then fail "configuring passed with ${*:2}"; fi
  [[ $(tr -s ' \n' ' ' <<<"$output") == *"$1"* ]] || fail "expected '$1' in: $output"
}

containers_work_on_a_bare_machine() {
  configure_project "${bare_machine[@]}" "$@"
  cmake --build build
  expect "the sorted hits" '10;20;30;' "$(build/use_containers)"
}

# A repository of the files as they are now, whether or not they are committed anywhere.
make_repository() {
  mkdir repository
  cp -r "$root"/{CMakeLists.txt,client,cmake,containers,proto,server,tests} repository
  git -C repository init --quiet --initial-branch=main
  git -C repository add .
  git -C repository -c user.name=test -c user.email=test@example.com commit --quiet -m Snapshot
}

fetched() {
  make_repository
  containers_work_on_a_bare_machine -DGIT_URL="file://$work/repository" \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON

  local commands=build/compile_commands.json
  expect "files compiled" 1 "$(grep -c '"command"' $commands)"
  expect "flags" "-I$work/build/_deps/lasthit-src/containers/include -std=gnu++20 -o -c" \
    "$(grep '"command"' $commands | grep -oP ' \K-\S+' | paste -sd ' ')"
  expect "tests" 'Total Tests: 0' "$(ctest --test-dir build --show-only | grep Total)"
  cmake --install build --prefix prefix
  [[ ! -e prefix ]] || fail "the project installs lasthit's files: $(find prefix -type f)"
}

installed_containers() {
  cmake -S "$root" -B lasthit --no-warn-unused-cli -DLASTHIT_BUILD_PROGRAMS=OFF "${bare_machine[@]}"
  cmake --install lasthit --prefix elsewhere
  mv elsewhere prefix
  expect "other files installed" '' \
    "$(find prefix -type f ! -path '*/lasthit/containers*' ! -name '*.cmake')"

  local version
  version=$(grep -oP '^CMAKE_PROJECT_VERSION:STATIC=\K.*' lasthit/CMakeCache.txt)
  containers_work_on_a_bare_machine -DWANTED_VERSION="$version"
  configure_project "${bare_machine[@]}" -DWANTED_VERSION=0.1
  expect_refusal 'compatible with requested version "999"' -DWANTED_VERSION=999
  expect_refusal 'built with LASTHIT_BUILD_PROGRAMS=OFF' -DWANTED_COMPONENTS=client
  expect_refusal "no component 'server'" -DWANTED_COMPONENTS=server
}

# Prints what the Tab key offers after these words.
completions() {
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _lasthit "prefix/bin/$1" "${@: -1}" "${@: -2:1}"
  echo "${COMPREPLY[*]}"
}

help_is_installed() {
  grep -qF 'absorb' prefix/share/man/man1/lasthit-effect-add.1 || fail "a command has no man page"
  grep -qF 'fsync' prefix/share/man/man1/lasthit-server.1 || fail "the server has no man page"
  # shellcheck source=/dev/null
  source prefix/share/bash-completion/completions/lasthit
  expect "commands" 'heap heal health' "$(completions lasthit --json hea)"
  expect "options" '--absorb' "$(completions lasthit effect add --ab)"
  expect "values" 'deficit distance' "$(completions lasthit lowest --by d)"
  expect "the server's options" '--http-port --http-writes' "$(completions lasthit-server --http)"
}

installed_client() {
  cmake --install "$lasthit_build" --prefix "$work/prefix"
  help_is_installed
  containers_work_on_a_bare_machine
  local package
  for package in fmt simdjson; do
    expect_refusal "lasthit::client needs $package" -DWANTED_COMPONENTS=client \
      -DCMAKE_DISABLE_FIND_PACKAGE_$package=ON
  done

  configure_project -DWANTED_COMPONENTS=client
  configure_project
  cmake --build build --target use_client
  env -i prefix/bin/lasthit-server --port 0 --monsters 10 &>server.log &
  server=$!
  wait_until "the server to listen" grep -qs 'listening on' server.log
  expect "the lowest 3" '3 rows' "$(build/use_client "$(listening_address <server.log)")"
}

fights() { expect "the fight of $1" 'dealt 3775, killed 50, 9950 left' "$("$@")"; }

installed_engine() {
  cmake --install "$lasthit_build" --prefix "$work/elsewhere"
  mv elsewhere prefix
  cmake -S "$root/tests/consumer/engine" -B build -DCMAKE_PREFIX_PATH="$work/prefix"
  cmake --build build
  fights build/fight
  fights build/fight_static

  local folder flags
  folder=$(dirname "$(find "$work/prefix" -name liblasthit.a)")
  read -ra flags < <(PKG_CONFIG_PATH=$folder/pkgconfig pkg-config --cflags --libs lasthit)
  cc "$root/tests/consumer/engine/fight.c" "${flags[@]}" -Wl,-rpath,"$folder" -o fight
  fights ./fight
  expect "other names" '' "$({
    nm --dynamic --defined-only --just-symbols "$folder/liblasthit.so"
    nm --extern-only --defined-only --just-symbols "$folder/liblasthit.a"
  } | grep -v '^lasthit_[a-z]*$')"
}

# It builds the whole library again, so it is no part of the usual tests.
fetched_engine() {
  make_repository
  cmake -S "$root/tests/consumer/engine" -B build -DGIT_URL="file://$work/repository"
  cmake --build build --parallel "$(nproc)"
  fights build/fight
  fights build/fight_static
}

case $1 in
  installed_engine) installed_engine ;;
  fetched_engine) fetched_engine ;;
  fetched) fetched ;;
  installed_containers) installed_containers ;;
  installed_client) installed_client ;;
  *) fail "there is no case '$1'" ;;
esac
