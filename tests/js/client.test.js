// The client, as `npm pack` makes it, installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import WebSocket from "ws";

import { startProxy } from "./proxy.js";
import { emptyWorld, startServer } from "./server.js";

const here = (path) => new URL(path, import.meta.url).pathname;
const project = mkdtempSync(join(tmpdir(), "lasthit-js-"));
after(() => rmSync(project, { recursive: true }));
const run = (program, ...words) => String(execFileSync(program, words, { cwd: project })).trim();
writeFileSync(join(project, "package.json"), '{"type":"module"}');
writeFileSync(join(project, "entry.js"), 'export * from "lasthit";');
run(
  "npm",
  "install",
  "--offline",
  "--no-audit",
  `./${run("npm", "pack", "--silent", here("../../client/js"))}`,
);
const { connect, ConnectionError, RpcError, TimeoutError } = await import(
  join(project, "entry.js")
);

async function clientOf(t, address, options) {
  const client = await connect(address, { WebSocket, reconnectFor: 30_000, ...options });
  t.after(() => client.close());
  return client;
}

const iterate = (stream) => {
  const iterator = stream[Symbol.asyncIterator]();
  return async () => (await iterator.next()).value;
};
const monsters = (...healths) => ({ monsters: healths.map((max_hp) => ({ max_hp })) });

for (const transport of ["address", "rpcUrl"]) {
  test(`calls pipeline, and errors carry their code (${transport})`, async (t) => {
    const server = await startServer(t, [...emptyWorld, "--http-writes"], { LASTHIT_TOKEN: "é" });
    await assert.rejects(connect(server[transport], { WebSocket, token: "e" }), { code: -32001 });
    const client = await clientOf(t, server[transport], { token: "é" });
    client.call("spawn", monsters(...Array(20_000).fill(5_000)));
    const hits = Array.from({ length: 2_000 }, () =>
      client.call("damage", { id: 1, amount: 1, detail: true }),
    );
    (await Promise.all(hits)).forEach(({ targets }, at) => assert.equal(targets[0].hp, 4_999 - at));

    await assert.rejects(
      client.call("damage", { id: 1, amount: NaN }),
      (error) => error instanceof RpcError && error.code === -32602,
    );
    await assert.rejects(
      client.call("heal", {
        hits: [
          [1, 1],
          [1, -1],
        ],
      }),
      {
        reason: "out_of_range",
        path: ["hits", 1, 1],
        limit: 0,
      },
    );
    await assert.rejects(client.call("spawn", { monsters: [{ kind: "\\\ud800" }] }), TypeError);
    await assert.rejects(client.view({ where: { kind: "\udc00" } }), TypeError);
    await client.call("lowest", { where: { kind: "\\ud800 🐉" } });
    await assert.rejects(client.call("get", { ids: [1n] }), TypeError);
    await assert.rejects(client.view({ count: 0 }), { code: -32602 });
    assert.equal((await client.call("list", { count: 10_000 })).monsters.length, 10_000);

    await assert.rejects(
      client.call("ping", { epoch: "x".repeat(2 ** 24) }),
      (error) => error instanceof ConnectionError && error.cause.reason === "line_too_long",
    );
    await assert.rejects(client.call("ping"), ConnectionError);
  });
}

test("a frozen server gives a time-out, and one that stays away ends the client", async (t) => {
  const server = await startServer(t, emptyWorld);
  const client = await clientOf(t, server.address, { reconnectFor: 100 });
  const nextEvent = iterate(await client.events());
  process.kill(server.pid, "SIGSTOP");
  await assert.rejects(client.call("step", {}, { timeout: 50 }), TimeoutError);
  process.kill(server.pid, "SIGCONT");
  assert.equal((await client.call("ping")).tick, 1);

  await server.stop("SIGKILL");
  await assert.rejects(nextEvent(), ConnectionError);
  await assert.rejects(client.call("ping"), ConnectionError);
  await assert.rejects(connect(server.address), ConnectionError);
});

test("every kind of write whose reply is lost is resent, and gets its first result", async (t) => {
  const server = await startServer(t, emptyWorld);
  const proxy = await startProxy(t, server);
  const client = await clientOf(t, proxy.address);
  const writes = {
    spawn: monsters(100),
    damage: { id: 1, amount: 30 },
    heal: { id: 1, amount: 5 },
    cast: { count: 1, damage: 1 },
    update: { monsters: [] },
    move: { moves: [] },
    despawn: { ids: [] },
    "effect.add": { ids: [], effect: { name: "a", flags: [] } },
    "effect.remove": { ids: [], name: "a" },
    "path.set": {
      name: "a",
      points: [
        [0, 0],
        [1, 1],
      ],
    },
    "path.remove": { name: "a" },
    "data.set": { data: { a: 1 } },
    "script.set": {
      source: "return {hit = function() return world.damage{id = 1, amount = 4} end}",
    },
    call: { name: "hit" },
    "worlds.create": { name: "a" },
    "worlds.set": { name: "a", tick_rate: 5 },
    "worlds.lock": { name: "a" },
    "worlds.drop": { name: "a" },
    step: {},
  };
  for (const { name, params } of server.call("rpc.discover").methods) {
    assert.equal(
      name in writes || name === "worlds.seek",
      params.some((param) => param.name === "once"),
      name,
    );
  }
  const uncut = await startServer(t, emptyWorld);
  for (const [name, params] of Object.entries(writes)) {
    proxy.cutAtNextReply();
    assert.deepEqual(await client.call(name, params), uncut.call(name, params), name);
  }
  proxy.cutAtNextReply();
  assert.deepEqual(await client.call("lowest"), {
    tick: 1,
    monsters: [{ id: 1, hp: 70, max_hp: 100 }],
  });
});

