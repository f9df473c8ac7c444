// Plays the raid whose rules are in raid.lua. It only takes the players' turns, and listens.
import { readFileSync } from "node:fs";
/** @import { Client } from "../../client/js/src/node.js" */
/** @import { EventStream } from "../../client/js/src/streams.js" */

/** @typedef {{slayer: number, shares: {source: number, hp: number, gold: number}[]}} Loot */

export const ticksPerTurn = 6;

const boss = 20_000;
const raidTeam = 1;

/**
 * Follows the boss's combat log to its death, and adds up its damage by source since its last reset.
 * @param {EventStream} events @param {(line: string) => void} announce
 */
async function followBoss(events, announce) {
  /** @type {Map<number | null, number>} */
  const meter = new Map();
  /** @type {unknown[]} */
  const phasesBeganAt = [];
  for await (const { event, tick, source = null, amount, name, data, message } of events) {
    if (event === "script_error") throw new Error(message);
    if (event === "damage" && amount) meter.set(source, (meter.get(source) ?? 0) + amount);
    if (event === "reset") meter.clear();
    if (name === "leash") announce("The dragon is too far from its lair. It flies home and heals.");
    if (name === "phase") {
      phasesBeganAt.push(data);
      announce(`At ${data} HP the dragon raises a shield and enters a new phase.`);
    }
    if (name === "loot") {
      const { slayer, shares } = /** @type {Loot} */ (data);
      announce(`The dragon falls to player ${slayer} in tick ${tick}.`);
      return { phasesBeganAt, meter, loot: shares };
    }
  }
  throw new Error("the client was closed during the fight");
}

/**
 * Runs one fight to the boss's death.
 * @param {Client} client The zone's own connection.
 * @param {Client[]} writers The players' turns are shared out between these, and run at once.
 * @param {() => Promise<unknown>} nextTurn Lets `ticksPerTurn` ticks pass.
 * @param {(line: string) => void} announce
 */
export async function runRaid(client, writers, nextTurn, announce) {
  const source = readFileSync(new URL("raid.lua", import.meta.url), "utf8");
  await client.call("script.set", { source });
  await client.call("call", { name: "begin" });
  const outcome = followBoss(await client.events({ ids: [boss] }), announce);

  const fight = async () => {
    while ((await client.call("get", { ids: [boss] })).monsters.length > 0) {
      await nextTurn();
      const living = await client.call("lowest", { fields: [], where: { team: raidTeam } });
      await Promise.all(
        living.monsters.map(({ id }) =>
          writers[id % writers.length].call("call", { name: "play", args: id }),
        ),
      );
    }
    await nextTurn(); // The last blow's events come with the next tick.
  };
  return (await Promise.all([outcome, fight()]))[0];
}
