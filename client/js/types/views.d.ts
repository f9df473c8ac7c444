/**
 * A query's answer, kept up to date from deltas. Iterating it gives what has changed since the
 * last step, so a slow loop gets fewer and larger changes.
 * @extends {Stream<ViewChange>}
 */
export class LiveView extends Stream<ViewChange> {
    /** @param {{kinds?: string[]}} query */
    constructor(query: {
        kinds?: string[];
    });
    /** @type {Map<number, ViewRow>} By id, in no set order. */
    rows: Map<number, ViewRow>;
    tick: number;
    /** With `kinds`, at most how many events were lost. Each reconnect counts as 1. */
    missed: number;
    /** A guess at the server's tick at this moment. On a manual clock, the last that it has told. */
    now(): number;
    /**
     * Where a row's monster is, from its `motion`, or else its `pos`.
     * @param {number} id
     * @param {number} [tick] It may have a fraction. By default it is this moment.
     */
    position(id: number, tick?: number): import("../types/protocol.js").Position | undefined;
}
/**
 * Some members of the world's data. Iterating it gives their values at first, and then the newest
 * whenever any has changed.
 * @extends {Stream<Data>}
 */
export class LiveData extends Stream<Data> {
    /** @param {string[]} names */
    constructor(names: string[]);
    /** @type {Data} Those that are set. */
    values: Data;
}
export type ViewChange = {
    tick: number;
    entered: number[];
    changed: number[];
    left: number[];
    /**
     * With `kinds`.
     */
    events?: Event[] | undefined;
};
import { Stream } from "./streams.js";
import type { ViewRow } from "../types/protocol.js";
import type { Data } from "../types/protocol.js";
import type { Event } from "../types/protocol.js";
