/** @import { Death, Event, Methods, Start } from "../types/protocol.js" */
/**
 * @typedef {object} Attachment What a stream gets from the client, for one connection.
 * @property {Methods["info"]["result"]} server
 * @property {(method: string, params: object, onResult: (result: any) => void) => void} ask
 * @property {(subscription: number, onNotification: (params: any) => void) => void} listen
 */
/** @typedef {{starts: Start[], after: number}} DeathCursor A place among one world's deaths. */
/** @template Item */
export class Stream<Item> {
    /** @type {Promise<void>} Settles when the server has first accepted or refused it. */
    started: Promise<void>;
    /** @type {Promise<void>} */
    ended: Promise<void>;
    /** For the client. @abstract @param {Attachment} _attachment */
    attach(_attachment: Attachment): void;
    /** For the client, when the tick rate has changed. @param {number} _tick @param {number} _rate */
    setClock(_tick: number, _rate: number): void;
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
}
/** @template Item @extends {Stream<Item>} */
export class QueuedStream<Item> extends Stream<Item> {
    /** How many items were lost, because the server or this stream kept them no longer. */
    missed: number;
    /** @protected @param {Item[]} items @param {number} missed */
    protected add(items: Item[], missed: number): void;
}
/**
 * The combat log. The server keeps no events for a reader that is away, so each reconnect counts
 * as 1 in `missed`.
 * @extends {QueuedStream<Event>}
 */
export class EventStream extends QueuedStream<Event> {
    /** @param {object} params */
    constructor(params: object);
}
/**
 * Each death once and in order, across lost connections and restarts of the server.
 * @extends {QueuedStream<Death>}
 */
export class DeathStream extends QueuedStream<Death> {
    /** @param {{after?: number, cursor?: DeathCursor}} start */
    constructor({ after, cursor }: {
        after?: number;
        cursor?: DeathCursor;
    });
    /** Whether it began at a fork: its cursor had passed deaths that this world does not have. */
    forked: boolean;
    /**
     * Stands behind the last death that the loop has been given. It can be stored as JSON.
     * @returns {DeathCursor}
     */
    get cursor(): DeathCursor;
}
/**
 * What a stream gets from the client, for one connection.
 */
export type Attachment = {
    server: Methods["info"]["result"];
    ask: (method: string, params: object, onResult: (result: any) => void) => void;
    listen: (subscription: number, onNotification: (params: any) => void) => void;
};
/**
 * A place among one world's deaths.
 */
export type DeathCursor = {
    starts: Start[];
    after: number;
};
import type { Event } from "../types/protocol.js";
import type { Death } from "../types/protocol.js";
import type { Methods } from "../types/protocol.js";
import type { Start } from "../types/protocol.js";
