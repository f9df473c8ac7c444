#!/bin/sh
# The image's health check. It asks the server at the address that its variables give it, and finds
# the token where the server does: in LASTHIT_TOKEN or LASTHIT_TOKEN_FILE.
case ${LASTHIT_BIND:-} in
  # A server on :: takes IPv4 too, and a container's loopback often has no IPv6 address.
  '' | 0.0.0.0 | ::) host=127.0.0.1 ;;
  *:*) host="[$LASTHIT_BIND]" ;;
  *) host=$LASTHIT_BIND ;;
esac
# Docker knows only the exit codes 0 and 1.
lasthit --server "$host:${LASTHIT_PORT:-7410}" health || exit 1
