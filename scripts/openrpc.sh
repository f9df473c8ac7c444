#!/usr/bin/env bash
# Rewrites proto/openrpc.json with what openrpc.cpp makes of the descriptions in proto/schema.
source "$(dirname "$0")/common.sh"

need build test
have jq || need lint
configure release ON
compile release print_openrpc

# A value stays on one line if it is short, so that a change to one member is a change of one line.
# shellcheck disable=SC2016
"$root/build/release/bin/print_openrpc" | jq -r '
  def laid_out($indent):
    ($indent + "  ") as $inner
    | def block($open; $close): "\($open)\n\($inner)\(join(",\n" + $inner))\n\($indent)\($close)";
      if (tojson | length) <= 240 or type == "string" then tojson
      elif type == "array" then map(laid_out($inner)) | block("["; "]")
      else to_entries | map("\(.key | tojson): \(.value | laid_out($inner))") | block("{"; "}")
      end;
  laid_out("")' >"$root/proto/openrpc.json"
