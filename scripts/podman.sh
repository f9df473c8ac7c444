# shellcheck shell=bash
# Source this after common.sh to run containers with podman, and with no registry. It defines
# engine, podman_limits and podman_build_flags, which give a Dockerfile Debian $release as its BASE.
need image

# crun refuses hybrid cgroups, and podman's default limits can be above the shell's.
engine() { as_root podman --runtime runc "$@"; }
podman_limits=(--ulimit nofile=16384:16384 --ulimit nproc=4096:4096)

base_image=localhost/lasthit-base:${release:?}
if ! engine image exists "$base_image"; then
  base_archive=$("${root:?}/scripts/base-image.sh" "$release")
  engine import --quiet "$base_archive" "$base_image" >/dev/null
fi
# shellcheck disable=SC2034
podman_build_flags=("${podman_limits[@]}" --network host --format docker
  --build-arg BASE="$base_image")
