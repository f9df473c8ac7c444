// Subscriptions as async iterators. The client attaches each to every new connection.
import { ConnectionError } from "./errors.js";
import { keptOf } from "./history.js";
/** @import { Death, Event, Methods, Start } from "../types/protocol.js" */

/**
 * @typedef {object} Attachment What a stream gets from the client, for one connection.
 * @property {Methods["info"]["result"]} server
 * @property {(method: string, params: object, onResult: (result: any) => void) => void} ask
 * @property {(subscription: number, onNotification: (params: any) => void) => void} listen
 */
/** @typedef {{starts: Start[], after: number}} DeathCursor A place among one world's deaths. */

/** @template Item */
export class Stream {
  /** @type {(() => void)[]} */
  #waiting = [];
  #isClosed = false;
  /** @type {Error | undefined} */
  #error;
  /** @type {(error?: Error) => void} */
  #settleStart = () => {};
  #settleEnd = () => {};

  /** @type {Promise<void>} Settles when the server has first accepted or refused it. */
  started = new Promise((resolve, reject) => {
    this.#settleStart = (error) => (error ? reject(error) : resolve());
  });
  /** @type {Promise<void>} */
  ended = new Promise((resolve) => (this.#settleEnd = resolve));

  /** For the client. @abstract @param {Attachment} _attachment */
  attach(_attachment) {}

  /** For the client, when the tick rate has changed. @param {number} _tick @param {number} _rate */
  setClock(_tick, _rate) {}

  /** @abstract @protected @returns {Item | undefined} */
  take() {
    return undefined;
  }

  /**
   * @protected
   * @param {Attachment} attachment @param {object} params
   * @param {(params: any) => void} onNotification @param {(result: any) => void} [onResult]
   */
  subscribe({ ask, listen }, params, onNotification, onResult) {
    ask("subscribe", params, (result) => {
      listen(result.subscription, (news) => {
        onNotification(news);
        this.#wake();
      });
      onResult?.(result);
      this.#settleStart();
      this.#wake();
    });
  }

  /** Unsubscribes. Iteration ends, with `error` if there is one. @param {Error} [error] */
  close(error) {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#error = error;
    this.#settleStart(error ?? new ConnectionError("the client is closed"));
    this.#settleEnd();
    this.#wake();
  }

  /** Leaving the loop closes the stream. @returns {AsyncGenerator<Item, void>} */
  async *[Symbol.asyncIterator]() {
    try {
      for (;;) {
        const item = this.take();
        if (item !== undefined) yield item;
        else if (this.#error) throw this.#error;
        else if (this.#isClosed) return;
        else await new Promise((resolve) => this.#waiting.push(() => resolve(undefined)));
      }
    } finally {
      this.close();
    }
  }

  #wake() {
    for (const wake of this.#waiting.splice(0)) wake();
  }
}

/** @template Item @extends {Stream<Item>} */
export class QueuedStream extends Stream {
  /** How many items were lost, because the server or this stream kept them no longer. */
  missed = 0;
  /** @type {Item[][]} Oldest first. Each page is reversed, so that its oldest item is popped. */
  #pages = [];
  #queued = 0;

  /** @protected @param {Item[]} items @param {number} missed */
  add(items, missed) {
    this.missed += missed;
    if (items.length > 0) this.#pages.push([...items].reverse());
    this.#queued += items.length;
    for (; this.#queued > 1_000_000; this.missed++) this.take();
  }

  /** @protected */
  take() {
    const item = this.#pages[0]?.pop();
    if (item !== undefined) this.#queued--;
    if (this.#pages[0]?.length === 0) this.#pages.shift();
    return item;
  }
}

/**
 * The combat log. The server keeps no events for a reader that is away, so each reconnect counts
 * as 1 in `missed`.
 * @extends {QueuedStream<Event>}
 */
export class EventStream extends QueuedStream {
  #params;
  #hasStarted = false;

  /** @param {object} params */
  constructor(params) {
    super();
    this.#params = { ...params, events: true };
  }

  /** @param {Attachment} attachment */
  attach(attachment) {
    if (this.#hasStarted) this.missed++;
    this.subscribe(
      attachment,
      this.#params,
      ({ events, missed }) => this.add(events, missed),
      () => (this.#hasStarted = true),
    );
  }
}

/**
 * Each death once and in order, across lost connections and restarts of the server.
 * @extends {QueuedStream<Death>}
 */
export class DeathStream extends QueuedStream {
  /** Whether it began at a fork: its cursor had passed deaths that this world does not have. */
  forked = false;
  /** @type {Start[] | undefined} */
  #starts;
  /** The newest death that the server has sent. */
  #received;
  /** The newest death that the loop has been given. */
  #taken;

  /** @param {{after?: number, cursor?: DeathCursor}} start */
  constructor({ after, cursor }) {
    super();
    this.#starts = cursor?.starts;
    this.#received = this.#taken = cursor?.after ?? after;
  }

  /**
   * Stands behind the last death that the loop has been given. It can be stored as JSON.
   * @returns {DeathCursor}
   */
  get cursor() {
    return { starts: this.#starts ?? [], after: this.#taken ?? 0 };
  }

  /** @param {Attachment} attachment */
  attach(attachment) {
    const { starts, last_death } = attachment.server;
    if (this.#starts) this.#returnToFork(this.#starts, starts);
    this.#starts = starts;

    const accept = (/** @type {{deaths: Death[], missed: number}} */ { deaths, missed }) => {
      this.#received = deaths.at(-1)?.seq ?? (this.#received ?? 0) + missed;
      this.add(deaths, missed);
    };
    const follow = () =>
      this.subscribe(attachment, { deaths: true, after: this.#received }, accept, (result) => {
        this.#received ??= result.last_death;
        this.#taken ??= result.last_death;
      });
    // A subscription tells of the backlog only after a tick, which a manual clock may never give.
    const catchUp = () =>
      attachment.ask("deaths", { after: this.#received, count: 10_000 }, (page) => {
        accept(page);
        if (page.deaths.length === 10_000 || (this.#received ?? 0) < last_death) catchUp();
        else follow();
      });
    if (this.#received === undefined) follow();
    else catchUp();
  }

  /** @protected */
  take() {
    const death = super.take();
    if (death) this.#taken = death.seq;
    return death;
  }

  /**
   * Two histories part in the newest epoch that both have, where either of them left it.
   * @param {Start[]} ours @param {Start[]} theirs
   */
  #returnToFork(ours, theirs) {
    if (this.#received === undefined) return;
    const common = ours.filter(({ epoch }) => keptOf(epoch, theirs)).at(-1);
    const keptBy = (/** @type {Start[]} */ starts) =>
      (common && keptOf(common.epoch, starts)?.lastDeath) ?? 0;
    const shared = Math.min(keptBy(ours), keptBy(theirs));
    if (common && shared >= this.#received) return;
    this.forked = true;
    this.#received = this.#taken = shared;
  }
}
