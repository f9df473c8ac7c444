/** @import { Transport } from "./client.js" */
/**
 * @typedef {object} SocketLike What a browser's WebSocket, Node's and that of `ws` all have.
 * @property {(text: string) => void} send
 * @property {() => void} close
 * @property {((event: any) => void) | null} onopen
 * @property {((event: any) => void) | null} onmessage
 * @property {((event: any) => void) | null} onerror
 * @property {((event: any) => void) | null} onclose
 */
/** @typedef {new (url: string) => SocketLike} WebSocketClass */
/**
 * @param {string} url
 * @param {WebSocketClass | undefined} Socket
 * @returns {Transport}
 */
export function webSocketTransport(url: string, Socket?: WebSocketClass | undefined): Transport;
/**
 * What a browser's WebSocket, Node's and that of `ws` all have.
 */
export type SocketLike = {
    send: (text: string) => void;
    close: () => void;
    onopen: ((event: any) => void) | null;
    onmessage: ((event: any) => void) | null;
    onerror: ((event: any) => void) | null;
    onclose: ((event: any) => void) | null;
};
export type WebSocketClass = new (url: string) => SocketLike;
import type { Transport } from "./client.js";
