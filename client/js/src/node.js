// The package's entry for Node.
import { connect as connectWebSocket } from "./browser.js";
import { Client } from "./client.js";
import { Fleet } from "./fleet.js";
import { tcpTransport } from "./tcp.js";

export * from "./browser.js";

/**
 * Resolves once the server has answered, and has accepted the token.
 * @param {string} [address] HOST:PORT, or a `ws://` or `wss://` URL.
 * @param {import("./client.js").Options} [options]
 */
export async function connect(address = "", options = {}) {
  if (/^wss?:\/\//i.test(address)) return connectWebSocket(address, options);
  return Client.open(tcpTransport(address), options);
}

/**
 * For worlds that are spread over several servers.
 * @param {string[]} addresses
 * @param {import("./client.js").Options} [options]
 */
export const fleet = (addresses, options = {}) => new Fleet(connect, addresses, options);
