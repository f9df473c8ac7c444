# shellcheck shell=bash disable=SC2154
# Builds the C library for other platforms. Source it after common.sh.

sources=$cache/sources/$(dpkg-query -W -f '${Version}_' libfmt-dev liblua5.4-dev libsimdjson-dev |
  tr -c '[:alnum:]._' -)

# Unpacks Debian's sources of fmt, Lua and simdjson, and links the libraries that are only headers.
# It asks the mirror that apt uses, and leaves apt's own settings alone.
fetch_sources() {
  [[ -d $sources/include ]] && return
  local work package header options
  work=$(mktemp -d)
  mkdir -p "$work/lists/partial" "$sources"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) $(RELEASE) main' \
    'Origin: Debian' 'Component: main' | sort -u >"$work/sources.list"
  options=(-qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User=root)
  apt-get "${options[@]}" update >&2
  for package in fmtlib lua5.4 simdjson; do
    (cd "$work" && apt-get "${options[@]}" source --download-only "$package" >&2)
    mkdir -p "$sources/$package"
    tar -xf "$work/$package"_*.orig.tar.[gx]z -C "$sources/$package" --strip-components 1
  done
  mkdir "$work/include"
  for header in fast_float hwy xxhash.h; do ln -s "/usr/include/$header" "$work/include"; done
  mv "$work/include" "$sources"
  rm -rf "$work"
}

# build_for PLATFORM
build_for() {
  local run=()
  if [[ $1 == wasm ]]; then
    need_conda emcc emscripten=4.0.9
    run=(emcmake)
  else
    need "$1"
  fi
  fetch_sources
  if ! grep -qsF "$sources" "$root/build/$1/build.ninja"; then
    "${run[@]}" cmake -S "$root" --preset "$1" --log-level=WARNING -DLASTHIT_SOURCES="$sources" \
      -DCMAKE_CXX_COMPILER_LAUNCHER="$root/scripts/compile.sh" >&2
  fi
  compile "$1" lasthit_shared
  if [[ $1 == wasm ]]; then install -D -m 644 -t "$root/client/js/wasm" "$root"/build/wasm/bin/lasthit.{mjs,wasm}; fi
}
