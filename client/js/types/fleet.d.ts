/** It keeps no connection. Each call asks the servers afresh. */
export class Fleet {
    /** Use `fleet` instead. @param {Connect} connect @param {string[]} addresses @param {Options} options */
    constructor(connect: Connect, addresses: string[], options: Options);
    /**
     * The address of the server that has the world. During a move it prefers a copy that is not locked.
     * @param {string} name
     */
    find(name: string): Promise<string>;
    /** @param {string} world */
    connect(world: string): Promise<Client>;
    /**
     * Makes the world on the least loaded server, or beside its `from`, and gives that one's address.
     * Every server must answer, since any could have the name already.
     * @param {Methods["worlds.create"]["params"]} params
     */
    create(params: Methods["worlds.create"]["params"]): Promise<string>;
}
export type Connect = (address: string, options: Options) => Promise<Client>;
import type { Client } from "./client.js";
import type { Methods } from "../types/protocol.js";
import type { Options } from "./client.js";
