/// <reference lib="es2022" preserve="true" />
/**
 * Resolves once the server has answered, and has accepted the token.
 * @param {string} url Such as `ws://127.0.0.1:7411/rpc`.
 * @param {import("./client.js").Options} [options]
 */
export function connect(url: string, options?: import("./client.js").Options): Promise<Client>;
/**
 * Runs a world inside this program, on the WebAssembly build. `save` gives that world's file.
 * @param {import("./wasm.js").WorldOptions & {tickRate?: number}} [options] With no `tickRate`, only
 * `step` moves the clock.
 */
export function open({ tickRate, ...options }?: import("./wasm.js").WorldOptions & {
    tickRate?: number;
}): Promise<Client & {
    save: () => Uint8Array<ArrayBufferLike>;
}>;
export { Client } from "./client.js";
export { positionAt } from "./motion.js";
export function fleet(urls: string[], options?: import("./client.js").Options): Fleet;
import { Client } from "./client.js";
import { Fleet } from "./fleet.js";
export { ConnectionError, ResultLost, RpcError, TimeoutError, WorldChanged } from "./errors.js";
export { DeathStream, EventStream } from "./streams.js";
export { LiveData, LiveView } from "./views.js";
