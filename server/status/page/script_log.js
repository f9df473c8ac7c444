// What the world's script has printed, and which of its hooks have failed.
import { byId, element, isolated, refill, setText, tableRow, whole } from "./draw.js";
/** @import { EventStream } from "../../../client/js/src/streams.js" */

const scriptLinesKept = 100;

/** @param {CombatEvent} entry */
function scriptRow({ event, tick, text = "", function: name = "", message = "" }) {
  const parts =
    event === "print" ? [isolated(text)] : [isolated(name), " failed: ", isolated(message)];
  return tableRow(whole(tick), element("span", event, ...parts), "");
}

export class ScriptLog {
  /** @type {CombatEvent[]} */
  #lines = [];
  #failures = 0;

  /** @param {EventStream} events */
  constructor(events) {
    // If the connection is lost, the page's next request finds out.
    this.#read(events).catch(() => {});
  }

  /** @param {EventStream} events */
  async #read(events) {
    for await (const entry of events) {
      if (this.#lines.push(entry) > scriptLinesKept) this.#lines.shift();
      if (entry.event === "script_error") this.#failures++;
    }
  }

  draw() {
    byId("script").hidden = this.#lines.length === 0;
    refill(byId("script-log"), this.#lines.map(scriptRow).reverse());
    setText("script-note", `newest first; failures seen: ${whole(this.#failures)}`);
  }
}
