// examples/raid, on the manual clock.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../../client/js/src/node.js";
import { runRaid, ticksPerTurn } from "../../examples/raid/raid.js";
import { emptyWorld, startServer } from "./server.js";

test("with four writers at once, no phase is skipped and the meter equals the credit", async (t) => {
  const server = await startServer(t, [...emptyWorld, "--flags", "Stunned"]);
  const clients = await Promise.all(Array.from({ length: 6 }, () => connect(server.address)));
  t.after(() => clients.forEach((client) => client.close()));
  const [zone, observer, ...writers] = clients;
  const said = [];
  const seen = new Set();
  const nextTurn = async () => {
    await zone.call("step", { ticks: ticksPerTurn });
    for (const { name, stacks } of (await observer.call("effect.list", { id: 20_000 })).effects) {
      seen.add(name + (stacks ?? ""));
    }
  };

  const { phasesBeganAt, meter, loot } = await runRaid(zone, writers, nextTurn, (line) =>
    said.push(line),
  );
  assert.deepEqual(phasesBeganAt, [600_000, 300_000]);
  assert.deepEqual(meter, new Map(loot.map(({ source, hp }) => [source, hp])));
  const sum = (name) => loot.reduce((total, share) => total + share[name], 0);
  assert.deepEqual([loot.length, sum("hp"), sum("gold")], [40, 900_000, 10_000]);
  assert.match(said[0], /flies home/);
  for (const effect of ["Poison5", "Bash", "Scales"]) assert.ok(seen.has(effect), effect);
  assert.ok((await observer.call("info")).last_death > 100);
});
