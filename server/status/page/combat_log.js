// One monster's combat log, and the damage that it has taken, added up by cause.
import { byId, element, isolated, refill, setText, tableRow, whole } from "./draw.js";
import { EventLog } from "./event_log.js";

const causesKept = 20;
const sourcesCounted = 1_000;

/** @param {number | null | undefined} source */
export const sourceName = (source) => (typeof source === "number" ? `#${source}` : "no source");

/** @param {CombatEvent} event */
const causeOf = ({ effect, type }) =>
  [effect ?? "hit", type && `(${type})`].filter(Boolean).join(" ");

/** @param {CombatEvent} entry */
function logRow(entry) {
  const { event, tick, source, amount = 0, absorbed, hp = 0, effect = "" } = entry;
  const from = `from ${sourceName(source)}`;
  const loss = [amount && `−${whole(amount)}`, absorbed && `${whole(absorbed)} absorbed`];
  const text = {
    damage: [`${loss.filter(Boolean).join(", ")} `, isolated(causeOf(entry)), ` ${from}`],
    heal: [`+${whole(amount)} `, isolated(effect || "heal"), ` ${from}`],
    expire: [isolated(effect), " ended"],
    floor: ["reached its floor"],
    death: ["died"],
    return: ["respawned"],
    reset: ["was reset"],
    arrive: [`arrived at ${entry.pos?.join(", ")}`],
    emit: [isolated(`${entry.name} ${JSON.stringify(entry.data) ?? ""}`)],
    print: [],
    script_error: [],
  }[event];
  return tableRow(
    whole(tick),
    element("span", event, ...text),
    entry.hp === undefined ? "" : `${whole(hp)} HP`,
  );
}

/** @param {Set<string>} sources */
function sourcesText(sources) {
  if (sources.size === 1) return [...sources][0];
  return `${whole(sources.size)}${sources.size < sourcesCounted ? "" : " or more"} sources`;
}

export class CombatLog extends EventLog {
  /** @type {Map<string, {sources: Set<string>, hp: number}>} In its present or last life. */
  #causes = new Map();
  #newestDeath = 0;
  /** The last sign of life: its tick, and the newest death before it. */
  #alive = { tick: 0, afterDeath: 0 };

  /** @param {number} id */
  constructor(id) {
    super({ ids: [id] }, 60);
  }

  /** @param {Death} death */
  hasLivedAfter({ seq, tick }) {
    return seq <= this.#alive.afterDeath || tick < this.#alive.tick;
  }

  /** @protected @param {CombatEvent} entry */
  see(entry) {
    const { event, tick, seq = 0 } = entry;
    if (event === "death") this.#newestDeath = seq;
    if (["damage", "heal", "return", "arrive", "reset"].includes(event)) {
      if (this.#alive.afterDeath < this.#newestDeath) this.#causes.clear();
      this.#alive = { tick, afterDeath: this.#newestDeath };
    }
    if (event === "damage") this.#count(entry);
    return entry.id !== undefined; // Otherwise it is about the whole world.
  }

  /** @param {Info} info @param {object} subject */
  draw({ tick_rate }, subject) {
    const causes = [...this.#causes].sort(([, a], [, b]) => b.hp - a.hp);
    const rows = causes.map(([cause, { sources, hp }]) =>
      tableRow(sourcesText(sources), isolated(cause), `${whole(hp)} HP`),
    );
    const total = causes.reduce((sum, [, { hp }]) => sum + hp, 0);
    const totalName = element("b", "", this.hasGap ? "At least" : "Total");
    if (rows.length > 0) rows.push(tableRow("", totalName, `${whole(total)} HP`));
    refill(byId("causes"), rows, subject, "None has been seen.");
    refill(byId("log"), this.rows(logRow), subject, "Nothing has been seen.");
    setText("log-note", tick_rate ? "newest first" : "new entries come with the next step");
  }

  /** @param {CombatEvent} hit */
  #count(hit) {
    const hasRoom = this.#causes.size < causesKept || this.#causes.has(causeOf(hit));
    const cause = hasRoom ? causeOf(hit) : "all other causes";
    const total = this.#causes.get(cause) ?? { sources: new Set(), hp: 0 };
    total.hp += hit.amount ?? 0;
    if (total.sources.size < sourcesCounted) total.sources.add(sourceName(hit.source));
    this.#causes.set(cause, total);
  }
}
