// All that the page knows of the selected monster. Another selection gets a new inspection.
import { CombatLog } from "./combat_log.js";
import { drawDetails } from "./monster.js";
/** @import { Client } from "../../../client/js/src/client.js" */

const deathsAPage = 10_000;

export class Inspection {
  /** @type {Monster | undefined} Living, or waiting to respawn. */
  monster;
  hasDetails = false;
  #log;
  #tick = 0;
  /** @type {ActiveEffect[]} */
  #effects = [];
  /** @type {Death | undefined} Its newest since it was last seen alive. */
  #death;
  /** @type {number | undefined} The newest death that has been looked at. */
  #searched;
  #isDrawn = false;

  /** @param {number} id */
  constructor(id) {
    this.id = id;
    this.#log = new CombatLog(id);
  }

  /** @param {Client} client @param {Scene} scene */
  async refresh(client, { info: { epoch } }) {
    const { id } = this;
    await this.#log.follow(client);
    // Unlike `get`, `list` also shows a monster that is waiting to respawn.
    const [{ monsters, last_death }, { tick, effects }] = await Promise.all([
      client.call("list", { after: id > 0 ? id - 1 : undefined, count: 1, waiting: true, epoch }),
      client.call("effect.list", { id, epoch }),
    ]);
    const monster = monsters.find((found) => found.id === id);
    if (monster?.hp) [this.#death, this.#searched] = [undefined, last_death];
    else await this.#searchDeaths(client, last_death);
    [this.monster, this.#tick, this.#effects, this.hasDetails] = [monster, tick, effects, true];
  }

  /** @param {Info} info @param {boolean} isPaused */
  draw(info, isPaused) {
    if (!this.hasDetails || (isPaused && this.#isDrawn)) return;
    this.#isDrawn = true;
    const { id, monster } = this;
    const death = this.#death && !this.#log.hasLivedAfter(this.#death) ? this.#death : undefined;
    drawDetails({ id, tick: this.#tick, monster, effects: this.#effects, death }, this);
    this.#log.draw(info, this);
  }

  close() {
    this.#log.close();
  }

  /** @param {Client} client @param {number} newest */
  async #searchDeaths(client, newest) {
    let after = this.#searched ?? Math.max(newest - deathsAPage, 0);
    while (after < newest) {
      const { deaths } = await client.call("deaths", { after, count: deathsAPage });
      this.#death = deaths.filter(({ id }) => id === this.id).at(-1) ?? this.#death;
      after = deaths.at(-1)?.seq ?? newest;
    }
    this.#searched = after;
  }
}
