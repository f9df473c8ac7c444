// tests/scenarios.json, which every client runs, through the JavaScript one on each transport.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { WebSocket } from "ws";

import { connect, open } from "../../client/js/src/node.js";
import { emptyWorld, startServer } from "./server.js";

const scenarios = JSON.parse(readFileSync(new URL("../scenarios.json", import.meta.url)));
const server = (t) => startServer(t, [...emptyWorld, "--http-writes"]);
const transports = {
  TCP: async (t) => connect((await server(t)).address),
  WebSocket: async (t) => connect((await server(t)).rpcUrl, { WebSocket }),
  WebAssembly: () => open(),
};

/** `got`, without the members that `wanted` does not name. */
function cutTo(wanted, got) {
  if (Array.isArray(got)) return got.map((item, at) => cutTo(wanted?.[at], item));
  if (typeof wanted !== "object" || typeof got !== "object") return got;
  return Object.fromEntries(Object.keys(wanted).map((key) => [key, cutTo(wanted[key], got[key])]));
}

async function play(client, steps) {
  let view, data;
  const [deaths, events] = [[], []];
  const gather = async (stream, add) => {
    for await (const item of stream) add(item);
  };
  for (const step of steps) {
    if (step.fails) {
      await assert.rejects(client.call(step.call, step.params), { reason: step.fails });
    } else if (step.call) {
      assert.deepEqual(cutTo(step.gives, await client.call(step.call, step.params)), step.gives);
    } else if (step.view) {
      view = await client.view({ count: step.view, fields: ["hp", "motion"] });
    } else if (step.listen) {
      data = await client.data(step.listen);
      gather(await client.events(), ({ id, amount = 0 }) => events.push([id, amount]));
      gather(await client.deaths({ after: 0 }), ({ id }) => deaths.push(id));
    } else {
      await client.call("ping");
      await new Promise(setImmediate);
      const rows = () => [...view.rows.values()].map(({ id, hp }) => [id, hp]).sort();
      if (step.heard) assert.deepEqual({ deaths, events, data: data.values }, step.heard);
      else if (step.rows) assert.deepEqual(rows(), step.rows);
      else assert.deepEqual(view.position(...step.position), step.is);
    }
  }
}

for (const [transport, start] of Object.entries(transports)) {
  for (const { name, steps } of scenarios) {
    test(`${transport}: ${name}`, async (t) => {
      const client = await start(t);
      await play(client, steps).finally(() => client.close());
    });
  }
}
