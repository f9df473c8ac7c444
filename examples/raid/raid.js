// A zone server: forty bots and their healers fight a boss among 10,000 moving monsters.
//
// It keeps no HP, shield, timer or ledger. Each turn it asks the server what is true, and decides
// what everyone does. Cooldowns and paths are functions of the turn's number.
/** @import { Client } from "../../client/js/src/node.js" */
/** @import { Death, Monster, NewMonster, Placement, Position } from "../../client/js/types/protocol.js" */

export const ticksPerTurn = 6;

const team = { horde: 0, raid: 1, boss: 2 };
const hordeSize = 10_000;
const boss = 20_000;
const bossHp = 900_000;
/** Damage stops at each of these, and the boss enters its next phase. */
export const floors = [600_000, 300_000];
const leashLength = 150;
const gold = 10_000;

/** @param {number} first @param {number} count */
const idsFrom = (first, count) => Array.from({ length: count }, (_, at) => first + at);
const bots = idsFrom(10_001, 40);
const healers = idsFrom(10_101, 8);

/** @param {number} id */
const roleOf = (id) =>
  healers.includes(id) ? "Healer" : ["Warrior", "Rogue", "Mage", "Hunter"][id % 4];

/** @param {number} angle @param {number} radius @param {Position} centre @returns {[number, number]} */
function around(angle, radius, [x, y] = [0, 0]) {
  const round = (/** @type {number} */ value) => Math.round(value * 100) / 100;
  return [round(x + radius * Math.cos(angle)), round(y + radius * Math.sin(angle))];
}

/** @param {number} id @param {number} turn */
const hordePlace = (id, turn) =>
  around(id * 2.39996 + turn * (id % 2 ? 0.002 : -0.002), 60 + 4.4 * Math.sqrt(id));

/** At first the raid drags the boss too far from its lair. @param {number} turn @returns {Position} */
const raidCentre = (turn) => [turn < 60 ? 4 * turn : Math.max(0, 240 - 24 * (turn - 60)), 0];

/** @param {Client} client */
async function populate(client) {
  const players = [...bots, ...healers];
  await client.call("despawn", { ids: [...idsFrom(1, hordeSize), ...players, boss] });
  /** @type {NewMonster[]} */
  const monsters = idsFrom(1, hordeSize).map((id) => ({
    id,
    kind: ["Whelp", "Cultist", "Drake"][id % 3],
    max_hp: 300 + ((id * 37) % 700),
    respawn: 600,
  }));
  for (const id of players) {
    monsters.push({ id, kind: roleOf(id), max_hp: 6_000, team: team.raid, respawn: 180 });
  }
  monsters.push({
    id: boss,
    kind: "Dragon",
    max_hp: bossHp,
    team: team.boss,
    flags: "Boss",
    floor: floors[0],
    home: [0, 0],
    ledger: true,
  });
  await client.call("spawn", { monsters });
}

/** Adds up the boss's combat log, by source. @param {Client} client */
async function startMeter(client) {
  const events = await client.events({ ids: [boss] });
  /** @type {Map<number | null, number>} */
  const totals = new Map();
  const counted = (async () => {
    for await (const { event, source = null, amount } of events) {
      if (event === "damage" && amount) totals.set(source, (totals.get(source) ?? 0) + amount);
      if (event === "death") break;
    }
    return totals;
  })();
  return { counted, stop: () => events.close() };
}

/** One player's turn. @param {Client} client @param {number} source @param {number} turn */
function play(client, source, turn) {
  const isReady = (/** @type {number} */ cooldown) => (turn + 11 * source) % cooldown === 0;
  const within = (/** @type {number} */ radius) => ({ id: source, radius });
  const atBoss = { count: 1, source, where: { ids: [boss], near: within(60) } };
  const role = roleOf(source);
  if (role === "Healer") {
    const where = { team: team.raid, near: within(90) };
    return client.call("cast", { count: 4, by: "deficit", heal: 120, source, where });
  }
  if (role === "Rogue" && isReady(5)) {
    const effect = {
      name: "Poison",
      damage: 25,
      type: "nature",
      every: 15,
      lasts: 240,
      max_stacks: 5,
    };
    return client.call("cast", { ...atBoss, effect });
  }
  if (role === "Warrior" && isReady(440)) {
    return client.call("cast", {
      ...atBoss,
      effect: { name: "Bash", flags: "Stunned", lasts: 60 },
    });
  }
  if (role === "Mage" && isReady(7)) {
    const near = { pos: around(source + turn, 100 + ((turn * 53) % 400)), radius: 60 };
    return client.call("cast", {
      count: 300,
      damage: 220,
      type: "fire",
      source,
      where: { team: team.horde, near },
    });
  }
  if (role === "Hunter" && isReady(200)) {
    const where = { team: team.horde, below_percent: 35 };
    return client.call("cast", { count: 100, damage: 10_000, of: "hp", pure: true, source, where });
  }
  const type = role === "Mage" ? "fire" : "physical";
  return client.call("cast", { ...atBoss, damage: 60 + ((source * 7 + turn) % 50), type });
}

