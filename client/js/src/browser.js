// The package's entry for browsers.
/// <reference lib="es2022" preserve="true" />
import { Client } from "./client.js";
import { Fleet } from "./fleet.js";
import { localTransport } from "./local.js";
import { WasmWorld } from "./wasm.js";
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
 * Runs a world inside this program, on the WebAssembly build. `save` gives that world's file.
 * @param {import("./wasm.js").WorldOptions & {tickRate?: number}} [options] With no `tickRate`, only
 * `step` moves the clock.
 */
export async function open({ tickRate = 0, ...options } = {}) {
  if (!(tickRate >= 0 && tickRate <= 1_000)) throw new TypeError("tickRate must be from 0 to 1000");
  const world = await WasmWorld.open(options);
  const client = await Client.open(localTransport(world, tickRate), { reconnectFor: 0 });
  return Object.assign(client, { save: () => world.save() });
}

/**
 * For worlds that are spread over several servers.
 * @param {string[]} urls
 * @param {import("./client.js").Options} [options]
 */
export const fleet = (urls, options = {}) => new Fleet(connect, urls, options);
