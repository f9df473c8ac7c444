/** @import { Death, Event, Methods, ViewRow } from "../types/protocol.js" */
/**
 * @typedef {object} Attachment What a stream gets from the client, for one connection.
 * @property {Methods["info"]["result"]} server
 * @property {(method: string, params: object, onResult: (result: any) => void) => void} ask
 * @property {(subscription: number, onNotification: (params: any) => void) => void} listen
 */
/** @typedef {{tick: number, entered: number[], changed: number[], left: number[]}} ViewChange */
/** @template Item */
export class Stream<Item> {
    /** @type {Promise<void>} Settles when the server has first accepted or refused it. */
    started: Promise<void>;
    /** @type {Promise<void>} */
    ended: Promise<void>;
    /** For the client. @abstract @param {Attachment} _attachment */
    attach(_attachment: Attachment): void;
    /** @abstract @protected @returns {Item | undefined} */
    protected take(): Item | undefined;
    /**
     * @protected
     * @param {Attachment} attachment @param {object} params
     * @param {(params: any) => void} onNotification @param {(result: any) => void} [onResult]
     */
    protected subscribe({ ask, listen }: Attachment, params: object, onNotification: (params: any) => void, onResult?: (result: any) => void): void;
    /** Unsubscribes. Iteration ends, with `error` if there is one. @param {Error} [error] */
    close(error?: Error): void;
    /** Leaving the loop closes the stream. @returns {AsyncGenerator<Item, void>} */
    [Symbol.asyncIterator](): AsyncGenerator<Item, void>;
    #private;
}
/** @template Item @extends {Stream<Item>} */
export class QueuedStream<Item> extends Stream<Item> {
    /** How many items were lost, because the server or this stream kept them no longer. */
    missed: number;
    /** @protected @param {Item[]} items @param {number} missed */
    protected add(items: Item[], missed: number): void;
    #private;
}
/**
 * The combat log. What happens while the connection is down is lost, and not counted.
 * @extends {QueuedStream<Event>}
 */
export class EventStream extends QueuedStream<Event> {
    /** @param {object} params */
    constructor(params: object);
    #private;
}
/**
 * Each death once and in order, across lost connections and restarts of the server.
 * @extends {QueuedStream<Death>}
 */
export class DeathStream extends QueuedStream<Death> {
    /** @param {number | undefined} after */
    constructor(after: number | undefined);
    #private;
}
/**
 * A query's answer, kept up to date from deltas. Iterating it gives what has changed since the
 * last step, so a slow loop gets fewer and larger changes.
 * @extends {Stream<ViewChange>}
 */
export class LiveView extends Stream<ViewChange> {
    /** @param {object} query */
    constructor(query: object);
    /** @type {Map<number, ViewRow>} By id, in no set order. */
    rows: Map<number, ViewRow>;
    tick: number;
    #private;
}
/**
 * What a stream gets from the client, for one connection.
 */
export type Attachment = {
    server: Methods["info"]["result"];
    ask: (method: string, params: object, onResult: (result: any) => void) => void;
    listen: (subscription: number, onNotification: (params: any) => void) => void;
};
export type ViewChange = {
    tick: number;
    entered: number[];
    changed: number[];
    left: number[];
};
import type { Event } from "../types/protocol.js";
import type { Death } from "../types/protocol.js";
import type { ViewRow } from "../types/protocol.js";
import type { Methods } from "../types/protocol.js";
