// Subscriptions as async iterators. The client attaches each to every new connection.
import { ConnectionError } from "./errors.js";
/** @import { Death, Event, Methods, ViewRow } from "../types/protocol.js" */

/**
 * @typedef {object} Attachment What a stream gets from the client, for one connection.
 * @property {Methods["info"]["result"]} server
 * @property {(method: string, params: object, onResult: (result: any) => void) => void} ask
 * @property {(subscription: number, onNotification: (params: any) => void) => void} listen
 */
/** @typedef {{tick: number, entered: number[], changed: number[], left: number[]}} ViewChange */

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
 * The combat log. What happens while the connection is down is lost, and not counted.
 * @extends {QueuedStream<Event>}
 */
export class EventStream extends QueuedStream {
  #params;

  /** @param {object} params */
  constructor(params) {
    super();
    this.#params = { ...params, events: true };
  }

  /** @param {Attachment} attachment */
  attach(attachment) {
    this.subscribe(attachment, this.#params, ({ events, missed }) => this.add(events, missed));
  }
}

/**
 * Each death once and in order, across lost connections and restarts of the server.
 * @extends {QueuedStream<Death>}
 */
export class DeathStream extends QueuedStream {
  #after;
  /** @type {string | undefined} */
  #epoch;

  /** @param {number | undefined} after */
  constructor(after) {
    super();
    this.#after = after;
  }

  /** @param {Attachment} attachment */
  attach(attachment) {
    const { epoch, started_at } = attachment.server;
    // A server that has restarted without its newest deaths uses their numbers again.
    if (this.#after !== undefined && (this.#epoch ?? epoch) !== epoch) {
      this.#after = Math.min(this.#after, started_at.last_death);
    }
    this.#epoch = epoch;

    const accept = (/** @type {{deaths: Death[], missed: number}} */ { deaths, missed }) => {
      this.#after = deaths.at(-1)?.seq ?? (this.#after ?? 0) + missed;
      this.add(deaths, missed);
    };
    const follow = () =>
      this.subscribe(attachment, { deaths: true, after: this.#after }, accept, (result) => {
        this.#after ??= result.last_death;
      });
    // A subscription tells of the backlog only after a tick, which a manual clock may never give.
    const catchUp = () =>
      attachment.ask("deaths", { after: this.#after, count: 10_000 }, (page) => {
        accept(page);
        if (page.deaths.length === 10_000) catchUp();
        else follow();
      });
    if (this.#after === undefined) follow();
    else catchUp();
  }
}

/**
 * A query's answer, kept up to date from deltas. Iterating it gives what has changed since the
 * last step, so a slow loop gets fewer and larger changes.
 * @extends {Stream<ViewChange>}
 */
export class LiveView extends Stream {
  /** @type {Map<number, ViewRow>} By id, in no set order. */
  rows = new Map();
  tick = 0;
  #params;
  /** @type {Map<number, ViewRow | undefined>} The rows that have changed, as they were last told. */
  #before = new Map();

  /** @param {object} query */
  constructor(query) {
    super();
    this.#params = { ...query, delta: true };
  }

  /** @param {Attachment} attachment */
  attach(attachment) {
    this.subscribe(
      attachment,
      this.#params,
      ({ tick, set, gone }) => this.#apply(tick, set, gone),
      ({ tick, monsters }) => this.#apply(tick, monsters, [...this.rows.keys()]),
    );
  }

  /** @param {number} tick @param {ViewRow[]} set @param {number[]} gone */
  #apply(tick, set, gone) {
    this.tick = tick;
    for (const id of gone) this.#put(id, undefined);
    for (const row of set) this.#put(row.id, row);
  }

  /** @param {number} id @param {ViewRow | undefined} row */
  #put(id, row) {
    if (!this.#before.has(id)) this.#before.set(id, this.rows.get(id));
    if (row) this.rows.set(id, row);
    else this.rows.delete(id);
    // One that came and went unseen is forgotten, so a view that nobody iterates stays small.
    if (!row && !this.#before.get(id)) this.#before.delete(id);
  }

  /** @protected */
  take() {
    /** @type {ViewChange} */
    const change = { tick: this.tick, entered: [], changed: [], left: [] };
    for (const [id, before] of this.#before) {
      const now = this.rows.get(id);
      if (!before) change.entered.push(id);
      else if (!now) change.left.push(id);
      else if (JSON.stringify(now) !== JSON.stringify(before)) change.changed.push(id);
    }
    this.#before.clear();
    return change.entered.length + change.changed.length + change.left.length ? change : undefined;
  }
}
