#!/usr/bin/env bash
# Installs the packages of scripts/packages/GROUP.txt that are missing.
source "$(dirname "$0")/common.sh"

installed() {
  # Any Boost will do, and apt refuses libboost-dev beside another release's headers.
  if [[ $1 == libboost-dev && -f /usr/include/boost/version.hpp ]]; then return 0; fi
  [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

(($#)) || set -- build test lint
packages=()
for group; do
  list=$root/scripts/packages/$group.txt
  [[ -f $list ]] || bad_usage "there is no package group '$group'"
  mapfile -t -O "${#packages[@]}" packages <"$list"
done

if ! have apt-get; then
  note "there is no apt here, so install your system's equivalents of: ${packages[*]}"
  exit 0
fi

missing=()
for package in "${packages[@]}"; do
  installed "$package" || missing+=("$package")
done
((${#missing[@]})) || exit 0

note "installing ${missing[*]}"
# One dead third-party source fails the update, yet the install may well succeed.
as_root apt-get update -qq >&2 || note "apt-get update failed; trying the package lists at hand"
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
  -o DPkg::Lock::Timeout=120 -o Dpkg::Use-Pty=0 "${missing[@]}" >&2