/** @param {Client} client @param {Monster} dragon @param {number} turn */
function moveEveryone(client, dragon, turn) {
  const centre = raidCentre(turn);
  /** @type {Placement[]} */
  const moves = idsFrom(1, hordeSize).map((id) => [id, ...hordePlace(id, turn)]);
  for (const id of bots) moves.push([id, ...around(id * 2.39996, 14 + (id % 4) * 8, centre)]);
  for (const id of healers) moves.push([id, ...around(id * 0.785, 48, centre)]);
  const gap = centre[0] - dragon.pos[0];
  if (Math.abs(gap) < 90 && !isStunned(dragon))
    moves.push([boss, Math.trunc(dragon.pos[0] + gap / 2), 0]);
  return client.call("move", { moves });
}

/** @param {Monster} monster */
const isStunned = ({ granted = [] }) => granted.includes("Stunned");

/** The boss breathes a cone of fire. @param {Client} client @param {number} turn */
function breathe(client, turn) {
  const near = { id: boss, radius: 55, facing: around(turn * 0.21, 1), angle: 70 };
  return client.call("cast", {
    count: 48,
    damage: 1_500,
    of: "max_hp",
    type: "fire",
    source: boss,
    where: { team: team.raid, near },
  });
}

/** The shield goes up before the floor is lowered. @param {Client} client @param {number} floor */
async function enterPhase(client, floor) {
  const next = floors[floors.indexOf(floor) + 1] ?? 0;
  await client.call("effect.add", {
    ids: [boss],
    source: boss,
    effect: { name: "Scales", absorb: 60_000, lasts: 1_200 },
  });
  await client.call("update", {
    monsters: [{ id: boss, floor: next, resist: next ? { fire: 50 } : { all: -25 } }],
  });
}

/** Whole coins by share of credit; the change goes to the first who hit. @param {Death} death */
function splitLoot({ credit = [] }) {
  const total = credit.reduce((sum, [, hp]) => sum + hp, 0);
  const loot = credit.map(([source, hp]) => ({
    source,
    hp,
    gold: Math.floor((gold * hp) / total),
  }));
  loot[0].gold += gold - loot.reduce((sum, share) => sum + share.gold, 0);
  return loot;
}

/**
 * Runs one fight to the boss's death.
 * @param {Client} client The zone's own connection.
 * @param {Client[]} writers The players' turns are shared out between these, and run at once.
 * @param {() => Promise<unknown>} nextTurn Lets `ticksPerTurn` ticks pass.
 * @param {(line: string) => void} announce
 */
export async function runRaid(client, writers, nextTurn, announce) {
  await populate(client);
  const deaths = await client.deaths();
  const bossDeath = (async () => {
    for await (const death of deaths) if (death.id === boss) return death;
    throw new Error("the client was closed during the fight");
  })();
  let meter = await startMeter(client);
  /** @type {number[]} */
  const phasesBeganAt = [];

  const fight = async () => {
    for (let turn = 0; ; turn++) {
      await nextTurn();
      const [dragon] = (await client.call("get", { ids: [boss] })).monsters;
      if (!dragon) return;

      if (Math.hypot(dragon.pos[0], dragon.pos[1]) > leashLength) {
        announce("The dragon is too far from its lair. It flies home and heals.");
        // A reset is not in the combat log, so the boss evades all hits while the meter starts anew.
        await client.call("update", {
          monsters: [
            { id: boss, reset: true, floor: floors[0], resist: {}, add_flags: "Invulnerable" },
          ],
        });
        meter.stop();
        meter = await startMeter(client);
        await client.call("update", { monsters: [{ id: boss, remove_flags: "Invulnerable" }] });
        continue;
      }
      if (dragon.floor && dragon.hp <= dragon.floor) {
        phasesBeganAt.push(dragon.hp);
        announce(`At ${dragon.hp} HP the dragon raises a shield and enters a new phase.`);
        await enterPhase(client, dragon.floor);
      }

      const where = { team: team.raid };
      const { monsters: living } = await client.call("lowest", { fields: [], where });
      await Promise.all([
        moveEveryone(client, dragon, turn),
        turn % 3 === 0 && !isStunned(dragon) && breathe(client, turn),
        ...living.map(({ id }) => play(writers[id % writers.length], id, turn)),
      ]);
    }
  };
  const [death] = await Promise.all([bossDeath, fight()]);
  announce(`The dragon falls to player ${death.source} in tick ${death.tick}.`);
  return { phasesBeganAt, meter: await meter.counted, loot: splitLoot(death) };
}
