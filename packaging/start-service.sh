#!/bin/sh
# Starts the server for lasthit.service, with the package's token unless the settings choose another
# or none. The unit cannot name that file itself, since a token's file outranks LASTHIT_TOKEN.
if [ -z "${LASTHIT_TOKEN:-}${LASTHIT_TOKEN_FILE:-}" ]; then
  case ${LASTHIT_NO_AUTH:-} in
    1 | [Tt][Rr][Uu][Ee] | [Yy][Ee][Ss] | [Oo][Nn]) ;;
    *) export LASTHIT_TOKEN_FILE=/etc/lasthit/token ;;
  esac
fi
exec /usr/bin/lasthit-server "$@"
