// The client in worlds other than the default one.
import assert from "node:assert/strict";
import { test } from "node:test";

import { WebSocket } from "ws";

import { connect, fleet, WorldChanged } from "../../client/js/src/node.js";
import { startProxy } from "./proxy.js";
import { emptyWorld, startServer } from "./server.js";

async function clientIn(t, address, options) {
  const client = await connect(address, options);
  t.after(() => client.close());
  return client;
}

test("a client returns to its world, and never writes to another", async (t) => {
  const server = await startServer(t, emptyWorld);
  const proxy = await startProxy(t, server);
  await assert.rejects(connect(server.address, { world: "a" }), { reason: "no_such_world" });
  server.call("worlds.create", { name: "a" });
  const client = await clientIn(t, proxy.address, { world: "a" });
  await assert.rejects(client.call("use", { world: "default" }), TypeError);
  proxy.cutAtNextReply();
  assert.deepEqual((await client.call("spawn", { monsters: [{ max_hp: 1 }] })).ids, [1]);

  server.call("worlds.drop", { name: "a" });
  proxy.cutAtNextReply();
  await assert.rejects(client.call("spawn", { monsters: [{ max_hp: 1 }] }), WorldChanged);
  assert.equal(server.call("info").monsters, 0);
});

test("a view follows its world's tick rate, and ends with its world", async (t) => {
  const server = await startServer(t, emptyWorld);
  server.call("worlds.create", { name: "a", tick_rate: 100 });
  const client = await clientIn(t, server.address, { world: "a" });
  const view = await client.view();
  await client.call("worlds.set", { name: "a", tick_rate: 0 });
  const { tick } = await client.call("ping");
  assert.equal(view.now(), tick);
  server.call("worlds.drop", { name: "a" });
  await assert.rejects(async () => {
    for await (const change of view) assert.deepEqual(change.entered, []);
  }, WorldChanged);
});

test("a fleet makes each world on the least loaded server, and finds it there", async (t) => {
  const servers = [await startServer(t, ["--monsters", "1500"]), await startServer(t, emptyWorld)];
  const [busy, idle] = servers.map(({ address }) => address);
  const both = fleet([busy, idle]);
  const places = [];
  for (const name of ["a", "b", "c"]) places.push(await both.create({ name }));
  assert.deepEqual(places, [idle, idle, busy]);
  await assert.rejects(both.create({ name: "c" }), { reason: "world_exists" });
  await assert.rejects(both.find("d"), { reason: "no_such_world" });
  const client = await both.connect("c");
  t.after(() => client.close());
  assert.equal((await client.call("info")).monsters, 0);
});

test("a player connects over WebSocket with a ticket alone", async (t) => {
  const server = await startServer(t, emptyWorld, { LASTHIT_TOKEN: "secret" });
  const lobby = await clientIn(t, server.address, { token: "secret" });
  await lobby.call("worlds.create", { name: "a" });
  const game = await clientIn(t, server.address, { token: "secret", world: "a" });
  const source =
    "return {join = function(hp, id) world.spawn{monsters = {{id = id, max_hp = hp}}} end}";
  await game.call("script.set", { source });
  const { token } = await game.call("ticket.issue", {
    player: 7,
    calls: ["join"],
    subscriptions: [{ delta: true, count: 5 }],
  });
  const player = await clientIn(t, server.rpcUrl, { token, WebSocket });
  await player.call("call", { name: "join", args: 30 });
  assert.deepEqual([...(await player.view({ count: 5 })).rows.keys()], [7]);
  await assert.rejects(player.call("lowest"), { reason: "not_in_ticket" });
});
