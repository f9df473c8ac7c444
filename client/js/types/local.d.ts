/** @param {WasmWorld} world @param {number} tickRate @returns {Transport} */
export function localTransport(world: WasmWorld, tickRate: number): Transport;
import type { WasmWorld } from "./wasm.js";
import type { Transport } from "./client.js";
