// All that the page knows of one epoch of one world. A restart gets a new visit, and so nothing of
// the last one can be shown in it.
import { RpcError } from "../../../client/js/src/errors.js";
import { drawHistogram, Readings } from "./charts.js";
import { byId, setText, whole } from "./draw.js";
import { drawHeap } from "./heap.js";
import { Inspection } from "./inspection.js";
import { drawDeaths, drawRanking } from "./lists.js";
import { WorldMap } from "./map.js";
import { currentQuery, hasFilter, selectedId, titleOf } from "./query.js";
import { ScriptLog } from "./script_log.js";
/** @import { Client } from "../../../client/js/src/client.js" */

/** @typedef {{title: string, monsters: Monster[], isFiltered: boolean, refusal?: string}} Ranking */

export class Visit {
  map = new WorldMap();
  /** @type {Inspection | undefined} */
  inspection;
  #readings = new Readings();
  #script = new ScriptLog();
  /** @type {Ranking | undefined} */
  #ranking;
  /** The one that the ranking answers, as JSON. */
  #query = "";

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /** @param {Scene} scene */
  take(scene) {
    this.scene = scene;
    this.#readings.add(scene.info);
  }

  /**
   * While the page is paused, only a new query or selection changes anything.
   * @param {Client} client @param {boolean} isPaused
   */
  async refresh(client, isPaused) {
    const id = selectedId();
    if (id !== this.inspection?.id) {
      this.inspection?.close();
      this.inspection = id === undefined ? undefined : new Inspection(id);
    }
    const query = currentQuery();
    await Promise.all([
      this.#script.follow(client),
      (!isPaused || JSON.stringify(query) !== this.#query) && this.#rank(client, query),
      (!isPaused || !this.inspection?.hasDetails) && this.inspection?.refresh(client, this.scene),
      !isPaused && this.map.refresh(client, this.scene),
    ]);
  }

  /** @param {boolean} isPaused */
  draw(isPaused) {
    const { scene, inspection } = this;
    const { info } = scene;
    const counts = {
      tick: info.tick,
      living: info.monsters,
      waiting: info.waiting,
      "death-count": info.last_death,
      clients: info.connections,
    };
    for (const [id, count] of Object.entries(counts)) setText(id, whole(count));
    byId("monster").hidden = !inspection?.hasDetails;
    inspection?.draw(info, isPaused);
    if (!isPaused) this.#script.draw();
    drawRanking(this.#ranking, info.epoch + this.#query, inspection?.id);
    drawDeaths(scene, inspection?.id);
    this.map.show(scene, this.#ranking, inspection?.monster, isPaused);
    drawHeap(scene);
    drawHistogram(scene);
    this.#readings.draw(info);
  }

  /** @param {Client} client @param {Methods["lowest"]["params"]} query */
  async #rank(client, query) {
    /** @type {Methods["lowest"]["params"]["fields"]} */
    const fields = ["hp", "max_hp", "kind", "pos", "motion", "flags", "granted", "shield", "floor"];
    const about = { title: titleOf(query), isFiltered: hasFilter(query) };
    try {
      const { epoch } = this.scene.info;
      const { monsters } = await client.call("lowest", { ...query, fields, epoch });
      this.#ranking = { ...about, monsters: /** @type {Monster[]} */ (monsters) };
    } catch (error) {
      if (!(error instanceof RpcError) || error.reason === "wrong_epoch") throw error;
      this.#ranking = { ...about, monsters: [], refusal: error.message };
    }
    this.#query = JSON.stringify(query);
  }
}
