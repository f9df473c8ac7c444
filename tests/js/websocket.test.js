// /rpc and the read token, against npm's `ws`.
import assert from "node:assert/strict";
import { on, once } from "node:events";
import { get } from "node:http";
import { test } from "node:test";

import WebSocket from "ws";

import { connect } from "../../client/js/src/node.js";
import { emptyWorld, startServer } from "./server.js";

const writable = [...emptyWorld, "--http-writes"];
const tokens = { LASTHIT_TOKEN: "main", LASTHIT_READ_TOKEN: "reader" };
const request = (method, params = {}) =>
  JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }, null, 1);

async function open(t, server, options) {
  const socket = new WebSocket(server.rpcUrl, options);
  const messages = on(socket, "message");
  const closeCode = new Promise((resolve) => socket.on("close", resolve));
  await once(socket, "open");
  t.after(() => socket.terminate());
  const read = async () => JSON.parse((await messages.next()).value[0]);
  const code = async (method, params) => {
    socket.send(request(method, params));
    return (await read()).error?.code ?? 0;
  };
  return { socket, read, code, closeCode };
}

const statusOf = async (url, headers) =>
  (await once(get(url, { headers }), "response"))[0].resume().statusCode;

test("a message may come in fragments, with a ping between them", async (t) => {
  const { socket, read, closeCode } = await open(t, await startServer(t, writable));
  const bytes = Buffer.from(request("spawn", { monsters: [{ kind: "Fée", max_hp: 5 }] }));
  const withinCharacter = bytes.indexOf("é") + 1;
  socket.send(bytes.subarray(0, withinCharacter), { binary: false, fin: false });
  socket.ping("there?");
  assert.equal(String(await once(socket, "pong")), "there?");
  socket.send(bytes.subarray(withinCharacter), { binary: false, fin: true });
  socket.send(`[${request("get", { ids: [1] })},${request("nope")}]`);
  socket.send("{");
  socket.close(4000);
  assert.deepEqual((await read()).result.ids, [1]);
  assert.equal((await read())[0].result.monsters[0].kind, "Fée");
  assert.equal((await read()).error.code, -32700);
  assert.equal(await closeCode, 4000);
});

test("it closes with the code that names the fault", async (t) => {
  const server = await startServer(t, writable, tokens);
  const closeAfter = async (data, options, token) => {
    const peer = await open(t, server);
    if (token) await peer.code("ping", { token });
    peer.socket.send(data, options);
    const code = await peer.closeCode;
    if (code === 1009) assert.equal((await peer.read()).error.code, -32002);
    return code;
  };
  const silent = await open(t, server);
  assert.equal(await closeAfter(Buffer.from("{}")), 1003);
  assert.equal(await closeAfter(Buffer.from([0x22, 0xff, 0x22]), { binary: false }), 1007);
  assert.equal(await closeAfter(" ".repeat(65_537)), 1009);
  assert.equal(await closeAfter(" ".repeat(2 ** 24 + 1), {}, "main"), 1009);

  const patient = await open(t, server);
  await patient.code("ping", { token: "main" });
  patient.socket.send(request("ping").padEnd(2 ** 24));
  assert.ok((await patient.read()).result);
  assert.equal((await silent.read()).error.code, -32001);
  assert.equal(await silent.closeCode, 1008);
  assert.equal(await patient.code("step"), 0);
  await server.stop();
  assert.equal(await patient.closeCode, 1001);
});

test("500 sockets that are opened at once all work", async (t) => {
  const server = await startServer(t, writable);
  const peers = await Promise.all(Array.from({ length: 500 }, () => open(t, server)));
  const codes = await Promise.all(peers.map((peer) => peer.code("ping")));
  assert.deepEqual(new Set(codes), new Set([0]));
});

test("a stop gives 1001 to clients that are sending, and to one that is behind", async (t) => {
  const server = await startServer(t, ["--tick-rate", "0"]);
  const busy = await Promise.all(Array.from({ length: 20 }, () => open(t, server)));
  const behind = await open(t, server);
  behind.socket.pause();
  for (let left = 5; left > 0; left--) behind.socket.send(request("list", { count: 10_000 }));
  for (const { socket } of busy) {
    socket.on("message", () => socket.send(request("lowest")));
    for (let left = 50; left > 0; left--) socket.send(request("lowest"));
  }
  await Promise.all(busy.map((peer) => peer.read()));

  const stopped = server.stop();
  assert.deepEqual(new Set(await Promise.all(busy.map((peer) => peer.closeCode))), new Set([1001]));
  behind.socket.resume();
  assert.equal(await behind.closeCode, 1001);
  await stopped;
});

test("no subprotocol is selected, which `ws` reports", async (t) => {
  const server = await startServer(t, emptyWorld);
  const socket = new WebSocket(server.rpcUrl, ["jsonrpc"]);
  const failed = once(socket, "error");
  const response = await new Promise((resolve) => socket.on("upgrade", resolve));
  assert.equal(response.statusCode, 101);
  assert.equal(response.headers["sec-websocket-protocol"], undefined);
  assert.match((await failed)[0].message, /subprotocol/);
});

