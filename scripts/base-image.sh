#!/usr/bin/env bash
# base-image.sh RELEASE prints the path of an archive of a minimal Debian, made once from the mirror
# that apt uses. With it, podman builds the image without a container registry.
source "$(dirname "$0")/common.sh"

release=$1
archive=$cache/$release.tar
if [[ ! -f $archive ]]; then
  need bootstrap
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI) $(LABEL)' |
    awk '/^http[^ ]* Debian$/ && !seen++ { print $1 }')
  note "making a minimal Debian $release, once"
  mkdir -p "$cache"
  work=$(mktemp -d "$cache/$release.XXXXXX")
  trap 'as_root rm -rf --one-file-system "$work"' EXIT
  as_root debootstrap --variant=minbase "$release" "$work/root" ${mirror:+"$mirror"} >"$work/log" ||
    fail "debootstrap failed: $(tail -n 5 "$work/log")"
  as_root tar -C "$work/root" -c --exclude='./var/cache/apt/archives/*.deb' . >"$work/root.tar"
  mv "$work/root.tar" "$archive"
fi
echo "$archive"
