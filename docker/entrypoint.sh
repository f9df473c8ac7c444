#!/bin/sh
# Starts the server, with its world in /data if a volume is mounted there. LASTHIT_DATA_DIR and
# --data-dir still name any other folder.
if [ -z "${LASTHIT_DATA_DIR:-}" ] && mountpoint -q /data; then
  export LASTHIT_DATA_DIR=/data
fi
exec lasthit-server "$@"
