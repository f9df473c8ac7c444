// Where walkers are drawn between two polls: on along their legs. When a poll shows that one has
// turned, it is eased over to its new leg, and does not jump.
import { positionAt, TickClock } from "../../../client/js/src/motion.js";

const easeMilliseconds = 250;
/** If the polls stop, so do the walkers. */
const longestGuessSeconds = 1;

export class Walkers {
  #clock;
  #tick = 0;
  #polledAt = 0;
  /** @type {Map<number, {dot: Dot, error: number[]}>} */
  #byId = new Map();

  /** @param {number} tickRate With 0, every dot stays where its poll found it. */
  constructor(tickRate) {
    this.rate = tickRate;
    this.#clock = new TickClock(tickRate);
  }

  get areMoving() {
    return this.#byId.size > 0 && performance.now() - this.#polledAt < 1_000 * longestGuessSeconds;
  }

  /** @param {Dot[]} dots @param {number} tick */
  take(dots, tick) {
    if (this.rate === 0 || tick === this.#tick) return;
    const drawn = new Map(
      [...this.#byId].map(([id, { dot }]) => [id, { dot, pos: this.placeOf(dot) }]),
    );
    this.#clock.see((this.#tick = tick));
    this.#polledAt = performance.now();
    this.#byId.clear();
    for (const dot of dots) {
      const before = drawn.get(dot.id);
      if (!dot.motion && !before?.dot.motion) continue;
      const error = this.#guess(dot).map((value = 0, axis) => (before?.pos[axis] ?? value) - value);
      this.#byId.set(dot.id, { dot, error });
    }
  }

  /** @param {Dot} dot @returns {Dot["pos"]} */
  placeOf({ id, pos }) {
    const walker = this.#byId.get(id);
    if (!walker) return pos;
    const share = Math.max(1 - (performance.now() - this.#polledAt) / easeMilliseconds, 0);
    const [x, y, z] = this.#guess(walker.dot).map(
      (value = 0, axis) => value + share * walker.error[axis],
    );
    return [x, y, z];
  }

  /** @param {Dot} dot */
  #guess({ pos, motion }) {
    const tick = Math.min(this.#clock.now(), this.#tick + this.rate * longestGuessSeconds);
    return motion ? positionAt(motion, tick) : pos;
  }
}
