#!/usr/bin/env bash
# Checks that the includes of the given files, named from the root, run one way.
source "$(dirname "$0")/../common.sh"
cd "$root"

status=0

standard='[a-z_]+$|[a-z]+intrin\.h$'
containers="$standard|lasthit/containers[/.]"
proto="$containers|lasthit/proto/"
sockets='asio|httplib|sys/socket|sys/epoll|netinet/|arpa/|netdb|poll\.h'
clocks_and_files='(chrono|ctime|thread|filesystem|fstream|iostream|cstdio)$'

# forbid FOLDER HEADER REASON reports each include that matches both Perl patterns.
forbid() {
  local file line header
  while IFS=: read -r file line header; do
    echo "$file:$line: includes $header, but $3" >&2
    status=1
  done < <(grep -P "^$1[^:]*:\d+:(?:$2)" <<<"$includes")
}

allow_only() { forbid "$1" "(?!$2)" "$3"; }

includes=$(grep -HnoP '^\s*#\s*include\s*[<"]\K[^>"]+' "$@" || true)

forbid '' '.*\.\./' "headers are named by their path from the root"
allow_only 'containers/(?!include/lasthit/containers/fmt\.hpp:)' "$containers" \
  "the containers use only the standard library"
allow_only 'containers/include/lasthit/containers/fmt\.hpp' "$containers|fmt/" \
  "the formatters use only the containers and fmt"
forbid containers/ 'lasthit/containers/fmt\.hpp' "fmt is optional"
allow_only proto/include/ "$proto" "the messages are plain structs"
forbid proto/ 'server/|client/|lasthit/client' "proto lies below the server and the client"
allow_only server/world/ "$proto|server/world/|hwy/|fmt/|xxhash" \
  "the world uses no socket, JSON, log or outer layer"
forbid server/world/ "$clocks_and_files" "the world uses no clock or file"
forbid server/store/ "server/(?!world/|store/|log\.hpp)|$sockets" "the store uses only the world"
forbid server/service/ "server/(?!world/|store/|service/|log\.hpp)|$sockets" \
  "the service uses no socket or outer layer"
forbid server/net/ 'server/(?!net/|service/|(log|listener)\.hpp)' \
  "the network layer uses only the service"
forbid server/http/ 'server/(world|store|net)/' "HTTP reads only the figures that a tick publishes"
forbid server/ 'client/|lasthit/client' "the server never uses the client"
forbid client/ 'server/' "the client never uses the server"
forbid '(?!tests/)' 'tests/' "only tests use tests/"

exit "$status"
