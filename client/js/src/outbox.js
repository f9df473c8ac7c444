// The calls that have not settled, oldest first, kept so that they can be sent again.
//
// The server keeps the results of a writer's newest writes only. So a write waits here, with all
// that follows it, while it would push out the result of one that has no answer yet.
/** @import { Request } from "./link.js" */

/**
 * @typedef {object} Progress
 * @property {number} id
 * @property {boolean} isWrite
 * @property {boolean} [isSettled]
 * @property {number} [firstSent] The time, as from Date.now().
 * @property {boolean} [wasResent]
 */
/** @typedef {Request & Progress} Call */

const resultsKept = 1_024;

export class Outbox {
  /** @type {{call: Call, writesBefore: number}[]} Settled calls stay until they are the oldest. */
  #entries = [];
  #oldest = 0;
  #nextToSend = 0;
  #writes = 0;

  /** @param {Call} call */
  add(call) {
    this.#entries.push({ call, writesBefore: this.#writes });
    if (call.isWrite) this.#writes++;
  }

  /** The next call that may be sent, which then counts as sent. */
  sendNext() {
    while (this.#entries[this.#nextToSend]?.call.isSettled) this.#nextToSend++;
    if (this.#nextToSend === this.#entries.length) return undefined;
    const { call, writesBefore } = this.#entries[this.#nextToSend];
    const writesAhead = writesBefore - this.#entries[this.#oldest].writesBefore;
    if (call.isWrite && writesAhead >= resultsKept) return undefined;
    this.#nextToSend++;
    call.wasResent = call.firstSent !== undefined;
    call.firstSent ??= Date.now();
    return call;
  }

  /** @param {Call} call */
  settle(call) {
    call.isSettled = true;
    while (this.#entries[this.#oldest]?.call.isSettled) this.#oldest++;
    this.#nextToSend = Math.max(this.#nextToSend, this.#oldest);
    if (2 * this.#oldest < this.#entries.length) return;
    this.#entries = this.#entries.slice(this.#oldest);
    this.#nextToSend -= this.#oldest;
    this.#oldest = 0;
  }

  /** For a new connection, on which nothing has been sent. */
  rewind() {
    this.#nextToSend = this.#oldest;
  }

  unsettled() {
    return this.#entries.map(({ call }) => call).filter((call) => !call.isSettled);
  }
}
