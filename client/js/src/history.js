// What a client has seen of a world, to hold against the world that it finds on reconnecting.
import { WorldChanged } from "./errors.js";
/** @import { Methods, Start } from "../types/protocol.js" */

/** @typedef {Methods["info"]["result"]} Info */
/**
 * @typedef {object} Sighting The members of a result or notification that place it in time.
 * @property {number} [tick]
 * @property {number} [last_death]
 * @property {{seq?: number}[]} [deaths]
 * @property {{seq?: number}[]} [events]
 */

/**
 * How far the world with these starts has kept `epoch`: without bound if that is its current one,
 * and not at all if it never had it.
 * @param {string} epoch @param {Start[]} starts
 */
export function keptOf(epoch, starts) {
  const index = starts.findIndex((start) => start.epoch === epoch);
  if (index < 0) return undefined;
  const later = starts.slice(index + 1);
  return {
    tick: Math.min(...later.map((start) => start.tick)),
    lastDeath: Math.min(...later.map((start) => start.last_death)),
  };
}

export class SeenHistory {
  /** @type {string | undefined} */
  #epoch;
  #tick = 0;
  #lastDeath = 0;
  #lastWrite = { number: 0, tick: 0 };

  /** @param {Sighting} sighting */
  see({ tick = 0, last_death = 0, deaths, events }) {
    this.#tick = Math.max(this.#tick, tick);
    this.#lastDeath = Math.max(this.#lastDeath, last_death);
    for (const { seq = 0 } of deaths ?? events ?? []) {
      this.#lastDeath = Math.max(this.#lastDeath, seq);
    }
  }

  /**
   * The server has answered the client's write `number` with a result of this tick.
   * @param {number} number @param {number} tick
   */
  seeWrite(number, tick) {
    this.#lastWrite = { number, tick };
  }

  /**
   * Takes the answer to a greeting. Returns an error unless that world has all that was seen.
   * @param {Info} info
   */
  continueIn(info) {
    const loss = this.#lossIn(info);
    if (loss) return new WorldChanged(`the world has changed: the server restarted ${loss}`);
    this.#epoch = info.epoch;
    this.see(info);
    return undefined;
  }

  /** @param {Info} info */
  #lossIn({ epoch, starts, last_write = Infinity }) {
    if (this.#epoch === undefined || this.#epoch === epoch) return undefined;
    const kept = keptOf(this.#epoch, starts);
    if (!kept) return "with another world, or with an older copy of this one";
    if (kept.tick < this.#tick) return `without the ticks after ${kept.tick}`;
    if (kept.lastDeath < this.#lastDeath) return `without the deaths after ${kept.lastDeath}`;
    // A later tick proves that the write was kept, even if the server has forgotten an idle writer.
    if (kept.tick <= this.#lastWrite.tick && last_write < this.#lastWrite.number) {
      return "without writes that it had acknowledged";
    }
    return undefined;
  }
}
