// Serves the page, copies the template for each match, and issues tickets. It keeps no game state.
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

import { connect } from "../../client/js/src/node.js";
import { boardView, heroes, scoreNames, sightView } from "./page/subscriptions.js";

const { LASTHIT_SERVER, LASTHIT_TOKEN: token, HORDE_PORT = 7412 } = process.env;
const { HORDE_BIND = "127.0.0.1", HORDE_SOCKET: url = "ws://127.0.0.1:7411/rpc" } = process.env;
const read = (/** @type {string} */ path) => readFile(new URL(`../../${path}`, import.meta.url));

/** @type {(world: string) => import("../../client/js/src/client.js").Client["call"]} */
const inWorld = (world) => async (method, params) => {
  const client = await connect(LASTHIT_SERVER, { token, world });
  return client.call(method, params).finally(() => client.close());
};
const [server, template] = [inWorld("default"), inWorld("horde")];

/** It first drops unwatched replays, and matches that are an hour old. @param {object} settings */
async function create(settings) {
  for (const { name, connections, tick, replay, history } of (await server("worlds.list")).worlds) {
    const isOld = tick >= (replay ? Math.min(history?.last_tick ?? 0, 200) : 72_000);
    // Another request may be dropping it too.
    if (name.startsWith("horde-") && connections === 0 && isOld)
      await server("worlds.drop", { name }).catch(() => {});
  }
  const name = `horde-${randomBytes(8).toString("hex")}`;
  await server("worlds.create", { name, tick_rate: 20, ...settings });
  return name;
}

/** Without a hero, it is a spectator's. @param {string} match @param {any} [hero] */
async function admit(match, hero) {
  if (hero) await inWorld(match)("ticket.revoke", { player: hero });
  const views = [boardView, ...(hero ? [hero] : heroes).map((id) => sightView(id))];
  const ticket = await inWorld(match)("ticket.issue", {
    player: hero ?? 0,
    calls: hero ? ["sit", "walk", "build"] : [],
    subscriptions: [...views, { data: scoreNames }],
  });
  return { url, token: ticket.token, hero, rules };
}

/** @param {string} path */
async function act(path) {
  if (path === "/new") return create({ from: "horde", record: true });
  const [, action, match] = /^\/(join|replay)\/(horde-\w+)$/.exec(path) ?? [];
  if (!match) throw new Error("there is no such match");
  if (action === "replay") return admit(await create({ from: match, replay: true }));
  return admit(match, (await inWorld(match)("call", { name: "offer_seat" })).value);
}

if ((await server("worlds.list", { name: "horde" })).worlds.length > 0)
  await server("worlds.drop", { name: "horde" });
await server("worlds.create", { name: "horde", tick_rate: 0 });
await template("script.set", { source: String(await read("examples/horde/horde.lua")) });
await template("call", { name: "begin" });
const rules = (await template("call", { name: "rules" })).value;

createServer(async ({ method, url: path = "" }, reply) => {
  const [file, type] = /^\/(?:examples\/horde\/page|client\/js\/src)\/\w+\.(\w+)/.exec(path) ?? [];
  try {
    if (method === "POST") return reply.end(JSON.stringify(await act(path)));
    if (!file) return reply.writeHead(302, { location: "/examples/horde/page/index.html" }).end();
    const text = await read(file.slice(1));
    reply.setHeader("content-type", `text/${type === "js" ? "javascript" : type}`).end(text);
  } catch (error) {
    const why = !file && error instanceof Error ? error.message : "there is no such file";
    reply.writeHead(404, { "content-type": "text/plain" }).end(why);
  }
}).listen(Number(HORDE_PORT), HORDE_BIND, () => console.log("The lobby is open."));
