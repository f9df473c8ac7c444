/**
 * Resolves once the server has answered, and has accepted the token.
 * @param {string} [address] HOST:PORT, or a `ws://` or `wss://` URL.
 * @param {import("./client.js").Options} [options]
 */
export function connect(address?: string, options?: import("./client.js").Options): Promise<Client>;
export * from "./browser.js";
export function fleet(addresses: string[], options?: import("./client.js").Options): Fleet;
import { Client } from "./client.js";
import { Fleet } from "./fleet.js";
