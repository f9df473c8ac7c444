// The newest events of a subscription, across connections, with a mark wherever some may be missing.
import { element, tableRow } from "./draw.js";
/** @import { Client } from "../../../client/js/src/client.js" */
/** @import { EventStream } from "../../../client/js/src/streams.js" */

export class EventLog {
  hasGap = false;
  /** @type {(CombatEvent | "gap")[]} */
  #lines = [];
  #wanted;
  #linesKept;
  /** @type {Client | undefined} */
  #client;
  /** @type {EventStream | undefined} */
  #stream;

  /** @param {Parameters<Client["events"]>[0]} wanted @param {number} linesKept */
  constructor(wanted, linesKept) {
    this.#wanted = wanted;
    this.#linesKept = linesKept;
  }

  /** Subscribes, unless it has done so with this client. @param {Client} client */
  async follow(client) {
    if (client === this.#client) return;
    if (this.#stream) this.#add("gap");
    this.#stream = await client.events(this.#wanted);
    this.#client = client;
    // If the connection is lost, the page's next request finds out.
    this.#read(this.#stream).catch(() => {});
  }

  close() {
    this.#stream?.close();
  }

  /** Returns whether the event gets a line. @protected @param {CombatEvent} _entry */
  see(_entry) {
    return true;
  }

  /** Newest first. @protected @param {(entry: CombatEvent) => HTMLElement} rowOf */
  rows(rowOf) {
    const gapRow = () => tableRow("", element("em", "gap", "Events may be missing here."), "");
    return this.#lines.map((line) => (line === "gap" ? gapRow() : rowOf(line))).reverse();
  }

  /** @param {EventStream} stream */
  async #read(stream) {
    let missed = 0;
    for await (const entry of stream) {
      if (stream.missed > missed) this.#add("gap");
      missed = stream.missed;
      if (this.see(entry)) this.#add(entry);
    }
  }

  /** @param {CombatEvent | "gap"} line */
  #add(line) {
    this.hasGap ||= line === "gap";
    if (line === "gap" && this.#lines.at(-1) === line) return;
    if (this.#lines.push(line) > this.#linesKept) this.#lines.shift();
  }
}