test("a live view equals the query's answer through random fights and lost connections", async (t) => {
  const server = await startServer(t, ["--tick-rate", "0", "--monsters", "300"]);
  const proxy = await startProxy(t, server);
  const [client, writer] = [await clientOf(t, proxy.address), await clientOf(t, server.address)];
  const query = { count: 20, by: "percent", fields: ["hp", "kind"] };
  const view = await client.view(query);
  const nextChange = iterate(view);
  const drawn = new Map();
  let seed = 1;
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  for (let round = 0; round < 60; round++) {
    if (round % 10 === 9) proxy.cutAtNextReply();
    await writer.call("cast", { count: 1, by: "percent", damage: 1 });
    for (let step = random(3); step >= 0; step--) {
      await writer.call(random(3) ? "damage" : "heal", {
        hits: Array.from({ length: 30 }, () => [1 + random(300), random(150)]),
      });
      await writer.call("step");
    }
    const answer = await client.call("lowest", query);
    const { entered, changed, left } = await nextChange();
    for (const id of left) assert.ok(drawn.delete(id));
    for (const id of entered) assert.ok(!drawn.has(id));
    for (const id of changed) assert.notDeepEqual(drawn.get(id), view.rows.get(id));
    for (const id of [...entered, ...changed]) drawn.set(id, view.rows.get(id));
    assert.deepEqual(drawn, new Map(answer.monsters.map((row) => [row.id, row])));
  }
});

test("deaths and events come in order, until their stream is closed", async (t) => {
  const server = await startServer(t, emptyWorld);
  const client = await clientOf(t, server.address);
  await client.call("spawn", monsters(5, 5));
  await client.call("damage", { id: 1, amount: 5 });
  const nextDeath = iterate(await client.deaths({ after: 0 }));
  assert.equal((await nextDeath()).id, 1);

  const events = await client.events({ ids: [2] });
  await Promise.all([client.call("damage", { id: 2, amount: 9 }), client.call("step")]);
  const kinds = [];
  for await (const { event } of events) if (kinds.push(event) === 2) break;
  assert.deepEqual(kinds, ["damage", "death"]);
  assert.equal((await nextDeath()).id, 2);
  await assert.rejects(client.call("unsubscribe", { subscription: 2 }), { code: -32003 });

  client.close();
  assert.equal(await nextDeath(), undefined);
});

const compile = (flags) =>
  run(here("node_modules/.bin/tsc"), "--strict", "--noEmit", ...flags.split(" "));

test("its types accept a sound program, and catch mistakes", () => {
  writeFileSync(
    join(project, "game.ts"),
    `import { connect } from "lasthit";
    const client = await connect("127.0.0.1:7410", { WebSocket });
    const dealt: number = (await client.call("damage", { hits: [[1, 5]] })).dealt;
    for await (const death of await client.deaths()) death.seq.toFixed(dealt);
    // @ts-expect-error
    client.call("damage", { amuont: 5 });
    // @ts-expect-error
    client.call("lowset");`,
  );
  assert.equal(compile("--module nodenext game.ts"), "");
});

test("its types need no DOM, take the class of ws, and resolve from CommonJS", () => {
  writeFileSync(
    join(project, "plain.ts"),
    `import { connect } from "lasthit";
    connect().then((client) => client.call("ping")).then(({ tick }) => tick.toFixed());`,
  );
  assert.equal(compile("--module nodenext --lib es2022 plain.ts"), "");
  assert.equal(compile("--module commonjs plain.ts"), "");

  mkdirSync(join(project, "node_modules/@types"));
  symlinkSync(here("node_modules/@types/ws"), join(project, "node_modules/@types/ws"));
  writeFileSync(
    join(project, "socket.ts"),
    `import { connect } from "lasthit";
    import WebSocket from "ws";
    await connect("ws://127.0.0.1:7411/rpc", { WebSocket });`,
  );
  assert.equal(compile("--module nodenext socket.ts"), "");
});

test("a view gives positions from motion to the last bit, with events, and data is followed", async (t) => {
  const client = await clientOf(t, (await startServer(t, emptyWorld)).address);
  const go = { to: [[7.3, 3.1, 0.7]] };
  await client.call("spawn", { monsters: [{ max_hp: 9, pos: [0.1, 0.2], speed: 0.1, go }] });
  const view = await client.view({ fields: ["motion"], kinds: ["arrive"] });
  const next = iterate(view);
  await next();
  for (let tick = 1; tick < 70; tick++) {
    await client.call("step");
    const { pos } = (await client.call("get", { ids: [1] })).monsters[0];
    assert.deepEqual(view.position(1, tick), pos.map(Math.fround));
  }
  await client.call("step", { ticks: 30 });
  assert.deepEqual((await next()).events[0].pos, go.to[0]);
  assert.deepEqual(view.position(1), go.to[0].map(Math.fround));

  const nextData = iterate(await client.data(["lives"]));
  assert.deepEqual(await nextData(), {});
  await client.call("data.set", { data: { lives: 3, other: 1 } });
  await client.call("step");
  assert.deepEqual(await nextData(), { lives: 3 });
});
