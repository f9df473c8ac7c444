// The client across lost replies, restarts and changed worlds.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import WebSocket from "ws";

import { connect, ConnectionError, ResultLost, WorldChanged } from "../../client/js/src/node.js";
import { portOf, startProxy } from "./proxy.js";
import { emptyWorld, startServer } from "./server.js";

const bossHp = 1_000_000;
const hit = async (client, amount) =>
  (await client.call("damage", { id: 1, amount, detail: true })).targets[0].hp;

/** A stored world on the manual clock, behind a proxy. Monster 1 is a boss, and 2 to 9 have 1 HP. */
async function storedWorld(t) {
  const root = mkdtempSync(join(tmpdir(), "lasthit-js-"));
  let folder = join(root, "world");
  const start = () => startServer(t, [...emptyWorld, "--data-dir", folder]);
  const world = {
    server: await start(),
    hpOfBoss: () => world.server.call("get", { ids: [1] }).monsters[0].hp,
    kill: (...ids) => world.server.call("damage", { hits: ids.map((id) => [id, 1]) }),
    backUp: () => cpSync(folder, join(root, "backup"), { recursive: true }),
    /** Kills the server and starts it again. Clients are kept away until `reopen`. */
    async restart({ fromBackup = false } = {}) {
      world.proxy.server = undefined;
      await world.server.stop("SIGKILL");
      if (fromBackup) folder = join(root, "backup");
      world.server = await start();
    },
    reopen: () => (world.proxy.server = world.server),
    async connect(options) {
      const client = await connect(world.proxy.address, { reconnectFor: 60_000, ...options });
      t.after(() => client.close());
      return client;
    },
  };
  t.after(() => rmSync(root, { recursive: true }));
  world.proxy = await startProxy(t, world.server);
  world.server.call("spawn", { monsters: [{ max_hp: bossHp }, ...Array(8).fill({ max_hp: 1 })] });
  return world;
}

test("a pipeline longer than the server's kept results survives a cut", async (t) => {
  const world = await storedWorld(t);
  const client = await world.connect();
  // A frozen server answers nothing before all that the client will send is on its way.
  process.kill(world.server.pid, "SIGSTOP");
  world.proxy.cutAtNextReply();
  const hits = Array.from({ length: 3_000 }, () => hit(client, 1));
  const read = client.call("get", { ids: [1] });
  while (world.proxy.sent.split("\n").length <= 1_025) await new Promise(setImmediate);
  process.kill(world.server.pid, "SIGCONT");
  (await Promise.all(hits)).forEach((hp, at) => assert.equal(hp, bossHp - 1 - at));
  assert.equal((await read).monsters[0].hp, bossHp - 3_000);
});

test("a resend is refused only if its first copy changed nothing", async (t) => {
  const world = await storedWorld(t);
  const client = await world.connect();
  world.proxy.cutAtNextReply();
  const refused = client.call("spawn", { monsters: [{ id: 1, max_hp: 5 }] });
  await Promise.all([assert.rejects(refused, { reason: "not_applied" }), hit(client, 7)]);

  world.proxy.cutAtNextReply();
  const storm = { hits: Array(50_000).fill([1, 1]), detail: true };
  await assert.rejects(client.call("damage", storm), ResultLost);
  assert.equal(await hit(client, 1), bossHp - 50_008);
});

test("after restarts that lost nothing, a resend gets its first result, and streams go on", async (t) => {
  const world = await storedWorld(t);
  const client = await world.connect();
  const [events, deaths] = [await client.events(), await client.deaths()];
  world.proxy.server = undefined;
  const cut = world.proxy.cutAtNextReply();
  const resent = hit(client, 10);
  await cut;
  world.kill(1, 2);
  await world.restart();
  await world.restart();
  world.reopen();
  assert.equal(await resent, bossHp - 10);
  assert.equal(world.hpOfBoss(), bossHp - 11);
  assert.equal((await deaths[Symbol.asyncIterator]().next()).value.id, 2);
  assert.deepEqual([events.missed, deaths.forked], [1, false]);
});

