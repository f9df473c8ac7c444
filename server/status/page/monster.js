// The selected monster: its fields, effects and credit.
import { sourceName } from "./combat_log.js";
import { byId, element, healthBar, isolated, refill, setText, tableRow, whole } from "./draw.js";

/**
 * @typedef {object} Details
 * @property {number} id
 * @property {number} tick
 * @property {Monster} [monster]
 * @property {ActiveEffect[]} effects
 * @property {Death} [death]
 */

/** @param {Record<string, number>} resist */
const resistText = (resist) =>
  Object.entries(resist)
    .map(([type, percent]) => `${type} ${percent}%`)
    .join(", ");

/** @param {NonNullable<Monster["go"]>} go */
function orderText({ to, path, at = 0, loop, direction, chase, stop_distance }) {
  if (to)
    return `to ${to[0].join(", ")}${to.length > 1 ? `, and ${whole(to.length - 1)} more` : ""}`;
  if (path) return `${loop ? "round" : "along"} ${path}, at ${whole(at)}`;
  if (direction) return `in the direction ${direction.join(", ")}`;
  const quarry =
    typeof chase === "number" ? `#${chase}` : `the nearest of ${JSON.stringify(chase)}`;
  return `chases ${quarry}${stop_distance ? ` to within ${stop_distance}` : ""}`;
}

/** @param {Monster} monster */
function fieldList(monster) {
  const { team, pos, flags, granted, shield, floor, resist, score, home, respawn } = monster;
  const { armor, speed, go, data } = monster;
  const fields = {
    Shield: shield && whole(shield),
    Floor: floor && whole(floor),
    Team: String(team),
    Position: pos.join(", "),
    Home: home?.join(", "),
    Flags: flags.join(" | "),
    Granted: granted?.join(" | "),
    Resists: resist && resistText(resist),
    Score: score,
    Armour: armor && whole(armor),
    Speed: speed && `${speed} a tick`,
    Order: go && orderText(go),
    Data: data && JSON.stringify(data),
    Respawn: respawn && `after ${whole(respawn)} ticks`,
  };
  const items = Object.entries(fields)
    .filter(([, value]) => value)
    .map(([name, value]) =>
      element("div", "", element("dt", "", name), element("dd", "", String(value))),
    );
  return element("dl", "fields", ...items);
}

/** @param {ActiveEffect} effect @param {number} tick */
function effectRow(effect, tick) {
  const {
    name,
    source,
    damage,
    heal,
    every,
    times,
    absorb,
    resist,
    flags,
    type,
    of,
    ends,
    stacks,
  } = effect;
  const size = (/** @type {number} */ amount) => (of ? `${amount / 100}% of ${of}` : whole(amount));
  const parts = [
    damage !== undefined && `deals ${size(damage)} every ${whole(every)} ticks`,
    heal !== undefined && `heals ${size(heal)} every ${whole(every)} ticks`,
    effect.on_pulse && `calls ${effect.on_pulse} every ${whole(every)} ticks`,
    absorb && `absorbs ${whole(absorb)}`,
    type,
    resist && `resists ${resistText(resist)}`,
    flags && `grants ${flags.join(" | ")}`,
    effect.armor && `${whole(effect.armor)} armour`,
    effect.speed_percent && `${effect.speed_percent}% speed`,
    effect.permanent && "permanent",
    times && `${whole(times)} pulses left`,
    ends && `${whole(ends - tick)} ticks left`,
  ];
  const title = element("span", "", isolated(name), stacks ? ` ×${stacks}` : "");
  return tableRow(
    title,
    element("small", "", parts.filter(Boolean).join(", ")),
    sourceName(source),
  );
}

/** @param {Monster["credit"]} credit */
function creditRows(credit = []) {
  const total = credit.reduce((sum, [, hp]) => sum + hp, 0);
  return [...credit]
    .sort((a, b) => b[1] - a[1])
    .map(([source, hp]) =>
      tableRow(sourceName(source), `${((100 * hp) / total).toFixed(1)}%`, `${whole(hp)} HP`),
    );
}

/** @param {Details} details @param {object} subject */
export function drawDetails({ id, tick, monster, effects, death }, subject) {
  setText("monster-title", `#${id} ${monster?.kind ?? death?.kind ?? ""}`);
  let state = monster ? "Dead, and waiting to respawn." : "No monster has this id now.";
  if (death)
    state += ` It last died in tick ${whole(death.tick)}. The last hit came from ${sourceName(death.source)}.`;
  if (monster?.hp) state = `${whole(monster.hp)} of ${whole(monster.max_hp)} HP`;
  const parts = monster ? [healthBar(monster), fieldList(monster)] : [];
  refill(byId("monster-state"), [element("p", "", state), ...parts], subject);
  const effectRows = effects.map((effect) => effectRow(effect, tick));
  refill(byId("effects"), effectRows, subject, "None.");
  const noCredit = monster?.ledger ? "Nobody has any yet." : "None is kept.";
  refill(byId("credit"), creditRows(death?.credit ?? monster?.credit), subject, noCredit);
}
