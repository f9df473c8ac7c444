// The client, as `npm pack` makes it, installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createConnection, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import WebSocket from "ws";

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
const portOf = (server) => server.address.split(":")[1];

/** After cutAtNextReply, it drops that reply and the connection. */
async function startProxy(t, server) {
  let cuts = false;
  const proxy = createServer((near) => {
    const far = createConnection(portOf(server), "127.0.0.1");
    near.pipe(far);
    far.on("data", (bytes) => {
      if (cuts) near.destroy();
      else near.write(bytes);
      cuts = false;
    });
    for (const [one, other] of [
      [near, far],
      [far, near],
    ]) {
      one.on("error", () => {}).on("close", () => other.destroy());
    }
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  t.after(() => proxy.close());
  return { address: `127.0.0.1:${proxy.address().port}`, cutAtNextReply: () => (cuts = true) };
}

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
    await assert.rejects(client.call("spawn", { monsters: [{ kind: "\ud800" }] }), {
      code: -32700,
    });
    await assert.rejects(client.call("get", { ids: [1n] }), TypeError);
    await assert.rejects(client.view({ count: 0 }), { code: -32602 });
    await assert.rejects(client.call("ping", { epoch: "x".repeat(2 ** 24) }), { code: -32002 });
    assert.equal((await client.call("list", { count: 10_000 })).monsters.length, 10_000);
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

test("every kind of write whose reply is lost is resent, and applies once", async (t) => {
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
    step: {},
  };
  for (const { name, params } of server.call("rpc.discover").methods) {
    assert.equal(
      name in writes,
      params.some((param) => param.name === "once"),
      name,
    );
  }
  for (const [name, params] of Object.entries(writes)) {
    proxy.cutAtNextReply();
    await assert.rejects(client.call(name, params), { code: -32004 }, name);
  }
  proxy.cutAtNextReply();
  assert.deepEqual(await client.call("lowest"), {
    tick: 1,
    monsters: [{ id: 1, hp: 74, max_hp: 100 }],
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

test("deaths come once each, across a restart that uses their numbers again", async (t) => {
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

  await server.stop("SIGKILL");
  await startServer(t, ["--monsters", "9", "--port", portOf(server)]);
  await client.call("damage", { id: 7, amount: 1e9 });
  const { seq, id } = await nextDeath();
  assert.deepEqual([seq, id], [1, 7]);
  client.close();
  assert.equal(await nextDeath(), undefined);
});

test("its types accept a sound program, and catch mistakes", () => {
  writeFileSync(
    join(project, "game.ts"),
    `import { connect } from "lasthit";
    const client = await connect("127.0.0.1:7410");
    const dealt: number = (await client.call("damage", { hits: [[1, 5]] })).dealt;
    for await (const death of await client.deaths()) death.seq.toFixed(dealt);
    // @ts-expect-error
    client.call("damage", { amuont: 5 });
    // @ts-expect-error
    client.call("lowset");`,
  );
  assert.equal(
    run(here("node_modules/.bin/tsc"), ..."--strict --noEmit --module nodenext game.ts".split(" ")),
    "",
  );
});
