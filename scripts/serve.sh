#!/usr/bin/env bash
# Builds the programs, then becomes the server.
source "$(dirname "$0")/common.sh"

"$root/scripts/build.sh"
exec "$root/build/release/bin/lasthit-server" "$@"