test("a foreign origin or host is refused", async (t) => {
  const server = await startServer(t, [
    ...emptyWorld,
    "--allow-origin",
    "https://a.example:443,https://b.example",
  ]);
  const { host } = new URL(server.url);
  for (const origin of [
    `http://${host}`,
    `https://${host}`,
    "https://a.example",
    "https://B.example",
  ]) {
    assert.equal(await (await open(t, server, { origin })).code("ping"), 0);
  }
  for (const origin of [
    "null",
    "http://a.example",
    "https://a.example.evil.example",
    `http://${host}0`,
  ]) {
    await assert.rejects(open(t, server, { origin }), /403/, origin);
  }
  await assert.rejects(
    open(t, server, { origin: "http://evil.example", headers: { Host: "evil.example" } }),
    /403/,
  );
  assert.equal(await statusOf(`${server.url}rpc`), 426);
});

test("a connection that may only read is refused every write, before its parameters", async (t) => {
  const readOnly = await open(t, await startServer(t, emptyWorld));
  for (const { name, params, errors } of (await startServer(t, emptyWorld)).call("rpc.discover")
    .methods) {
    const isRefused =
      params.some((param) => param.name === "once") ||
      /^(save|digest|script\.get|ticket\..*|worlds\.(?!list).*)$/.test(name);
    assert.equal(await readOnly.code(name, { nonsense: 1 }), isRefused ? -32006 : -32602, name);
    if (isRefused) assert.match(JSON.stringify(errors), /ReadOnly/, name);
  }
  assert.equal(await readOnly.code("nope"), -32601);
  assert.equal(await readOnly.code("damage", { hits: [[1, 1]] }), -32006);
});

test("the first token that is accepted settles the rights, on either port", async (t) => {
  const server = await startServer(t, writable, tokens);
  for (const address of [server.address, server.rpcUrl]) {
    const reader = await connect(address, { token: "reader", WebSocket });
    t.after(() => reader.close());
    await assert.rejects(reader.call("step", { token: "main" }), { code: -32006 });
    assert.deepEqual((await reader.call("lowest")).monsters, []);
  }
  assert.equal(await statusOf(`${server.url}metrics`, { Authorization: "Bearer reader" }), 200);
  const withoutWrites = await open(t, await startServer(t, emptyWorld, tokens));
  assert.equal(await withoutWrites.code("step"), -32001);
  assert.equal(await withoutWrites.code("step", { token: "main" }), -32006);

  await assert.rejects(startServer(t, [], { LASTHIT_READ_TOKEN: "reader" }), /needs a main token/);
  await assert.rejects(startServer(t, [], { ...tokens, LASTHIT_TOKEN: "reader" }), /must differ/);
});

test("readers get half of the connections", async (t) => {
  const server = await startServer(t, [...emptyWorld, "--max-clients", "4"], tokens);
  const readers = [await open(t, server), await open(t, server)];
  for (const reader of readers) await reader.code("ping", { token: "reader" });
  const third = await open(t, server);
  assert.equal((await third.read()).error.code, -32002);
  assert.equal(await third.closeCode, 1013);
  assert.ok(server.call("subscribe", { count: 10_000 }).subscription);
  await assert.rejects(connect(server.address, { token: "reader" }), (error) => {
    return error.cause.reason === "too_many_connections";
  });
});

test("readers get half of the subscriptions", async (t) => {
  const server = await startServer(t, emptyWorld, tokens);
  const readers = await Promise.all(
    Array.from({ length: 4 }, () => connect(server.address, { token: "reader" })),
  );
  t.after(() => readers.forEach((reader) => reader.close()));
  await Promise.all(
    Array.from({ length: 32_768 }, (_, at) => readers[at % 4].call("subscribe", { count: 1 })),
  );
  await assert.rejects(readers[0].call("subscribe", { count: 1 }), {
    reason: "too_many_subscriptions",
  });
  assert.ok(server.call("subscribe", { count: 1 }).subscription);
});

test("a slow reader skips windows, delays nobody, and ends on the newest", async (t) => {
  const server = await startServer(t, ["--tick-rate", "0"]);
  const slow = await open(t, server);
  await slow.code("subscribe", { count: 10_000 });
  slow.socket.pause();
  const writer = await connect(server.address);
  t.after(() => writer.close());
  const ticks = 400;
  for (let tick = 1; tick <= ticks; tick++) {
    await Promise.all([
      writer.call("update", { monsters: [{ id: 1, max_hp: 1000 + tick }] }),
      writer.call("step"),
    ]);
  }
  slow.socket.resume();
  let windows = 1;
  while ((await slow.read()).params.tick < ticks) windows++;
  assert.ok(windows < ticks / 4, `${windows} windows`);
});
