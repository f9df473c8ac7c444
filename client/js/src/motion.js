// Where a walker is, between the ticks that the server tells of.
/** @import { Motion } from "../types/protocol.js" */

/**
 * At a whole tick, this is the server's `pos` to the last bit.
 * @param {Motion} motion @param {number} tick
 * @returns {[number, number, number]}
 */
export function positionAt([x, y, z, vx, vy, vz, since], tick) {
  // The server prints each 32-bit float as briefly as it can, which is not the same as a double.
  const { fround } = Math;
  const along = (/** @type {number} */ start, /** @type {number} */ speed) =>
    fround(fround(start) + fround(speed) * (tick - since));
  return [along(x, vx), along(y, vy), along(z, vz)];
}

/**
 * Guesses the server's tick, with its fraction. A message can be late but never early, so the guess
 * jumps forward and only eases back.
 */
export class TickClock {
  #rate;
  #tick;
  #time = performance.now();

  /** With a rate of 0, it stays at the last tick that it has seen. @param {number} tickRate */
  constructor(tickRate, tick = 0) {
    this.#tick = tick;
    this.#rate = tickRate;
  }

  /** @param {number} tick One that the server has just told of. */
  see(tick) {
    const longestJitterSeconds = 0.25;
    const lead = this.now() - tick;
    const isJitter = lead > 0 && lead < this.#rate * longestJitterSeconds;
    this.#tick = tick + (isJitter ? 0.95 * lead : 0);
    this.#time = performance.now();
  }

  now() {
    return this.#tick + (this.#rate * (performance.now() - this.#time)) / 1_000;
  }
}
