export class Client {
    /** The first connection is tried once. @param {Transport} transport @param {Options} options */
    static open(transport: Transport, options: Options): Promise<Client>;
    /** Use `connect` instead. @param {Transport} transport @param {Options} options */
    constructor(transport: Transport, options: Options);
    /**
     * Sends the request without waiting for earlier answers, unless 1,024 writes have none yet.
     * @template {keyof Methods} Name
     * @param {Name} method
     * @param {Methods[Name]["params"]} [params]
     * @param {{timeout?: number}} [options]
     * @returns {Promise<Methods[Name]["result"]>}
     */
    call<Name extends keyof Methods>(method: Name, params?: Methods[Name]["params"], { timeout }?: {
        timeout?: number;
    }): Promise<Methods[Name]["result"]>;
    /** @param {Omit<SubscribeParams, "deaths" | "after" | "events" | "ids" | "delta" | "data">} [query] */
    view(query?: Omit<SubscribeParams, "deaths" | "after" | "events" | "ids" | "delta" | "data">): Promise<LiveView>;
    /** @param {string[]} names Members of the world's data. */
    data(names: string[]): Promise<LiveData>;
    /** @param {Pick<SubscribeParams, "ids" | "kinds">} [params] */
    events(params?: Pick<SubscribeParams, "ids" | "kinds">): Promise<EventStream>;
    /**
     * @param {{after?: number, cursor?: DeathCursor}} [start] By default it starts after the newest.
     * With another stream's cursor, it goes on from there, or from where the history has since forked.
     */
    deaths(start?: {
        after?: number;
        cursor?: DeathCursor;
    }): Promise<DeathStream>;
    /** Unanswered calls are rejected, and streams end. */
    close(): void;
}
export type Options = {
    token?: string | undefined;
    /**
     * The one that it is in. By default the default one, or a ticket's.
     */
    world?: string | undefined;
    /**
     * Milliseconds to wait for each answer; 10,000 by default.
     */
    timeout?: number | undefined;
    /**
     * Milliseconds of outage to ride out; 5,000 by default.
     */
    reconnectFor?: number | undefined;
    /**
     * The name in `once`, which no other running client may have.
     */
    writer?: string | undefined;
    /**
     * For a Node that has none of its own.
     */
    WebSocket?: WebSocketClass | undefined;
};
/**
 * Opens a new connection.
 */
export type Dial = (listener: {
    onOpen(): void;
    onMessage(text: string): void;
    onClose(cause: string): void;
}) => {
    send(text: string): void;
    close(): void;
};
/**
 * A local one is never lost, and moves the
 * clock by itself.
 */
export type Transport = Dial & {
    local?: {
        tickRate: number;
    };
};
export type SubscribeParams = Methods["subscribe"]["params"];
import type { Methods } from "../types/protocol.js";
import { LiveView } from "./views.js";
import { LiveData } from "./views.js";
import { EventStream } from "./streams.js";
import type { DeathCursor } from "./streams.js";
import { DeathStream } from "./streams.js";
import type { WebSocketClass } from "./websocket.js";
