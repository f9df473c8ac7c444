// Runs one raid after another on a server with a running clock, and prints the meter and the loot.
//
//   lasthit-server --monsters 0 --flags Stunned --http-port 7411
//   node examples/raid/main.js [HOST:PORT]
//
// Outside this repository, the client is imported from "lasthit".
import { setTimeout } from "node:timers/promises";

import { connect } from "../../client/js/src/node.js";
import { runRaid, ticksPerTurn } from "./raid.js";

const open = () => connect(process.argv[2], { token: process.env.LASTHIT_TOKEN });

try {
  const [client, ...writers] = await Promise.all(Array.from({ length: 5 }, open));
  const { tick_rate } = await client.call("info");
  const nextTurn = () =>
    tick_rate > 0
      ? setTimeout((1_000 * ticksPerTurn) / tick_rate)
      : client.call("step", { ticks: ticksPerTurn });
  for (;;) {
    console.log("The raid pulls the dragon, which has id 20000.");
    const { meter, loot } = await runRaid(client, writers, nextTurn, console.log);
    const best = loot.sort((a, b) => b.hp - a.hp).slice(0, 5);
    console.table(
      best.map(({ source, gold }) => ({ player: source, damage: meter.get(source), gold })),
    );
    await setTimeout(5_000);
  }
} catch (error) {
  console.error(`raid: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
