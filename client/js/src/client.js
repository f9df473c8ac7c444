// A client that outlives its connections. It numbers each write, so it can send it again safely.
import { ConnectionError, RpcError, WorldChanged } from "./errors.js";
import { SeenHistory } from "./history.js";
import { Link, requestText, startTimer } from "./link.js";
import { Outbox } from "./outbox.js";
import { DeathStream, EventStream } from "./streams.js";
import { LiveData, LiveView } from "./views.js";
import { takesOnce, Writer } from "./writer.js";
/** @import { Methods } from "../types/protocol.js" */
/** @import { Request } from "./link.js" */
/** @import { Call } from "./outbox.js" */
/** @import { DeathCursor, Stream } from "./streams.js" */
/** @import { WebSocketClass } from "./websocket.js" */

/**
 * @typedef {object} Options
 * @property {string} [token]
 * @property {string} [world] The one that it is in. By default the default one, or a ticket's.
 * @property {number} [timeout] Milliseconds to wait for each answer; 10,000 by default.
 * @property {number} [reconnectFor] Milliseconds of outage to ride out; 5,000 by default.
 * @property {string} [writer] The name in `once`, which no other running client may have.
 * @property {WebSocketClass} [WebSocket] For a Node that has none of its own.
 */
/**
 * @callback Dial Opens a new connection.
 * @param {{onOpen(): void, onMessage(text: string): void, onClose(cause: string): void}} listener
 * @returns {{send(text: string): void, close(): void}}
 */
/**
 * @typedef {Dial & {local?: {tickRate: number}}} Transport A local one is never lost, and moves the
 * clock by itself.
 */
/** @typedef {Methods["subscribe"]["params"]} SubscribeParams */

const badToken = -32001;
/** How long the server is sure to remember a writer, in milliseconds. */
const writerLifetime = 10 * 60_000;

