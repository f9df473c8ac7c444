#!/usr/bin/env bash
# Rewrites proto/openrpc.json with what the server makes of the descriptions in proto/schema.
source "$(dirname "$0")/common.sh"

"$root/scripts/build.sh"
have jq || need lint
PATH=$root/build/release/bin:$PATH
unset "${!LASTHIT_@}"

log=$(mktemp)
lasthit-server --port 0 --monsters 0 2>"$log" &
trap 'kill "$!"; rm -f "$log"' EXIT
is_listening() { address=$(listening_address <"$log"); }
wait_until "the server to listen" is_listening

# A value stays on one line if it is short, so that a change to one member is a change of one line.
# shellcheck disable=SC2016
lasthit --server "$address" discover | jq -r '
  def laid_out($indent):
    ($indent + "  ") as $inner
    | def block($open; $close): "\($open)\n\($inner)\(join(",\n" + $inner))\n\($indent)\($close)";
      if (tojson | length) <= 240 or type == "string" then tojson
      elif type == "array" then map(laid_out($inner)) | block("["; "]")
      else to_entries | map("\(.key | tojson): \(.value | laid_out($inner))") | block("{"; "}")
      end;
  laid_out("")' >"$root/proto/openrpc.json"
