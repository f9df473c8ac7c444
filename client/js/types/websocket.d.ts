/** @import { Transport } from "./client.js" */
/**
 * @param {string} url
 * @param {typeof WebSocket | undefined} Socket
 * @returns {Transport}
 */
export function webSocketTransport(url: string, Socket?: typeof WebSocket | undefined): Transport;
import type { Transport } from "./client.js";