export class Client {
  #transport;
  #options;
  /** @type {Link | undefined} */
  #link;
  /** @type {Methods["info"]["result"] | undefined} Set while the link is ready for requests. */
  #server;
  /** @type {Error | undefined} Set once the client has ended. */
  #failure;
  #writer;
  #outbox = new Outbox();
  #history = new SeenHistory();
  /** @type {Set<Stream<any>>} */
  #streams = new Set();
  /** @type {Map<number, (params: any) => void>} By subscription, on this link. */
  #subscribers = new Map();
  #lastId = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /** Use `connect` instead. @param {Transport} transport @param {Options} options */
  constructor(transport, options) {
    this.#transport = transport;
    this.#options = {
      token: options.token,
      world: options.world,
      timeout: options.timeout ?? 10_000,
      reconnectFor: options.reconnectFor ?? 5_000,
    };
    this.#writer = new Writer(options.writer);
  }

  /** The first connection is tried once. @param {Transport} transport @param {Options} options */
  static async open(transport, options) {
    const client = new Client(transport, options);
    const { last_write = 0, tick } = await client.#connect(client.#options.timeout);
    client.#writer.startAfter(last_write);
    client.#history.seeWrite(last_write, tick);
    return client;
  }

  /**
   * Sends the request without waiting for earlier answers, unless 1,024 writes have none yet.
   * @template {keyof Methods} Name
   * @param {Name} method
   * @param {Methods[Name]["params"]} [params]
   * @param {{timeout?: number}} [options]
   * @returns {Promise<Methods[Name]["result"]>}
   */
  call(method, params, { timeout = this.#options.timeout } = {}) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      if (method === "use") throw new TypeError("a client stays in one world; give it to connect");
      const id = ++this.#lastId;
      const isWrite = takesOnce(method) && !this.#transport.local;
      /** @type {Record<string, unknown>} */
      const sent = { ...params };
      const number = isWrite && !sent.once ? this.#writer.nextNumber() : undefined;
      if (number) sent.once = [this.#writer.name, number];
      const settle = () => {
        stopTimer();
        this.#outbox.settle(call);
        this.#sendWhatMayGo();
      };
      /** @type {Call} */
      const call = {
        id,
        isWrite,
        text: requestText(id, method, sent),
        resolve: (result) => {
          // The tick of a result about worlds is the default world's.
          if (!method.startsWith("worlds.")) {
            this.#history.see(result);
            if (number) this.#history.seeWrite(number, result.tick);
          }
          settle();
          resolve(result);
        },
        reject: (error) => {
          settle();
          const write = { wasResent: call.wasResent, isNumbered: number !== undefined };
          reject(isWrite ? this.#writer.explain(error, write) : error);
        },
      };
      const stopTimer = startTimer(timeout, method, call.reject);
      this.#outbox.add(call);
      this.#sendWhatMayGo();
    });
  }

  /** @param {Omit<SubscribeParams, "deaths" | "after" | "events" | "ids" | "delta" | "data">} [query] */
  view(query = {}) {
    return this.#follow(new LiveView(query));
  }

  /** @param {string[]} names Members of the world's data. */
  data(names) {
    return this.#follow(new LiveData(names));
  }

  /** @param {Pick<SubscribeParams, "ids" | "kinds">} [params] */
  events(params = {}) {
    return this.#follow(new EventStream(params));
  }

  /**
   * @param {{after?: number, cursor?: DeathCursor}} [start] By default it starts after the newest.
   * With another stream's cursor, it goes on from there, or from where the history has since forked.
   */
  deaths(start = {}) {
    return this.#follow(new DeathStream(start));
  }

  /** Unanswered calls are rejected, and streams end. */
  close() {
    for (const stream of this.#streams) stream.close();
    this.#end(new ConnectionError("the client is closed"));
  }

  /** @param {Error} error */
  #end(error) {
    this.#failure ??= error;
    clearTimeout(this.#retry);
    this.#link?.close(error);
    for (const call of this.#outbox.unsettled()) call.reject(error);
    for (const stream of this.#streams) stream.close(error);
  }

  #sendWhatMayGo() {
    if (!this.#server) return;
    for (let call; (call = this.#outbox.sendNext());) this.#link?.send(call.id, call);
  }

  /**
   * A request that belongs to the present link, and is not sent again. It never settles if that
   * link is lost.
   * @param {string} method @param {object} params @param {Request["resolve"]} resolve
   * @param {Request["reject"]} reject
   */
  #ask(method, params, resolve, reject) {
    const id = ++this.#lastId;
    try {
      this.#link?.send(id, { text: requestText(id, method, params), resolve, reject });
    } catch (error) {
      reject(/** @type {Error} */ (error));
    }
  }

  /** @param {number} timeout @returns {Promise<Methods["info"]["result"]>} */
  #connect(timeout) {
    return new Promise((resolve, reject) => {
      const { token, world } = this.#options;
      const giveUp = (/** @type {Error} */ error) => link.close(error);
      const onGreeted = (/** @type {Methods["info"]["result"]} */ info) => {
        stopTimer();
        this.#resume(info);
        resolve(info);
      };
      const link = new Link(this.#transport, {
        onOpen: () => {
          if (world !== undefined) this.#ask("use", { token, world }, () => {}, giveUp);
          this.#ask("info", { token, writer: this.#writer.name }, onGreeted, giveUp);
        },
        onNotification: (params) => {
          this.#history.see(params);
          if (params.subscription === undefined) this.#seeClock(params);
          this.#subscribers.get(params.subscription)?.(params);
        },
        onLost: (error) => {
          stopTimer();
          reject(error);
          if (this.#server) this.#lose(error);
        },
      });
      this.#link = link;
      const stopTimer = startTimer(timeout, "the connection's first request", giveUp);
    });
  }

  /** @param {{tick: number, tick_rate: number, dropped?: boolean}} clock */
  #seeClock({ tick, tick_rate, dropped }) {
    if (this.#server) this.#server.tick_rate = tick_rate;
    for (const stream of this.#streams) {
      if (dropped) stream.close(new WorldChanged("the world has been dropped"));
      else stream.setClock(tick, tick_rate);
    }
  }

  /** Sends what waits, if that is safe in this world. @param {Methods["info"]["result"]} info */
  #resume(info) {
    const change = this.#history.continueIn(info);
    if (change) return this.#end(change);
    const inDoubtSince = this.#outbox.unsettled().find((call) => call.isWrite)?.firstSent;
    if (!info.last_write && inDoubtSince && Date.now() - inDoubtSince >= writerLifetime) {
      const doubt = "the server may have forgotten this writer, so a resend could apply twice";
      return this.#end(new ConnectionError(doubt));
    }
    this.#server = { ...info, tick_rate: this.#transport.local?.tickRate ?? info.tick_rate };
    for (const stream of this.#streams) this.#subscribe(stream);
    this.#sendWhatMayGo();
  }

  /** @param {Error} error */
  #lose(error) {
    this.#server = undefined;
    this.#subscribers.clear();
    this.#outbox.rewind();
    // A server that refused these lines would refuse them again.
    if (error.cause instanceof RpcError) return this.#end(error);
    this.#reconnect(error, Date.now() + this.#options.reconnectFor, 20);
  }

  /** @param {Error} error @param {number} deadline @param {number} pause In milliseconds. */
  #reconnect(error, deadline, pause) {
    if (this.#failure) return;
    if (error instanceof RpcError && error.reason === "no_such_world")
      return this.#end(new WorldChanged(`the world has changed: ${error.message}`));
    const left = deadline - Date.now();
    if (left <= 0 || (error instanceof RpcError && error.code === badToken)) {
      return this.#end(new ConnectionError(`lost the server: ${error.message}`, { cause: error }));
    }
    this.#retry = setTimeout(
      () => {
        this.#connect(Math.min(left, this.#options.timeout)).catch((again) =>
          this.#reconnect(again, deadline, Math.min(2 * pause, 1_000)),
        );
      },
      Math.min(pause, left),
    );
  }

  /** @template {Stream<any>} Kind @param {Kind} stream @returns {Promise<Kind>} */
  async #follow(stream) {
    if (this.#failure) throw this.#failure;
    this.#streams.add(stream);
    stream.ended.then(() => this.#streams.delete(stream));
    if (this.#server) this.#subscribe(stream);
    const stopTimer = startTimer(this.#options.timeout, "subscribe", (error) =>
      stream.close(error),
    );
    await stream.started.finally(stopTimer);
    return stream;
  }

  /** @param {Stream<any>} stream */
  #subscribe(stream) {
    const link = this.#link;
    const fail = (/** @type {Error} */ error) => stream.close(error);
    const ignore = () => {};
    stream.attach({
      server: /** @type {Methods["info"]["result"]} */ (this.#server),
      ask: (method, params, onResult) => {
        const take = (/** @type {object} */ result) => {
          this.#history.see(result);
          onResult(result);
        };
        this.#ask(method, params, take, fail);
      },
      listen: (subscription, onNotification) => {
        this.#subscribers.set(subscription, onNotification);
        stream.ended.then(() => {
          if (link !== this.#link) return;
          this.#subscribers.delete(subscription);
          this.#ask("unsubscribe", { subscription }, ignore, ignore);
        });
      },
    });
  }
}
