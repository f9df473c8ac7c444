// Several servers, on one of which each world lives. They know nothing of each other.
import { RpcError } from "./errors.js";
/** @import { Methods } from "../types/protocol.js" */
/** @import { Client, Options } from "./client.js" */

/** @typedef {(address: string, options: Options) => Promise<Client>} Connect */

/** An empty world will soon fill, so it counts for so many. */
const monstersAWorld = 1_000;

/** It keeps no connection. Each call asks the servers afresh. */
export class Fleet {
  #connect;
  #addresses;
  #options;

  /** Use `fleet` instead. @param {Connect} connect @param {string[]} addresses @param {Options} options */
  constructor(connect, addresses, options) {
    if (addresses.length === 0) throw new TypeError("a fleet needs a server");
    this.#connect = connect;
    this.#addresses = addresses;
    this.#options = { ...options, world: undefined };
  }

  /**
   * The address of the server that has the world. During a move it prefers a copy that is not locked.
   * @param {string} name
   */
  async find(name) {
    const answers = await Promise.allSettled(this.#lookFor(name));
    const holders = answers.flatMap((it) =>
      it.status === "fulfilled" && it.value.world ? [it.value] : [],
    );
    const holder = holders.find(({ world }) => !world.locked) ?? holders[0];
    if (holder) return holder.address;
    const message = `none of the servers has a world "${name}"`;
    const failure = answers.find((answer) => answer.status === "rejected");
    throw (
      failure?.reason ?? new RpcError({ code: -32003, message, data: { reason: "no_such_world" } })
    );
  }

  /** @param {string} world */
  async connect(world) {
    return this.#connect(await this.find(world), { ...this.#options, world });
  }

  /**
   * Makes the world on the least loaded server, or beside its `from`, and gives that one's address.
   * Every server must answer, since any could have the name already.
   * @param {Methods["worlds.create"]["params"]} params
   */
  async create(params) {
    const answers = (await Promise.all(this.#lookFor(params.name))).sort((a, b) => a.load - b.load);
    // One that has the name refuses it.
    const holder = answers.find(({ world }) => world);
    const address =
      holder?.address ?? (params.from ? await this.find(params.from) : answers[0].address);
    await this.#with(address, (client) => client.call("worlds.create", params));
    return address;
  }

  /** @param {string} name */
  #lookFor(name) {
    return this.#addresses.map(async (address) => {
      const list = await this.#with(address, (client) => client.call("worlds.list", { name }));
      return {
        address,
        world: list.worlds[0],
        load: list.all_monsters + monstersAWorld * list.all_worlds,
      };
    });
  }

  /** @template Result @param {string} address @param {(client: Client) => Promise<Result>} talk */
  async #with(address, talk) {
    const client = await this.#connect(address, this.#options);
    return talk(client).finally(() => client.close());
  }
}