const sightings = {
  "a write, in the same tick": (_world, client) => hit(client, 10),
  "a tick": (world, client) => world.server.call("step") && client.call("ping"),
  "a death": (world, client) => world.kill(2) && client.call("deaths"),
  async "its epoch"(world, client) {
    await world.restart();
    world.reopen();
    await client.call("ping");
  },
};
for (const [what, see] of Object.entries(sightings)) {
  test(`a client sends nothing to a world that has lost ${what}`, async (t) => {
    const world = await storedWorld(t);
    world.backUp();
    const client = await world.connect();
    await see(world, client);
    await world.restart({ fromBackup: true });
    // The newest start is past all that the client saw, so only an earlier one tells.
    world.kill(3);
    world.server.call("step", { ticks: 9 });
    await world.restart();
    world.reopen();
    await assert.rejects(hit(client, 1), WorldChanged);
    await assert.rejects(client.call("ping"), WorldChanged);
    assert.equal(JSON.parse(world.proxy.sent).method, "info");
    assert.equal(world.hpOfBoss(), bossHp);
  });
}

test("another world on the same port ends the client and its streams", async (t) => {
  const server = await startServer(t, emptyWorld);
  const client = await connect(server.address, { reconnectFor: 60_000 });
  t.after(() => client.close());
  const view = await client.view();
  await server.stop("SIGKILL");
  const refused = assert.rejects(hit(client, 1), WorldChanged);
  const other = await startServer(t, ["--monsters", "5", "--port", portOf(server)]);
  await refused;
  await assert.rejects(view[Symbol.asyncIterator]().next(), WorldChanged);
  assert.equal(other.call("info").figures.hits, 0);
});

for (const epoch of ["the follower's", "an earlier"]) {
  test(`a follower is told of a fork in ${epoch} epoch, and gets every new death`, async (t) => {
    const world = await storedWorld(t);
    world.kill(2);
    world.backUp();
    if (epoch === "an earlier") await world.restart();
    world.reopen();
    world.kill(3, 4);
    const stream = await (await world.connect()).deaths({ after: 0 });
    await world.restart({ fromBackup: true });
    world.kill(5, 6, 7, 8, 9);
    await world.restart();
    world.reopen();

    const ids = [];
    await assert.rejects(async () => {
      for await (const { id } of stream) ids.push(id);
    }, WorldChanged);
    const cursor = JSON.parse(JSON.stringify(stream.cursor));
    const resumed = await (await world.connect()).deaths({ cursor });
    assert.ok(resumed.forked);
    for await (const { id } of resumed) if (ids.push(id) && id === 9) break;
    assert.deepEqual(ids, [2, 3, 4, 5, 6, 7, 8, 9]);
  });
}

test("a later run may use a writer's name, and two at once never share a result", async (t) => {
  const world = await storedWorld(t);
  const open = () => world.connect({ writer: "w" });
  const earlier = await open();
  await hit(earlier, 1);
  const rivals = [await open(), await open()];
  let applied = 1;
  for (const client of [...rivals, ...rivals]) {
    await hit(client, 1).then(
      () => applied++,
      (error) => assert.equal(error.code, -32004),
    );
  }
  assert.ok(applied === 3 || applied === 4);
  await assert.rejects(hit(earlier, 1), /another client/);
  assert.equal(world.hpOfBoss(), bossHp - applied);
});

test("a write is not resent once the server may have forgotten its writer", async (t) => {
  const world = await storedWorld(t);
  const client = await world.connect({ reconnectFor: Infinity });
  world.proxy.cutAtNextReply();
  const refused = client.call("spawn", { monsters: [{ id: 1, max_hp: 5 }] });
  const later = Date.now() + 600_000;
  t.mock.method(Date, "now", () => later);
  await assert.rejects(refused, ConnectionError);
});

test("a WebSocket that reports a failure to connect with no close is tried again", async (t) => {
  const server = await startServer(t, emptyWorld);
  const sockets = [];
  // Node 22's own class behaves so. Here the second and third connections fail.
  function FailsTwice(url) {
    const fails = sockets.length === 1 || sockets.length === 2;
    const socket = fails ? { close() {} } : new WebSocket(url);
    if (fails) setImmediate(() => socket.onerror({ message: "refused" }));
    sockets.push(socket);
    return socket;
  }
  const client = await connect(server.rpcUrl, { WebSocket: FailsTwice });
  t.after(() => client.close());
  sockets[0].terminate();
  assert.equal((await client.call("ping")).tick, 0);
  assert.equal(sockets.length, 4);
});
