// Which part of the world the map shows. It is fitted to the bulk of the monsters, so that a few
// far-off ones cannot shrink the rest to a point.

/** @typedef {Monster["pos"]} Position */
/** @typedef {{axes: number[], middle: number[], span: number[]}} Frame Each is across, then up. */

/** @param {number[]} values @param {number} share */
function quantile(values, share) {
  return Float64Array.from(values).sort()[Math.round(share * (values.length - 1))];
}

/** @param {number[]} values @param {number} cut The share to ignore at each end. */
const spreadOf = (values, cut) => quantile(values, 1 - cut) - quantile(values, cut);

/** @param {number} coordinate */
const inWorld = (coordinate) => Math.min(Math.max(coordinate, -1e9), 1e9);

/** @param {Position[]} positions At least one. @param {number} axis */
function rangeOf(positions, axis) {
  const values = positions.map((pos) => pos[axis] ?? 0);
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** @param {Position[]} positions At least one. @param {number[]} axes @returns {Frame} */
function frameAround(positions, axes) {
  const ranges = axes.map((axis) => rangeOf(positions, axis));
  const span = ranges.map(([low, high]) => high - low);
  const middle = ranges.map(([low, high]) => (low + high) / 2);
  return { axes, middle, span: span.map((length) => length || Math.max(...span) || 10) };
}

/** @param {Position[]} positions At least one. @returns {Frame} */
function frameFor(positions) {
  // Many monsters may share a spot, and then count as one.
  const places = [...new Map(positions.map((pos) => [String(pos), pos])).values()];
  const along = (/** @type {number} */ axis) => places.map((pos) => pos[axis] ?? 0);

  // Engines differ on which axis is up, so the flattest is left out.
  const [flattest] = [2, 1, 0].sort(
    (a, b) =>
      spreadOf(along(a), 0.25) - spreadOf(along(b), 0.25) ||
      spreadOf(along(a), 0) - spreadOf(along(b), 0),
  );
  const axes = [0, 1, 2].filter((axis) => axis !== flattest);

  const centre = axes.map((axis) => quantile(along(axis), 0.5));
  const distanceOf = (/** @type {Position} */ pos) =>
    Math.hypot(...axes.map((axis, at) => (pos[axis] ?? 0) - centre[at]));
  const reach = 5 * quantile(places.map(distanceOf), 0.7) || Infinity;
  return frameAround(
    places.filter((pos) => distanceOf(pos) <= reach),
    axes,
  );
}

export class Camera {
  /** @type {Frame} */
  frame = { axes: [0, 1], middle: [0, 0], span: [10, 10] };
  /** The canvas, in CSS pixels. */
  size = [1, 1];
  #isSteered = false;
  #mostSeen = 0;

  /** @param {number[]} [place] Where another camera was. */
  constructor(place) {
    if (!place) return;
    const [across, up, x, y, width, height] = place;
    this.frame = { axes: [across, up], middle: [x, y], span: [width, height] };
    this.#isSteered = true;
  }

  /** Where the reader has steered it, if anywhere. */
  get place() {
    const { axes, middle, span } = this.frame;
    return this.#isSteered ? [...axes, ...middle, ...span] : undefined;
  }

  /** In pixels for each unit. */
  get scale() {
    const room = this.size.map((pixels, at) => Math.max(pixels - 24, 1) / this.frame.span[at]);
    return Math.min(...room);
  }

  /** @param {Position} pos */
  pixelOf(pos, scale = this.scale) {
    const { axes, middle } = this.frame;
    return [
      this.size[0] / 2 + ((pos[axes[0]] ?? 0) - middle[0]) * scale,
      this.size[1] / 2 - ((pos[axes[1]] ?? 0) - middle[1]) * scale,
    ];
  }

  /** @param {number[]} pixel */
  shows([x, y]) {
    return x >= 0 && y >= 0 && x <= this.size[0] && y <= this.size[1];
  }

  /** @param {Position[]} positions */
  fit(positions) {
    if (positions.length > 0) this.frame = frameFor(positions);
    this.#isSteered = false;
  }

  /** Shows all of these, and stays there. @param {Position[]} positions At least one. */
  closeIn(positions) {
    this.frame = frameAround(positions, this.frame.axes);
    this.#isSteered = true;
  }

  /** @param {Position} pos */
  lookAt(pos) {
    this.frame.middle = this.frame.axes.map((axis) => pos[axis] ?? 0);
    this.#isSteered = true;
  }

  /**
   * Unless it has been steered, it fits again when the world has grown and much of that is out of
   * sight, or when nearly all are out of sight or in one small spot. So ordinary deaths do not move it.
   * @param {Position[]} positions @param {number} population Living and waiting.
   */
  follow(positions, population) {
    if (positions.length === 0 || this.#isSteered) return;
    const scale = this.scale;
    const seen = positions.filter((pos) => this.shows(this.pixelOf(pos, scale)));
    const leastShare = population > this.#mostSeen ? 0.8 : 0.2;
    const isSpot = () => Math.max(...frameAround(seen, this.frame.axes).span) * scale < 30;
    if (this.#mostSeen === 0 || seen.length < leastShare * positions.length || isSpot())
      this.fit(positions);
    this.#mostSeen = Math.max(this.#mostSeen, population);
  }

  /**
   * A sphere that holds all that is in sight, at any depth that these positions have.
   * @param {Position[]} positions
   */
  sphereAround(positions) {
    const { axes, middle } = this.frame;
    const flat = 3 - axes[0] - axes[1];
    const [low, high] = positions.length > 0 ? rangeOf(positions, flat) : [0, 0];
    /** @type {[number, number, number]} */
    const pos = [0, 0, 0];
    [pos[axes[0]], pos[axes[1]], pos[flat]] = [middle[0], middle[1], (low + high) / 2];
    const radius = Math.hypot(...this.size.map((pixels) => pixels / this.scale), high - low) / 2;
    const isInside = (/** @type {Position} */ [x, y, z = 0]) =>
      Math.hypot(x - pos[0], y - pos[1], z - pos[2]) <= radius;
    return { pos, radius, count: positions.filter(isInside).length };
  }

  /** One that is out of sight is marked on the edge. @param {number[]} pixel */
  withinEdges(pixel) {
    return pixel.map((value, at) => Math.min(Math.max(value, 5), this.size[at] - 5));
  }

  /** @param {number} right @param {number} down The pixels by which the picture moves. */
  pan(right, down) {
    const [x, y] = this.frame.middle;
    this.frame.middle = [x - right / this.scale, y + down / this.scale].map(inWorld);
    this.#isSteered = true;
  }

  /** @param {number} factor @param {number[]} pixel The point that stays where it is. */
  zoomBy(factor, pixel = this.size.map((pixels) => pixels / 2)) {
    const [right, down] = pixel.map((value, at) => value - this.size[at] / 2);
    this.pan(-right, -down);
    this.frame.span = this.frame.span.map((length) =>
      Math.min(Math.max(length / factor, 1e-3), 1e10),
    );
    this.pan(right, down);
  }
}
