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

/** @param {Position[]} positions At least one. @returns {Frame} */
function frameFor(positions) {
  // Many monsters may share a spot, and then count as one.
  const places = [...new Map(positions.map((pos) => [String(pos), pos])).values()];
  const along = (/** @type {number} */ axis, among = places) => among.map((pos) => pos[axis] ?? 0);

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
  const bulk = places.filter((pos) => distanceOf(pos) <= reach);
  const span = axes.map((axis) => spreadOf(along(axis, bulk), 0));
  const middle = axes.map((axis, at) => quantile(along(axis, bulk), 0) + span[at] / 2);
  return { axes, middle, span: span.map((length) => length || Math.max(...span) || 10) };
}

export class Camera {
  /** @type {Frame} */
  frame = { axes: [0, 1], middle: [0, 0], span: [10, 10] };
  zoom = 1;
  /** The canvas, in CSS pixels. */
  size = [1, 1];
  #isSteered = false;
  #mostSeen = 0;

  /** In pixels for each unit. */
  get scale() {
    const room = this.size.map((pixels, at) => Math.max(pixels - 24, 1) / this.frame.span[at]);
    return this.zoom * Math.min(...room);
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
    this.zoom = 1;
    this.#isSteered = false;
  }

  /**
   * Fits again only when the world has grown and much of it is out of sight. So no death moves it.
   * @param {Position[]} positions @param {number} population Living and waiting.
   */
  follow(positions, population) {
    const seen = this.#mostSeen;
    if (positions.length === 0 || population <= seen) return;
    this.#mostSeen = population;
    if (this.#isSteered) return;
    const scale = this.scale;
    const hidden = positions.filter((pos) => !this.shows(this.pixelOf(pos, scale))).length;
    if (seen === 0 || hidden > positions.length / 5) this.fit(positions);
  }

  /** @param {number} right @param {number} down The pixels by which the picture moves. */
  pan(right, down) {
    this.frame.middle[0] -= right / this.scale;
    this.frame.middle[1] += down / this.scale;
    this.#isSteered = true;
  }

  /** @param {number} factor @param {number[]} pixel The point that stays where it is. */
  zoomBy(factor, pixel = this.size.map((pixels) => pixels / 2)) {
    const [right, down] = pixel.map((value, at) => value - this.size[at] / 2);
    this.pan(-right, -down);
    this.zoom = Math.min(Math.max(this.zoom * factor, 1e-7), 1e5);
    this.pan(right, down);
  }
}
