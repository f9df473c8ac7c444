// One player's or spectator's knowledge of a match, kept up to date from the server.
import { positionAt } from "../../../client/js/src/browser.js";
import { boardView, scoreNames, sightView } from "./subscriptions.js";

/** @import { Client, LiveData, LiveView } from "../../../client/js/src/browser.js" */
/** @import { Event, ViewRow } from "../../../client/js/types/protocol.js" */
/** @typedef {[number, number]} Point */
/**
 * What the script's `rules` returns.
 * @typedef {object} Rules
 * @property {Point[]} lane
 * @property {number} side
 * @property {number} range
 * @property {Record<string, {hp: number, speed: number, gold: number}>} creeps
 * @property {Record<string, {price: number, about: string}>} guns
 * @property {string[]} gun_names
 * @property {{name: string}[]} aims
 */
/**
 * A shot, a blow or a death, which is drawn for a moment.
 * @typedef {{name: string, kind: string, from: Point, to: Point, time: number}} Flash
 */

export class Match {
  /** @type {Flash[]} */
  flashes = [];
  /** @type {Map<number, ViewRow>} The rows in sight before the last change, and those since. */
  #seen = new Map();

  /**
   * @param {Client} client @param {Rules} rules @param {number | undefined} hero The player's own.
   * @param {LiveView} board @param {LiveView} sight @param {LiveData} score
   */
  constructor(client, rules, hero, board, sight, score) {
    this.client = client;
    this.rules = rules;
    this.hero = hero;
    this.followed = hero ?? 1;
    this.board = board;
    this.sight = sight;
    this.score = score;
    this.#collectFlashes(sight);
  }

  /** @param {Client} client @param {Rules} rules @param {number} [hero] */
  static async open(client, rules, hero) {
    const [board, sight, score] = await Promise.all([
      client.view(boardView),
      client.view(sightView(hero ?? 1)),
      client.data(scoreNames),
    ]);
    return new Match(client, rules, hero, board, sight, score);
  }

  /** It ends only with the connection. A bot takes the seat whenever the player has been away. */
  async keepSeat() {
    for await (const _ of this.board) {
      if (this.hero && this.board.rows.get(this.hero)?.kind === "Bot") await this.call("sit");
    }
  }

  /** For a spectator. @param {number} hero */
  async follow(hero) {
    const sight = await this.client.view(sightView(hero));
    this.sight.close();
    [this.followed, this.sight] = [hero, sight];
    this.#collectFlashes(sight);
  }

  /** @param {string} name @param {unknown} [args] */
  async call(name, args) {
    return (await this.client.call("call", { name, args })).value;
  }

  /** @param {string} name */
  number(name) {
    return Number(this.score.values[name] ?? 0);
  }

  /**
   * Where to draw it just now. Creeps spread across the lane by their ids.
   * @param {ViewRow | undefined} row
   * @returns {Point}
   */
  place(row, tick = this.sight.now()) {
    if (!row?.motion) return [0, 0];
    const [x, y] = positionAt(row.motion, tick);
    const spread = (row.kind ?? "") in this.rules.creeps ? 1.6 : 0;
    return [x + spread * Math.sin(row.id * 12.9), y + spread * Math.sin(row.id * 78.2)];
  }

  /** @param {LiveView} sight */
  async #collectFlashes(sight) {
    try {
      for await (const { events = [] } of sight) {
        for (const [id, row] of sight.rows) this.#seen.set(id, row);
        this.flashes = this.flashes.filter(({ time }) => time > performance.now() - 1_000);
        for (const event of events) this.#addFlash(event);
        this.#seen = new Map(sight.rows);
      }
    } catch {
      // keepSeat tells of the connection's end.
    }
  }

  /** An emitted event's data is the id of whoever it came from. @param {Event} event */
  #addFlash({ event, name = event, id = 0, data = id }) {
    const [from, to] = [Number(data), id].map(
      (its) => this.#seen.get(its) ?? this.board.rows.get(its),
    );
    if (!from || !to) return;
    const time = performance.now();
    this.flashes.push({
      name,
      kind: from.kind ?? "",
      from: this.place(from),
      to: this.place(to),
      time,
    });
  }
}
