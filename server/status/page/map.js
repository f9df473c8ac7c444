// The world from above: which monsters the map shows, and where it looks.
import { Camera } from "./camera.js";
import { blankCanvas, brief, byId, setText, whole } from "./draw.js";
import { paintMap } from "./map_paint.js";
import { setSharedFrame, sharedFrame } from "./query.js";
import { Walkers } from "./walkers.js";
/** @import { Client } from "../../../client/js/src/client.js" */
/** @import { Ranking } from "./visit.js" */

const mostInCloseUp = 10_000;

/** @param {Monster} monster @returns {Dot} */
function dotOf({ id, pos, hp, max_hp, motion }) {
  const isMoving = motion?.slice(3, 6).some(Boolean);
  return {
    id,
    pos,
    motion: isMoving ? motion : undefined,
    percent: Math.floor((100 * hp) / max_hp),
  };
}

export class WorldMap {
  #camera = new Camera(sharedFrame());
  #walkers = new Walkers(0);
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Ranking | undefined} */
  #ranking;
  /** @type {number | undefined} */
  #selected;
  /** @type {Dot[]} The weakest last, so that no healthy monster hides one. */
  #dots = [];
  /** @type {{dots: Dot[], radius: number, frame: string} | undefined} */
  #closeUp;
  #nextFrame = 0;
  #nextShare = 0;

  /**
   * Where the scene is only a sample, it asks for everyone in sight, if those are few enough.
   * @param {Client} client @param {Scene} scene
   */
  async refresh(client, { info, dots }) {
    const frame = String(this.#camera.place);
    const isSample = dots.length < info.monsters;
    const near = isSample && this.#camera.sphereAround(dots.map(({ pos }) => pos));
    if (!near || (near.count * info.monsters) / dots.length > mostInCloseUp) {
      this.#closeUp = undefined;
      return;
    }
    const { monsters } = await client.call("lowest", {
      count: mostInCloseUp,
      where: { near: { pos: near.pos, radius: near.radius } },
      fields: ["hp", "max_hp", "pos", "motion"],
      epoch: info.epoch,
    });
    const found = /** @type {Monster[]} */ (monsters).map(dotOf);
    const isWhole = found.length < mostInCloseUp;
    this.#closeUp = isWhole ? { dots: found, radius: near.radius, frame } : undefined;
  }

  /**
   * @param {Scene} scene @param {Ranking | undefined} ranking @param {Monster | undefined} selected
   * @param {boolean} isPaused
   */
  show(scene, ranking, selected, isPaused) {
    const { info } = scene;
    const rate = isPaused ? 0 : info.tick_rate;
    if (rate !== this.#walkers.rate) this.#walkers = new Walkers(rate);
    const exact = [...(ranking?.monsters ?? []), ...(selected?.hp ? [selected] : [])].map(dotOf);
    const all = [...scene.dots, ...(this.#closeUp?.dots ?? []), ...exact];
    this.#dots = [...new Map(all.map((dot) => [dot.id, dot])).values()];
    this.#dots.sort((a, b) => b.percent - a.percent);
    this.#walkers.take(this.#dots, info.tick);
    [this.#scene, this.#ranking, this.#selected] = [scene, ranking, selected?.id];
    byId("empty-hint").hidden = info.monsters + info.waiting > 0;
    this.#camera.size = [byId("map").clientWidth, byId("map").clientHeight];
    this.#camera.follow(this.#places(), info.monsters + info.waiting + scene.paths.length);
    this.#paint();
  }

  /** @param {(camera: Camera) => void} move */
  steer(move) {
    move(this.#camera);
    this.#paint();
    // Browsers limit how often the address may change.
    clearTimeout(this.#nextShare);
    this.#nextShare = window.setTimeout(() => setSharedFrame(this.#camera.place), 150);
  }

  /** With a filter, it looks at those who are listed. */
  fit() {
    const matches = this.#ranking?.isFiltered ? this.#ranking.monsters.map(({ pos }) => pos) : [];
    this.steer((camera) => (matches.length ? camera.closeIn(matches) : camera.fit(this.#places())));
  }

  /** @param {Monster["pos"]} pos */
  bringIntoSight(pos) {
    if (!this.#camera.shows(this.#camera.pixelOf(pos))) this.steer((camera) => camera.lookAt(pos));
  }

  /** The nearest within reach; among equals, the one on top. @param {number[]} pixel */
  idAt([x, y]) {
    let best = { id: /** @type {number | undefined} */ (undefined), distance: 14 };
    for (const { dot, pixel } of this.#placed()) {
      const [dotX, dotY] = this.#camera.place ? pixel : this.#camera.withinEdges(pixel);
      const distance = Math.hypot(dotX - x, dotY - y);
      if (distance <= best.distance) best = { id: dot.id, distance };
    }
    return best.id;
  }

  close() {
    cancelAnimationFrame(this.#nextFrame);
    clearTimeout(this.#nextShare);
  }

  /** All that the map should have room for. */
  #places() {
    const points = this.#scene?.paths.flatMap((path) => path.points) ?? [];
    return [...this.#dots.map(({ pos }) => pos), ...points];
  }

  #placed() {
    const scale = this.#camera.scale;
    return this.#dots.map((dot) => ({
      dot,
      pixel: this.#camera.pixelOf(this.#walkers.placeOf(dot), scale),
    }));
  }

  #paint() {
    if (!this.#scene) return;
    const placed = this.#placed();
    const listed = new Set(this.#ranking?.monsters.map(({ id }) => id));
    const picture = { placed, listed, paths: this.#scene.paths, selected: this.#selected };
    const hidden = paintMap(blankCanvas("map").pen, this.#camera, picture);
    setText("map-note", this.#describe(this.#scene, hidden));
    cancelAnimationFrame(this.#nextFrame);
    if (this.#walkers.areMoving) this.#nextFrame = requestAnimationFrame(() => this.#paint());
  }

  /** @param {Scene} scene @param {number} hidden */
  #describe({ info, dots }, hidden) {
    if (this.#dots.length === 0) return "no monster is alive";
    const [across, up] = this.#camera.frame.axes.map((axis) => "xyz"[axis]);
    const axes = `${across} across, ${up} up`;
    if (dots.length >= info.monsters)
      return `every monster; ${axes}${hidden ? `; ${whole(hidden)} off the map` : ""}`;
    if (this.#closeUp?.frame !== String(this.#camera.place))
      return `a sample of ${whole(dots.length)}; ${axes}`;
    return `all ${whole(this.#closeUp.dots.length)} within ${brief(this.#closeUp.radius)} units; ${axes}`;
  }
}
