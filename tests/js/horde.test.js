// examples/horde: its rules on the manual clock, and the whole game in a real Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { connect } from "../../client/js/src/node.js";
import { emptyWorld, startServer } from "./server.js";

const folder = new URL("../../examples/horde/", import.meta.url).pathname;

async function newMatch(t) {
  const client = await connect((await startServer(t, emptyWorld)).address, { timeout: 60_000 });
  t.after(() => client.close());
  await client.call("script.set", { source: readFileSync(`${folder}horde.lua`, "utf8") });
  const run = async (name, args) => (await client.call("call", { name, args })).value;
  await run("begin");
  return { call: (method, params) => client.call(method, params), run };
}

/** With no waves and no heroes. Creeps stand in a row beside the third plot, at (95.67, 14). */
async function firingRange(t, gun, creeps) {
  const { call, run } = await newMatch(t);
  await call("despawn", { ids: [1, 2, 3, 4, 5] });
  const monsters = creeps.map(([x, more], at) => ({
    ...{ id: 1_000 + at, kind: "Grunt", max_hp: 1_000, pos: [96 + x, 14] },
    ...more,
  }));
  await call("spawn", { monsters });
  await run("add_tower", { plot: 102, gun, owner: 3 });
  await call("step");
  const rows = (await call("list", { after: 999 })).monsters;
  const { data } = await call("data.get");
  return { call, rows, lost: rows.map(({ hp, max_hp }) => max_hp - hp), gold: data["gold 3"] - 50 };
}

test("each gun does what its rule says, to the strongest creep in range", async (t) => {
  const row = [[0, { max_hp: 2_000 }], [3], [4.5], [10], [17], [30, { max_hp: 9_000 }]];
  for (const [gun, lost] of [
    ["Arrow", [120, 0, 0, 0, 0, 0]],
    ["Cannon", [150, 75, 75, 0, 0, 0]],
    ["Tesla", [200, 140, 98, 68, 47, 0]],
  ]) {
    assert.deepEqual((await firingRange(t, gun, row)).lost, lost, gun);
  }

  const { call } = await firingRange(t, "Frost", row);
  const { monsters } = await call("lowest", { fields: ["effects"], where: { team: 0 } });
  const slowed = monsters.filter(({ effects }) => effects.length > 0).map(({ id }) => id);
  assert.deepEqual(slowed.sort(), [1_000, 1_001]);

  const spared = await firingRange(t, "Reaper", [[0, { hp: 150 }]]);
  const reaped = await firingRange(t, "Reaper", [[0, { hp: 149 }]]);
  assert.deepEqual([spared.lost, spared.gold, reaped.lost, reaped.gold], [[950], 0, [], 6]);
});

test("a bomber's blast pays its killer, and a splitter leaves two halves", async (t) => {
  const splitter = { kind: "Splitter", hp: 50, go: { path: "lane", at: 96 } };
  const creeps = [
    [0, { kind: "Bomber", hp: 110, pos: [96, 12] }],
    [0, splitter],
  ];
  const { rows, gold } = await firingRange(t, "Arrow", creeps);
  assert.deepEqual(
    rows.map(({ kind, pos }) => [kind, pos]),
    Array(2).fill(["Half", [96, 10, 0]]),
  );
  assert.equal(gold, 4);
});

test("bots build and fight until the lives run out, and then all is still", async (t) => {
  const { call } = await newMatch(t);
  const score = async () => (await call("data.get")).data;
  for (let minutes = 0; minutes < 15 && (await score()).lives > 0; minutes++)
    await call("step", { ticks: 1_200 });
  assert.equal((await score()).lives, 0);
  assert.ok((await score()).wave > 8);
  assert.deepEqual((await call("lowest", { where: { kind: "Plot" } })).monsters, []);

  const before = await call("list", { count: 10_000 });
  await call("step", { ticks: 500 });
  assert.deepEqual((await call("list", { count: 10_000 })).monsters, before.monsters);
});

test("a seat that has been offered is held for a while", async (t) => {
  const { call, run } = await newMatch(t);
  const offers = await Promise.all([1, 2, 3, 4, 5].map(() => run("offer_seat")));
  assert.deepEqual(offers, [1, 2, 3, 4, undefined]);
  await call("step", { ticks: 200 });
  assert.equal(await run("offer_seat"), 1);
});

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

