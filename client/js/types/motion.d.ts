/** @import { Motion } from "../types/protocol.js" */
/**
 * At a whole tick, this is the server's `pos` to the last bit.
 * @param {Motion} motion @param {number} tick
 * @returns {[number, number, number]}
 */
export function positionAt([x, y, z, vx, vy, vz, since]: Motion, tick: number): [number, number, number];
/**
 * Guesses the server's tick, with its fraction. A message can be late but never early, so the guess
 * jumps forward and only eases back.
 */
export class TickClock {
    /** With a rate of 0, it stays at the last tick that it has seen. @param {number} tickRate */
    constructor(tickRate: number, tick?: number);
    /** @param {number} tick One that the server has just told of. */
    see(tick: number): void;
    now(): number;
}
import type { Motion } from "../types/protocol.js";
