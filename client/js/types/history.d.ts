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
export function keptOf(epoch: string, starts: Start[]): {
    tick: number;
    lastDeath: number;
} | undefined;
export class SeenHistory {
    /** @param {Sighting} sighting */
    see({ tick, last_death, deaths, events }: Sighting): void;
    /**
     * The server has answered the client's write `number` with a result of this tick.
     * @param {number} number @param {number} tick
     */
    seeWrite(number: number, tick: number): void;
    /**
     * Takes the answer to a greeting. Returns an error unless that world has all that was seen.
     * @param {Info} info
     */
    continueIn(info: Info): WorldChanged | undefined;
}
export type Info = Methods["info"]["result"];
/**
 * The members of a result or notification that place it in time.
 */
export type Sighting = {
    tick?: number | undefined;
    last_death?: number | undefined;
    deaths?: {
        seq?: number;
    }[] | undefined;
    events?: {
        seq?: number;
    }[] | undefined;
};
import type { Start } from "../types/protocol.js";
import { WorldChanged } from "./errors.js";
import type { Methods } from "../types/protocol.js";
