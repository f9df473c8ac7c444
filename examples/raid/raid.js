// A zone server: forty bots and their healers fight a boss among 10,000 walking monsters.
//
// It keeps no HP, position, shield, timer or ledger. Each turn it asks the server what is true, and
// decides what everyone does. Cooldowns are functions of the turn's number.
/** @import { Client } from "../../client/js/src/node.js" */
/** @import { DeathStream, EventStream } from "../../client/js/src/streams.js" */
/** @import { Death, Monster, NewMonster, Position } from "../../client/js/types/protocol.js" */

export const ticksPerTurn = 6;

const team = { horde: 0, raid: 1, boss: 2, banner: 3 };
const hordeSize = 10_000;
const boss = 20_000;
/** The raid gathers round it, and the boss goes for it. */
const banner = 20_001;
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

/** The horde circles the lair on so many rings, which are paths. */
const rings = 100;

/** @param {number} ring */
const ringRadius = (ring) => 60 + 44 * Math.sqrt(ring + 1);

/** @param {number} id */
const hordeOrder = (id) => ({
  path: `ring ${id % rings}`,
  at: ((id * 0.618034) % 1) * 6.28 * ringRadius(id % rings),
  loop: true,
});

/** @param {number} id */
const playerOrder = (id) => ({
  chase: banner,
  offset: healers.includes(id) ? around(id * 0.785, 48) : around(id * 2.39996, 14 + (id % 4) * 8),
});

const bossOrder = { chase: banner, every: 2 };

/** @param {Client} client */
async function populate(client) {
  const players = [...bots, ...healers];
  await client.call("despawn", { ids: [...idsFrom(1, hordeSize), ...players, boss, banner] });
  for (const ring of idsFrom(0, rings)) {
    const turning = ring % 2 ? 1 : -1;
    const points = idsFrom(0, 48).map((at) =>
      around((turning * at * Math.PI) / 24, ringRadius(ring)),
    );
    await client.call("path.set", { name: `ring ${ring}`, points });
  }
  /** @type {NewMonster[]} */
  const monsters = idsFrom(1, hordeSize).map((id) => ({
    id,
    kind: ["Whelp", "Cultist", "Drake"][id % 3],
    max_hp: 300 + ((id * 37) % 700),
    respawn: 600,
    speed: 0.1,
    go: hordeOrder(id),
  }));
  for (const id of players) {
    const body = { id, kind: roleOf(id), max_hp: 6_000, team: team.raid, respawn: 180 };
    monsters.push({ ...body, speed: 1, go: playerOrder(id) });
  }
  // At first the raid drags the boss too far from its lair.
  monsters.push({
    id: banner,
    kind: "Banner",
    max_hp: 1_000_000,
    team: team.banner,
    speed: 0.7,
    go: {
      to: [
        [170, 0],
        [0, 0],
      ],
    },
  });
  monsters.push({
    id: boss,
    kind: "Dragon",
    max_hp: bossHp,
    team: team.boss,
    flags: "Boss",
    floor: floors[0],
    home: [0, 0],
    ledger: true,
    speed: 0.7,
    go: bossOrder,
  });
  await client.call("spawn", { monsters });
}

/**
 * Death ends an order, so each of the dead gets its own again, for when it respawns.
 * @param {Client} client @param {DeathStream} deaths
 */
async function untilBossDies(client, deaths) {
  for await (const death of deaths) {
    if (death.id === boss) return death;
    await client.call("update", { monsters: [{ id: death.id, go: death.go }] });
  }
  throw new Error("the client was closed during the fight");
}

/** Adds up the boss's combat log, by source, since its last reset. @param {EventStream} events */
async function readMeter(events) {
  /** @type {Map<number | null, number>} */
  const totals = new Map();
  for await (const { event, source = null, amount } of events) {
    if (event === "damage" && amount) totals.set(source, (totals.get(source) ?? 0) + amount);
    if (event === "reset") totals.clear();
    if (event === "death") break;
  }
  return totals;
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
      effect: { name: "Bash", flags: "Stunned", speed_percent: -100, lasts: 60 },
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
  const bossDeath = untilBossDies(client, await client.deaths());
  const meter = readMeter(await client.events({ ids: [boss] }));
  /** @type {number[]} */
  const phasesBeganAt = [];

  const fight = async () => {
    for (let turn = 0; ; turn++) {
      await nextTurn();
      const [dragon] = (await client.call("get", { ids: [boss] })).monsters;
      if (!dragon) return;

      if (Math.hypot(dragon.pos[0], dragon.pos[1]) > leashLength) {
        announce("The dragon is too far from its lair. It flies home and heals.");
        await client.call("update", {
          monsters: [{ id: boss, reset: true, floor: floors[0], resist: {}, go: bossOrder }],
        });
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
        turn % 3 === 0 && !isStunned(dragon) && breathe(client, turn),
        ...living.map(({ id }) => play(writers[id % writers.length], id, turn)),
      ]);
    }
  };
  const [death] = await Promise.all([bossDeath, fight()]);
  announce(`The dragon falls to player ${death.source} in tick ${death.tick}.`);
  return { phasesBeganAt, meter: await meter, loot: splitLoot(death) };
}
