#!/usr/bin/env bash
# Checks that the includes of the given files, named from the root, run one way.
source "$(dirname "$0")/../common.sh"
cd "$root"

status=0

standard='[a-z_]+$|[a-z]+intrin\.h$'
containers="$standard|lasthit/containers[/.]"
proto="$containers|lasthit/proto/"
sockets='asio|sys/socket|sys/epoll|netinet/|arpa/|netdb|poll\.h'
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
forbid proto/schema/ 'proto/codec/' "the descriptions know no codec"

# Each folder of the server may include those before it.
below='base/'
for layer in base world engine script store rpc host net status; do
  below+="|$layer/"
  forbid "server/$layer/" "server/(?!$below)" "it lies below that"
done
forbid server/library/ 'server/(host|net|status)/' "the library has one world, and no socket"
forbid 'server/(?!library/)' 'server/library/' "the server does not use the library"

# So may each folder of the world. The files beside those folders may include all of them.
below='table/'
for layer in table index query rules; do
  below+="|$layer/"
  forbid "server/world/$layer/" "server/world/(?!$below)" "it lies below that"
done
forbid 'server/(?!world/|engine/)' 'server/world/' "the engine is the only door to the world"
if grep -Hn '[.>]world()' "$@" | grep -P '^server/(?!world/|engine/)' >&2; then
  echo "Engine::world() is for tests; ask the engine for what you need" >&2
  status=1
fi
pure="$proto|proto/schema/|server/world/|hwy/|fmt/|xxhash"
allow_only server/world/ "$pure" "the world uses no socket, JSON, log or outer layer"
allow_only server/engine/ "$pure|server/engine/|proto/codec/binary_codec" \
  "the engine uses no socket, JSON, log or outer layer"
allow_only server/script/ "$pure|server/(engine|script)/|proto/codec/|l(ua|auxlib)|simdjson|fast_float|prelude_" \
  "scripts use no socket, log or outer layer"
forbid 'server/(?!script/)' 'lua\.h' "only script/ knows Lua"
forbid 'server/(world|engine|script)/' "$clocks_and_files" "it uses no clock, thread or file"
forbid 'server/(store|rpc|host)/' "$sockets" "only net/ uses sockets"
forbid server/rpc/ 'proto/codec/line_buffer|(thread|future)$' "rpc/ knows no framing or thread"
forbid server/ 'client/|lasthit/client' "the server never uses the client"
forbid client/ 'server/' "the client never uses the server"
forbid 'client/(?!cli/)' 'client/cli/' "the library never uses the command line"
forbid 'client/cli/(?!main\.cpp:|\w+/)' 'client/cli/\w+/' "only main.cpp uses the large commands"
forbid 'client/cli/(\w+)/' 'client/cli/(?!\1/)\w+/' "no large command uses another"
forbid '(?!tests/)' 'tests/' "only tests use tests/"

exit "$status"
