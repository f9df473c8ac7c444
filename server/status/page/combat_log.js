// One monster's combat log, and the damage that it has taken, added up by cause.
import { byId, element, isolated, refill, setText, tableRow, whole } from "./draw.js";
/** @import { EventStream } from "../../../client/js/src/streams.js" */

const linesKept = 60;
const causesKept = 10_000;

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

export class CombatLog {
  /** @type {CombatEvent[]} */
  #lines = [];
  /** @type {Map<string, {source: string, cause: string, hp: number}>} */
  #causes = new Map();
  #events;

  /** @param {EventStream} events */
  constructor(events) {
    this.#events = events;
    // If the connection is lost, the page's next request finds out.
    this.#read().catch(() => {});
  }

  async #read() {
    for await (const entry of this.#events) {
      if (entry.id === undefined) continue; // It is about the whole world.
      if (this.#lines.push(entry) > linesKept) this.#lines.shift();
      if (entry.event !== "damage") continue;
      const [source, cause] = [sourceName(entry.source), causeOf(entry)];
      const total = this.#causes.get(source + cause) ?? { source, cause, hp: 0 };
      total.hp += entry.amount ?? 0;
      if (this.#causes.size < causesKept) this.#causes.set(source + cause, total);
    }
  }

  close() {
    this.#events.close();
  }

  draw() {
    const causes = [...this.#causes.values()].sort((a, b) => b.hp - a.hp).slice(0, 5);
    refill(
      byId("causes"),
      causes.map(({ source, cause, hp }) => tableRow(source, isolated(cause), `${whole(hp)} HP`)),
    );
    refill(byId("log"), this.#lines.map(logRow).reverse());
    const { missed } = this.#events;
    setText("log-note", missed ? `${whole(missed)} events were missed` : "newest first");
  }
}
