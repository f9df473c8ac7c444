/** @import { Transport } from "./client.js" */
/**
 * @typedef {object} Request
 * @property {string} text
 * @property {(result: any) => void} resolve Called before any later message is read.
 * @property {(error: Error) => void} reject
 */
/**
 * @typedef {object} LinkListener
 * @property {() => void} onOpen
 * @property {(params: any) => void} onNotification
 * @property {(error: Error) => void} onLost A refusal of the connection is the error's `cause`.
 */
/**
 * Calls `reject` unless the function that it returns is called in time.
 * @param {number} milliseconds @param {string} what @param {(error: Error) => void} reject
 * @returns {() => void}
 */
export function startTimer(milliseconds: number, what: string, reject: (error: Error) => void): () => void;
/**
 * Throws a TypeError for half of a surrogate pair. The server could not read such a request's id,
 * and so its error would end the connection.
 * @param {number} id @param {string} method @param {object} params
 */
export function requestText(id: number, method: string, params: object): string;
export class Link {
    /**
     * @param {Transport} transport
     * @param {LinkListener} listener
     */
    constructor(transport: Transport, listener: LinkListener);
    /** @param {number} id @param {Request} request */
    send(id: number, request: Request): void;
    /** @param {Error} error */
    close(error: Error): void;
}
export type Request = {
    text: string;
    /**
     * Called before any later message is read.
     */
    resolve: (result: any) => void;
    reject: (error: Error) => void;
};
export type LinkListener = {
    onOpen: () => void;
    onNotification: (params: any) => void;
    /**
     * A refusal of the connection is the error's `cause`.
     */
    onLost: (error: Error) => void;
};
import type { Transport } from "./client.js";
