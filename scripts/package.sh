#!/usr/bin/env bash
# Makes the Debian package from the release build, and prints its path. With --check, it then
# installs the package in a clean container, boots systemd there, and runs packaging/check/run.sh.
source "$(dirname "$0")/common.sh"
[[ $# == 0 || $* == --check ]] || bad_usage "package takes only '--check'"

folder=$root/build/release/deb

make_package() {
  "$root/scripts/build.sh"
  "$root/scripts/build.sh" library
  need package
  rm -rf "$folder"
  (umask 022 && cpack --config "$root/build/release/CPackConfig.cmake" >&2)
}

check_package() {
  # The package depends on the libraries of the release that built it.
  release=$(debian_release "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)")
  source "$root/scripts/podman.sh"
  name=lasthit-package-$$
  trap 'engine rmi --force "$name" &>/dev/null || true' EXIT # Its container goes with it.
  engine build "${podman_build_flags[@]}" --layers=false --tag "$name" \
    --file "$root/packaging/check/Dockerfile" "$folder"
  # systemd needs SYS_ADMIN to build the unit's sandbox.
  engine run --detach --name "$name" "${podman_limits[@]}" --network none --cap-add SYS_ADMIN \
    --security-opt apparmor=unconfined --volume "$root:/src:ro" "$name" >/dev/null
  engine exec "$name" bash /src/packaging/check/run.sh
  engine stop "$name" >/dev/null
}

make_package
if (($#)); then check_package >&2; fi
echo "$folder"/*.deb
