/** @import { Transport } from "./client.js" */
/**
 * @typedef {object} Request
 * @property {string} text
 * @property {(result: any) => void} resolve Called before any later message is read.
 * @property {(error: Error) => void} reject
 */
/**
 * Calls `reject` unless the function that it returns is called in time.
 * @param {number} milliseconds @param {string} what @param {(error: Error) => void} reject
 * @returns {() => void}
 */
export function startTimer(milliseconds: number, what: string, reject: (error: Error) => void): () => void;
export class Link {
    /**
     * @param {Transport} transport
     * @param {{onOpen(): void, onNotification(params: any): void, onLost(error: Error): void}} listener
     */
    constructor(transport: Transport, listener: {
        onOpen(): void;
        onNotification(params: any): void;
        onLost(error: Error): void;
    });
    /** @param {number} id @param {Request} request */
    send(id: number, request: Request): void;
    /** @param {Error} error */
    close(error: Error): void;
    #private;
}
export type Request = {
    text: string;
    /**
     * Called before any later message is read.
     */
    resolve: (result: any) => void;
    reject: (error: Error) => void;
};
import type { Transport } from "./client.js";
