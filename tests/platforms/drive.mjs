// What drive.c does, on the WebAssembly build.
import { readFileSync, writeFileSync } from "node:fs";

import { WasmWorld } from "../../client/js/src/wasm.js";

const [target, source] = process.argv.slice(2);
const world = await WasmWorld.open({
  seed: 1,
  record: true,
  saved: source && readFileSync(source),
});
for (const line of readFileSync(0, "utf8").split("\n").filter(Boolean))
  console.log(world.call(line).join("\n"));
writeFileSync(target, world.save());
