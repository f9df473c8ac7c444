// The races against a sorted set again, from a client that shares no code with the server: Node,
// JSON.stringify and a plain socket. HP is near 10^9, and a hit takes 1 to 100 of it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect, createServer } from "node:net";

const [peerProgram, repetitions = 5] = process.argv.slice(2);
const inFlight = 200;
let seed = 1;
const below = (end) => (seed = (seed * 48_271) % 2_147_483_647) % end;
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

async function start(program, flags) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const child = spawn(program, ["--port", String(port), ...flags]);
  process.on("exit", () => child.kill("SIGKILL"));
  await new Promise((ready) => {
    for (const log of [child.stdout, child.stderr])
      log.on("data", (text) => /listening on|Ready to accept/.test(text) && ready());
  });
  const socket = connect({ port, host: "127.0.0.1", noDelay: true });
  const proc = (name) => readFileSync(`/proc/${child.pid}/${name}`, "utf8");
  return {
    stop: () => (socket.destroy(), child.kill("SIGKILL")),
    resident: () => 1_024 * /VmRSS:\s*(\d+)/.exec(proc("status"))[1],
    seconds: () =>
      readdirSync(`/proc/${child.pid}/task`)
        .map((task) => parseInt(proc(`task/${task}/schedstat`)) / 1e9)
        .reduce((a, b) => a + b),
    /** Sends requests, each with the number of lines that answer it, and gives the last text. */
    ask(requests) {
      let owed = requests.reduce((sum, [, lines]) => sum + lines, 0);
      socket.write(requests.map(([text]) => text).join(""));
      return new Promise((done) => {
        socket.on("data", function count(bytes) {
          for (let at = -1; (at = bytes.indexOf(10, at + 1)) >= 0;) owed--;
          if (owed > 0) return;
          socket.off("data", count);
          done(bytes);
        });
      });
    },
  };
}

let lastId = 0;
const rpc = (method, params) => [
  `${JSON.stringify({ jsonrpc: "2.0", id: ++lastId, method, params })}\n`,
  1,
];
const resp = (lines, words) => [
  `*${words.length}\r\n${words.map((word) => `$${String(word).length}\r\n${word}\r\n`).join("")}`,
  lines,
];

// A hit is [id, amount, the HP left].
const own = {
  batch: (hits) => [rpc("damage", { hits: hits.map(([id, amount]) => [id, amount]) })],
  single: ([[id, amount]]) => [rpc("damage", { id, amount })],
  read: (hits) => [...own.single(hits), rpc("lowest", { count: 100 })],
};
const peer = {
  batch: (hits) => [resp(1, ["ZADD", "hp", ...hits.flatMap(([id, , hp]) => [hp, id])])],
  single: ([[id, amount]]) => [resp(2, ["ZINCRBY", "hp", -amount, id])],
  read: (hits) => [...peer.single(hits), resp(401, ["ZRANGE", "hp", 0, 99, "WITHSCORES"])],
};

async function race(monsters, spread) {
  const servers = [
    await start("lasthit-server", ["--monsters", "0"]),
    await start(peerProgram, ["--bind", "127.0.0.1", "--save", ""]),
  ];
  const hp = times(monsters + 1, () => 1e9 + below(spread));
  for (let first = 1; first <= monsters; first += 10_000) {
    const hits = times(10_000, (at) => [first + at, 0, hp[first + at]]);
    await servers[0].ask([
      rpc("spawn", { monsters: hits.map(([id, , max_hp]) => ({ id, max_hp })) }),
    ]);
    await servers[1].ask(peer.batch(hits));
  }
  const rows = {};
  const [lasthit, sortedSet] = servers.map((server) => Math.round(server.resident() / monsters));
  rows["resident bytes a monster"] = { lasthit, sortedSet };

  const weakest = () => hp.reduce((least, its, id) => (its < hp[least] ? id : least), 1);
  for (const [name, way, size, steps, bursts] of [
    ["hits, 100 a request", "batch", 100, 50, 60],
    ["hits, one a request", "single", 1, inFlight, 500],
    ["a hit, and then the lowest 100", "read", 1, 50, 100],
  ]) {
    const rates = [[], []];
    for (let left = repetitions; left > 0; left--) {
      const target = way === "read" && weakest();
      const strike = (id, amount) => [id, amount, (hp[id] -= amount)];
      const hit = () => strike(target || 1 + below(monsters), 1 + below(100));
      const plan = times(bursts, () => times(steps, () => times(size, hit)));
      for (const [side, encoder] of [own, peer].entries()) {
        const encoded = plan.map((burst) => burst.flatMap(encoder[way]));
        const before = servers[side].seconds();
        for (const burst of encoded) await servers[side].ask(burst);
        rates[side].push((size * steps * bursts) / (servers[side].seconds() - before));
      }
    }
    const [ours, theirs] = rates.map((each) => Number(median(each).toPrecision(3)));
    rows[name] = { lasthit: ours, sortedSet: theirs, ratio: Number((ours / theirs).toFixed(1)) };
  }

  const [row] = JSON.parse(await servers[0].ask([rpc("lowest", { count: 1 })])).result.monsters;
  const score = await servers[1].ask([resp(2, ["ZSCORE", "hp", row.id])]);
  if (row.id !== weakest() || row.hp !== hp[row.id] || !score.includes(`\n${row.hp}\r`))
    throw new Error("the servers do not agree with the client on the weakest");
  for (const server of servers) server.stop();
  console.log(`${monsters} monsters, with HP from 10^9 to ${spread} more, for each CPU second`);
  console.table(rows);
}

for (const monsters of [10_000, 1_000_000]) {
  for (const spread of [1_000, 1_000_000]) await race(monsters, spread);
}
