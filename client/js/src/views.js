// Subscriptions that keep a copy: of a query's answer, or of the world's data.
import { positionAt, TickClock } from "./motion.js";
import { Stream } from "./streams.js";
/** @import { Data, Event, ViewRow } from "../types/protocol.js" */
/** @import { Attachment } from "./streams.js" */

/**
 * @typedef {object} ViewChange
 * @property {number} tick
 * @property {number[]} entered
 * @property {number[]} changed
 * @property {number[]} left
 * @property {Event[]} [events] With `kinds`.
 */

const mostViewEvents = 100_000;

/**
 * A query's answer, kept up to date from deltas. Iterating it gives what has changed since the
 * last step, so a slow loop gets fewer and larger changes.
 * @extends {Stream<ViewChange>}
 */
export class LiveView extends Stream {
  /** @type {Map<number, ViewRow>} By id, in no set order. */
  rows = new Map();
  tick = 0;
  /** With `kinds`, at most how many events were lost. Each reconnect counts as 1. */
  missed = 0;
  #params;
  /** @type {TickClock | undefined} */
  #clock;
  /** @type {Event[]} */
  #events = [];
  /** @type {Map<number, ViewRow | undefined>} The rows that have changed, as they were last told. */
  #before = new Map();

  /** @param {{kinds?: string[]}} query */
  constructor(query) {
    super();
    this.#params = { ...query, delta: true };
  }

  /** A guess at the server's tick at this moment. On a manual clock, the last that it has told. */
  now() {
    return this.#clock?.now() ?? 0;
  }

  /**
   * Where a row's monster is, from its `motion`, or else its `pos`.
   * @param {number} id
   * @param {number} [tick] It may have a fraction. By default it is this moment.
   */
  position(id, tick = this.now()) {
    const row = this.rows.get(id);
    return row?.motion ? positionAt(row.motion, tick) : row?.pos;
  }

  /** @param {Attachment} attachment */
  attach(attachment) {
    if (this.#clock && this.#params.kinds) this.missed++;
    this.subscribe(
      attachment,
      this.#params,
      ({ tick, set, gone, events = [], missed = 0 }) => {
        this.#apply(tick, set, gone);
        this.#addEvents(events, missed);
      },
      ({ tick, monsters }) => {
        this.#clock = new TickClock(attachment.server.tick_rate);
        this.#apply(tick, monsters, [...this.rows.keys()]);
      },
    );
  }

  /** @param {number} tick @param {number} rate */
  setClock(tick, rate) {
    this.#clock = new TickClock(rate, tick);
  }

  /** A view that nobody iterates keeps only the newest. @param {Event[]} events @param {number} missed */
  #addEvents(events, missed) {
    for (const event of events) this.#events.push(event);
    const surplus =
      this.#events.length > 2 * mostViewEvents ? this.#events.length - mostViewEvents : 0;
    this.missed += missed + this.#events.splice(0, surplus).length;
  }

  /** @param {number} tick @param {ViewRow[]} set @param {number[]} gone */
  #apply(tick, set, gone) {
    this.tick = tick;
    this.#clock?.see(tick);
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
    if (this.#params.kinds) change.events = this.#events.splice(0);
    const lists = [change.entered, change.changed, change.left, change.events];
    return lists.some((list) => list?.length) ? change : undefined;
  }
}

/**
 * Some members of the world's data. Iterating it gives their values at first, and then the newest
 * whenever any has changed.
 * @extends {Stream<Data>}
 */
export class LiveData extends Stream {
  /** @type {Data} Those that are set. */
  values = {};
  #names;
  #hasNews = false;

  /** @param {string[]} names */
  constructor(names) {
    super();
    this.#names = names;
  }

  /** @param {Attachment} attachment */
  attach(attachment) {
    const accept = (/** @type {{data: Data}} */ { data }) => {
      this.values = data;
      this.#hasNews = true;
    };
    this.subscribe(attachment, { data: this.#names }, accept, accept);
  }

  /** @protected */
  take() {
    const news = this.#hasNews ? this.values : undefined;
    this.#hasNews = false;
    return news;
  }
}
