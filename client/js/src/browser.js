// The package's entry for browsers.
/// <reference lib="es2022" preserve="true" />
import { Client } from "./client.js";
import { Fleet } from "./fleet.js";
import { webSocketTransport } from "./websocket.js";

export { Client } from "./client.js";
export { ConnectionError, ResultLost, RpcError, TimeoutError, WorldChanged } from "./errors.js";
export { positionAt } from "./motion.js";
export { DeathStream, EventStream } from "./streams.js";
export { LiveData, LiveView } from "./views.js";

/**
 * Resolves once the server has answered, and has accepted the token.
 * @param {string} url Such as `ws://127.0.0.1:7411/rpc`.
 * @param {import("./client.js").Options} [options]
 */
export async function connect(url, options = {}) {
  return Client.open(webSocketTransport(url, options.WebSocket), options);
}

/**
 * For worlds that are spread over several servers.
 * @param {string[]} urls
 * @param {import("./client.js").Options} [options]
 */
export const fleet = (urls, options = {}) => new Fleet(connect, urls, options);
