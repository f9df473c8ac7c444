// A client that outlives its connections. It numbers each write, so it can send it again safely.
import { ConnectionError, RpcError } from "./errors.js";
import { Link, startTimer } from "./link.js";
import { DeathStream, EventStream, LiveView } from "./streams.js";
/** @import { Methods } from "../types/protocol.js" */
/** @import { Request } from "./link.js" */
/** @import { Stream } from "./streams.js" */

/**
 * @typedef {object} Options
 * @property {string} [token]
 * @property {number} [timeout] Milliseconds to wait for each answer; 10,000 by default.
 * @property {number} [reconnectFor] Milliseconds of outage to ride out; 5,000 by default.
 * @property {string} [writer] The name in `once`, which must never have been used.
 * @property {typeof WebSocket} [WebSocket] For a Node that has none of its own.
 */
/**
 * @callback Transport Opens a new connection.
 * @param {{onOpen(): void, onMessage(text: string): void, onClose(cause: string): void}} listener
 * @returns {{send(text: string): void, close(): void}}
 */
/** @typedef {Methods["subscribe"]["params"]} SubscribeParams */

const writes = new Set(
  "spawn despawn update move damage heal cast effect.add effect.remove step".split(" "),
);
const badToken = -32001;

const randomWord = () => Math.random().toString(36).slice(2);

export class Client {
  #transport;
  #options;
  /** @type {Link | undefined} */
  #link;
  /** @type {Methods["info"]["result"] | undefined} Set while the link is ready for requests. */
  #server;
  /** @type {Error | undefined} Set once the client has ended. */
  #failure;
  /** @type {Map<number, Request>} The calls to send again after a reconnect. */
  #calls = new Map();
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
      timeout: options.timeout ?? 10_000,
      reconnectFor: options.reconnectFor ?? 5_000,
      writer: options.writer ?? `js-${Date.now()}-${randomWord()}${randomWord()}`,
    };
  }

  /** The first connection is tried once. @param {Transport} transport @param {Options} options */
  static async open(transport, options) {
    const client = new Client(transport, options);
    await client.#connect(client.#options.timeout);
    return client;
  }

  /**
   * Sends the request at once, without waiting for the answers to earlier ones.
   * @template {keyof Methods} Name
   * @param {Name} method
   * @param {Methods[Name]["params"]} [params]
   * @param {{timeout?: number}} [options]
   * @returns {Promise<Methods[Name]["result"]>}
   */
  call(method, params, { timeout = this.#options.timeout } = {}) {
    const id = ++this.#lastId;
    let stopTimer = () => {};
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      /** @type {Record<string, unknown>} */
      const sent = { ...params };
      if (writes.has(method)) sent.once ??= [this.#options.writer, id];
      const text = JSON.stringify({ jsonrpc: "2.0", id, method, params: sent });
      const settle =
        (/** @type {(outcome: any) => void} */ how) => (/** @type {any} */ outcome) => {
          stopTimer();
          this.#calls.delete(id);
          how(outcome);
        };
      const request = { text, resolve: settle(resolve), reject: settle(reject) };
      stopTimer = startTimer(timeout, method, request.reject);
      this.#calls.set(id, request);
      if (this.#server) this.#link?.send(id, request);
    });
  }

  /** @param {Omit<SubscribeParams, "deaths" | "after" | "events" | "ids" | "delta">} [query] */
  view(query = {}) {
    return this.#follow(new LiveView(query));
  }

  /** @param {Pick<SubscribeParams, "ids">} [params] */
  events(params = {}) {
    return this.#follow(new EventStream(params));
  }

  /** @param {Pick<SubscribeParams, "after">} [params] By default it starts after the newest. */
  deaths({ after } = {}) {
    return this.#follow(new DeathStream(after));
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
    for (const call of this.#calls.values()) call.reject(error);
    for (const stream of this.#streams) stream.close(error);
  }

  /**
   * A request that belongs to the present link, and is not sent again. It never settles if that
   * link is lost.
   * @param {string} method @param {object} params @param {Request["resolve"]} resolve
   * @param {Request["reject"]} reject
   */
  #ask(method, params, resolve, reject) {
    const id = ++this.#lastId;
    const text = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    this.#link?.send(id, { text, resolve, reject });
  }

  /** @param {number} timeout @returns {Promise<void>} */
  #connect(timeout) {
    return new Promise((resolve, reject) => {
      const giveUp = (/** @type {Error} */ error) => link.close(error);
      const onReady = (/** @type {Methods["info"]["result"]} */ info) => {
        stopTimer();
        this.#server = info;
        for (const stream of this.#streams) this.#subscribe(stream);
        for (const [id, call] of this.#calls) link.send(id, call);
        resolve();
      };
      const link = new Link(this.#transport, {
        onOpen: () => this.#ask("info", { token: this.#options.token }, onReady, giveUp),
        onNotification: (params) => this.#subscribers.get(params.subscription)?.(params),
        onLost: (error) => {
          stopTimer();
          reject(error);
          const wasReady = this.#server !== undefined;
          this.#server = undefined;
          this.#subscribers.clear();
          if (wasReady) this.#reconnect(error, Date.now() + this.#options.reconnectFor, 20);
        },
      });
      this.#link = link;
      const stopTimer = startTimer(timeout, "the connection's first request", giveUp);
    });
  }

  /** @param {Error} error @param {number} deadline @param {number} pause In milliseconds. */
  #reconnect(error, deadline, pause) {
    if (this.#failure) return;
    if (error instanceof RpcError && error.code === badToken) return this.#end(error);
    const left = deadline - Date.now();
    if (left <= 0) return this.#end(new ConnectionError(`lost the server: ${error.message}`));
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
      ask: (method, params, onResult) => this.#ask(method, params, onResult, fail),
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
