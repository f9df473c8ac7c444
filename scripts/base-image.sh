#!/usr/bin/env bash
# Prints the path of a minimal Debian 12 root file system, made once from the mirror that apt uses.
# With it, podman builds the image without a container registry.
source "$(dirname "$0")/common.sh"

archive=$cache/bookworm.tar
if [[ ! -f $archive ]]; then
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI) $(RELEASE)' |
    awk '$2 == "bookworm" && !seen++ { print $1 }')
  note "making a Debian 12 base image, once"
  mkdir -p "$cache"
  work=$(mktemp -d "$cache/bookworm.XXXXXX")
  trap 'as_root rm -rf --one-file-system "$work"' EXIT
  as_root debootstrap --variant=minbase bookworm "$work/root" ${mirror:+"$mirror"} >"$work/log" ||
    fail "debootstrap failed: $(tail -n 5 "$work/log")"
  as_root tar -C "$work/root" -c --exclude='./var/cache/apt/archives/*.deb' . >"$work/root.tar"
  mv "$work/root.tar" "$archive"
fi
echo "$archive"
