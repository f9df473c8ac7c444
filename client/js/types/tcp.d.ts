/** @import { Transport } from "./client.js" */
/**
 * @param {string} address HOST:PORT. Either half may be left out.
 * @returns {Transport}
 */
export function tcpTransport(address: string): Transport;
import type { Transport } from "./client.js";
