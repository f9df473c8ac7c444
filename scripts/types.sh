#!/usr/bin/env bash
# Rewrites client/js/types: the protocol's types from the OpenRPC document, and the client's from
# its source. Rewrites client/lua/world.lua and client/csharp/Protocol.g.cs from that document too.
# With --check it changes nothing, and fails if they are out of date.
source "$(dirname "$0")/common.sh"
[[ $# == 0 || $* == --check ]] || bad_usage "types takes only '--check'"
need_js_tools

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r "$root"/client/js/{src,package.json} "$copy"
mkdir "$copy/types"
node "$root/scripts/protocol-types.mjs" <"$root/proto/openrpc.json" >"$copy/types/protocol.d.ts"
"$js_tools/.bin/tsc" --allowJs --strict --declaration --emitDeclarationOnly --target es2022 \
  --module nodenext --typeRoots "$js_tools/@types" --outDir "$copy/types" "$copy"/src/*.js
# A program for ES5, which is tsc's default target, cannot read this mark.
sed -i '/^ *#private;$/d' "$copy"/types/*.d.ts
node "$root/scripts/lua-types.mjs" <"$root/proto/openrpc.json" >"$copy/world.lua"
node "$root/scripts/csharp-types.mjs" <"$root/proto/openrpc.json" >"$copy/Protocol.g.cs"

if (($#)); then
  diff -u "$root/client/lua/world.lua" "$copy/world.lua" || fail "world.lua is stale; run ./dev types"
  diff -u {"$root/client/csharp","$copy"}/Protocol.g.cs || fail "Protocol.g.cs is stale; run ./dev types"
  diff -ru "$root/client/js/types" "$copy/types" || fail "client/js/types is stale; run ./dev types"
else
  cp "$copy/world.lua" "$root/client/lua/world.lua"
  cp "$copy/Protocol.g.cs" "$root/client/csharp"
  rm -rf "$root/client/js/types"
  cp -r "$copy/types" "$root/client/js/types"
fi
