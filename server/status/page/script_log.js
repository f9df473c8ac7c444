// What the world's script has printed, and which of its hooks have failed.
import { byId, element, isolated, refill, setText, tableRow, whole } from "./draw.js";
import { EventLog } from "./event_log.js";

/** @param {CombatEvent} entry */
function scriptRow({ event, tick, text = "", function: name = "", message = "" }) {
  const parts =
    event === "print" ? [isolated(text)] : [isolated(name), " failed: ", isolated(message)];
  return tableRow(whole(tick), element("span", event, ...parts), "");
}

export class ScriptLog extends EventLog {
  #hasLines = false;
  #failures = 0;

  constructor() {
    super({ kinds: ["print", "script_error"] }, 100);
  }

  /** @protected @param {CombatEvent} entry */
  see({ event }) {
    if (event === "script_error") this.#failures++;
    this.#hasLines = true;
    return true;
  }

  draw() {
    byId("script").hidden = !this.#hasLines;
    refill(byId("script-log"), this.rows(scriptRow), this);
    setText("script-note", `newest first; failures seen: ${whole(this.#failures)}`);
  }
}
