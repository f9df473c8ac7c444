// open(), on the WebAssembly build.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";

import { ConnectionError, open } from "../../client/js/src/node.js";

async function opened(t, options) {
  const client = await open(options);
  t.after(() => client.close());
  return client;
}

test("a saved world opens as it was, and a bad option or file says what is wrong", async (t) => {
  const client = await opened(t, { seed: 3, flags: ["Cursed"] });
  await client.call("spawn", { monsters: [{ max_hp: 5, flags: "Cursed" }] });
  const saved = client.save();
  const copy = await opened(t, { saved: saved.buffer });
  assert.deepEqual(await copy.call("digest"), await client.call("digest"));

  await assert.rejects(open({ saved: saved.slice(0, -1) }), /file/);
  await assert.rejects(open({ saved: new Uint8Array() }), /empty/);
  await assert.rejects(open({ tick_rate: 5 }), /tick_rate/);
  await assert.rejects(open({ tickRate: NaN }), /tickRate/);
  await assert.rejects(open({ wasm: "nowhere.mjs" }), /build wasm/);
  client.close();
  await assert.rejects(client.call("ping"), ConnectionError);
  assert.throws(() => client.save(), /closed/);
});

test("a save has every call made before it, and no refusal ends the world", async (t) => {
  const client = await opened(t);
  const args = JSON.parse("[".repeat(99) + "]".repeat(99));
  await assert.rejects(client.call("call", { name: "a", args }), { reason: "nesting_too_deep" });
  const spawn = () => client.call("spawn", { monsters: [{ max_hp: 1 }] });
  const spawned = Promise.all(Array.from({ length: 2_000 }, spawn));
  const copy = await opened(t, { saved: client.save() });
  assert.equal((await copy.call("info")).monsters, (await spawned).length);
});

test("with a tick rate the clock runs, even under a loop of calls", async (t) => {
  const client = await opened(t, { tickRate: 200 });
  await client.call("spawn", { monsters: [{ max_hp: 5, speed: 1, go: { direction: [1, 0] } }] });
  const view = await client.view({ fields: ["pos"] });
  for await (const { tick } of view) if (tick >= 3) break;
  assert.ok(view.now() > view.tick);
  for (const end = Date.now() + 30_000; (await client.call("ping")).tick < view.tick + 20;)
    assert.ok(Date.now() < end);
});

test("a program outside the checkout fights from the packed package", (t) => {
  const cwd = mkdtempSync(`${tmpdir()}/lasthit-`);
  t.after(() => rmSync(cwd, { recursive: true }));
  const run = (...words) => execFileSync(words[0], words.slice(1), { cwd, encoding: "utf8" });
  writeFileSync(`${cwd}/package.json`, '{"type": "module"}');
  const packed = run(
    "npm",
    "pack",
    "--silent",
    new URL("../../client/js", import.meta.url).pathname,
  );
  run("npm", "install", "--offline", "--no-audit", `./${packed.trim()}`);
  writeFileSync(
    `${cwd}/game.js`,
    `import { open } from "lasthit";
     const world = await open();
     const monsters = Array.from({ length: 10_000 }, (_, at) => ({ max_hp: at + 1 }));
     await world.call("spawn", { monsters });
     const { dealt, killed } = await world.call("cast", { count: 100, damage: 50 });
     console.log(String([dealt, killed.length]));`,
  );
  assert.equal(run(process.execPath, "game.js"), "3775,50\n");
});
