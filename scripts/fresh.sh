#!/usr/bin/env bash
# Runs the README's two commands, or the given ones, on a clone of the last commit in a new minimal
# Debian, and prints how long each took.
source "$(dirname "$0")/common.sh"

release=$(debian_release "${1:-13}")
commands=("${@:2}")
((${#commands[@]})) || commands=(demo test)

archive=$("$root/scripts/base-image.sh" "$release")
work=$(mktemp -d "$cache/fresh.XXXXXX")
trap 'as_root rm -rf --one-file-system "$work"' EXIT
system=$work/root

as_root mkdir "$system"
as_root tar -C "$system" -xf "$archive"
# With these, its apt reaches the mirror as this system's does.
as_root cp --dereference /etc/hosts /etc/resolv.conf "$system/etc"
apt-config dump Acquire | awk '/^Acquire::(https?::Proxy|Check-)/' |
  as_root tee "$system/etc/apt/apt.conf.d/99host" >/dev/null
git clone --quiet --no-hardlinks -c advice.detachedHead=false "$root" "$work/lasthit"
as_root cp -r "$work/lasthit" "$system/root"

# The mounts are in a namespace of their own, and end with the command.
inside() {
  # shellcheck disable=SC2016
  as_root unshare --mount sh -ec '
    mount --bind "$0" "$0"
    mount -t proc proc "$0/proc"
    mount --rbind /dev "$0/dev"
    exec chroot "$0" "$@"' "$system" \
    env -i --chdir /root/lasthit HOME=/root PATH=/usr/sbin:/usr/bin \
    ${DEV_WARNINGS:+"DEV_WARNINGS=$DEV_WARNINGS"} ${http_proxy:+"http_proxy=$http_proxy"} "$@"
}

times=()
for command in "${commands[@]}"; do
  start=$SECONDS
  inside ./dev "$command" || fail "./dev $command failed on a fresh Debian $release"
  times+=("./dev $command took $((SECONDS - start)) s on a fresh Debian $release")
done
for line in "${times[@]}"; do note "$line"; done
