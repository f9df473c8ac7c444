// Gets a ticket from the lobby, and then talks only to lasthit. The address names the match. With
// ?offline, the same match runs inside the page.
import { connect, open, RpcError } from "../../../client/js/src/browser.js";
import { element, play } from "./controls.js";
import { Match } from "./match.js";

const address = new URLSearchParams(location.search);

/** @param {string} path */
async function askLobby(path) {
  const reply = await fetch(path, { method: "POST" });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/** @param {{url: string, token: string, rules: import("./match.js").Rules, hero?: number}} ticket */
async function enter({ url, token, rules, hero }) {
  return Match.open(await connect(url, { token, reconnectFor: 60_000 }), rules, hero);
}

/** A reload keeps the seat, unless it has gone to another player. @param {string} name */
async function join(name) {
  const kept = sessionStorage.getItem(name);
  try {
    if (kept) return await enter(JSON.parse(kept));
  } catch (error) {
    if (!(error instanceof RpcError)) throw error;
  }
  const ticket = await askLobby(`/join/${name}`);
  if (ticket.hero) sessionStorage.setItem(name, JSON.stringify(ticket));
  return enter(ticket);
}

async function playOnline() {
  const replayed = address.get("replay");
  const name = replayed ?? address.get("match") ?? (await askLobby("/new"));
  if (!replayed) history.replaceState(null, "", `?match=${name}`);
  element("again").setAttribute("href", `?replay=${encodeURIComponent(name)}`);
  if (replayed) element("invite").textContent = "This is a replay.";
  return replayed ? enter(await askLobby(`/replay/${name}`)) : join(name);
}

async function playOffline() {
  element("invite").textContent = "This match runs inside the page.";
  element("again").hidden = true;
  element("anew").setAttribute("href", "?offline");
  const hero = 1;
  const client = await open({ player: hero, tickRate: 20 });
  await client.call("script.set", { source: await (await fetch("../horde.lua")).text() });
  await client.call("call", { name: "begin" });
  const { value: rules } = await client.call("call", { name: "rules" });
  return Match.open(client, /** @type {import("./match.js").Rules} */ (rules), hero);
}

try {
  const match = await (address.has("offline") ? playOffline() : playOnline());
  play(match);
  await match.keepSeat();
} catch (error) {
  element("why").textContent = error instanceof Error ? error.message : String(error);
  element("lost").hidden = false;
}