test("two people play together, through a kill of the server, and watch it again", async (t) => {
  const data = mkdtempSync(`${tmpdir()}/horde-`);
  const [port, token] = [await freePort(), "the-lobby-keeps-this-token"];
  const origin = `http://127.0.0.1:${port}`;
  const flags = ["--data-dir", data, "--allow-origin", origin];
  const server = await startServer(t, flags, { LASTHIT_TOKEN: token });
  const settings = { LASTHIT_SERVER: server.address, HORDE_SOCKET: server.rpcUrl };
  const env = { ...settings, LASTHIT_TOKEN: token, HORDE_PORT: port };
  const lobby = spawn(process.execPath, [`${folder}lobby.js`], { env });
  t.after(() => lobby.kill());
  await once(lobby.stdout, "data");

  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  t.after(() => browser.close());
  const faults = [];
  async function open(address) {
    const page = await browser.newPage({ viewport: { width: 900, height: 600 } });
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(address);
    return page;
  }
  const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
  const seat = (hero) => `#seats button:nth-child(${hero})`;

  const ann = await open(origin);
  await shows(ann, seat(1), "You");
  const bob = await open(ann.url());
  await shows(bob, seat(2), "You");
  await shows(ann, seat(2), "Player 2");
  await shows(bob, seat(3), "Bot 3");

  const world = new URL(ann.url()).searchParams.get("match");
  const referee = await connect(server.address, { token, world, reconnectFor: 60_000 });
  t.after(() => referee.close());
  const monster = async (id) => (await referee.call("get", { ids: [id] })).monsters[0];
  async function until(holds) {
    for (const end = Date.now() + 60_000; !(await holds());) assert.ok(Date.now() < end);
  }
  /** The hero stands in the middle, and a unit takes ten pixels. */
  async function walkBy(page, hero, dx) {
    const [x] = (await monster(hero)).pos;
    await page.mouse.click(450 + 10 * dx, 300);
    await until(async () => Math.abs((await monster(hero)).pos[0] - (x + dx)) < 0.2);
  }
  await walkBy(ann, 1, -6);

  const [x, y] = (await monster(2)).pos;
  await referee.call("update", { monsters: [{ id: 129, pos: [x, y + 10] }] });
  await referee.call("data.set", { data: { "gold 2": 5_000 } });
  await shows(bob, seat(2), /5\d\d\d gold/);
  await bob.getByRole("button", { name: "Tesla" }).click();
  await bob.mouse.click(450, 400);
  await shows(ann, seat(2), /49\d\d gold/);
  assert.deepEqual((await monster(129)).data, { owner: 2 });

  await server.stop("SIGKILL");
  const [rpcPort, httpPort] = [server.address.split(":")[1], new URL(server.url).port];
  const variables = { LASTHIT_TOKEN: token, LASTHIT_HTTP_PORT: httpPort };
  await startServer(t, [...flags, "--port", rpcPort], variables);
  t.after(() => rmSync(data, { recursive: true, maxRetries: 5 }));
  await until(async () => (await monster(1)).kind === "Hero" && (await monster(2)).kind === "Hero");
  assert.equal((await monster(129)).kind, "Tesla");
  await referee.call("data.set", { data: { lives: 1 } });
  await shows(bob, "#lives", /^1$/);

  await bob.reload();
  await shows(bob, seat(2), "You");
  await bob.close();
  await shows(ann, seat(2), "Bot 2");

  await referee.call("call", { name: "add_creep", args: { kind: "Grunt", at: 1_099 } });
  await ann.getByRole("link", { name: "Watch it again" }).click();
  await shows(ann, "#invite", "replay");
  await shows(ann, "#over", "broken through");
  await shows(ann, seat(2), /Bot 2[3-5]\d\d\d gold/);
  assert.deepEqual(faults, []);
});

test("a match runs offline, from static files", async (t) => {
  const types = { html: "text/html", css: "text/css", wasm: "application/wasm" };
  const files = createServer(async ({ url }, reply) => {
    const { pathname } = new URL(url, "http://files");
    reply.setHeader("content-type", types[pathname.split(".").at(-1)] ?? "text/javascript");
    reply.end(await readFile(`${folder}../..${pathname}`));
  }).listen(0, "127.0.0.1");
  await once(files, "listening");
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  t.after(() => browser.close().then(() => files.close()));

  const page = await browser.newPage({ viewport: { width: 900, height: 600 } });
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const origin = `http://127.0.0.1:${files.address().port}`;
  await page.goto(`${origin}/examples/horde/page/index.html?offline`);
  await page.locator("#seats button:nth-child(1)", { hasText: "You" }).waitFor();
  // Bots spend their 50 gold only as the clock runs.
  await page
    .locator("#seats button", { hasText: /^Bot \d[0-4]?\d gold/ })
    .first()
    .waitFor();
  assert.deepEqual(faults, []);
});
