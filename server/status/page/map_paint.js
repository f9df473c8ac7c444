// One picture of the map. Nothing is painted over a hurt monster but a weaker one.
import { brief, byId, healthColours, ink, roundAbove, setText, strokeThrough } from "./draw.js";
/** @import { Camera } from "./camera.js" */

/**
 * @typedef {object} Picture
 * @property {{dot: Dot, pixel: number[]}[]} placed The weakest last.
 * @property {Scene["paths"]} paths
 * @property {Set<number>} listed
 * @property {number} [selected]
 */

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Scene["paths"]} paths */
function paintPaths(pen, camera, paths) {
  const scale = camera.scale;
  pen.fillStyle = pen.strokeStyle = ink("faint");
  for (const { name, points } of paths) {
    const pixels = points.map((pos) => camera.pixelOf(pos, scale));
    strokeThrough(pen, pixels);
    if (paths.length <= 20) pen.fillText(name, pixels[0][0] + 6, pixels[0][1] - 8, 160);
  }
}

/** It lies below the canvas, where it hides nobody. @param {number} scale */
function showRuler(scale) {
  const units = roundAbove(20 / scale);
  byId("ruler-bar").style.width = `${units * scale}px`;
  setText("ruler-units", `${brief(units)} units`);
}

/**
 * Returns how many monsters are off the map.
 * @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Picture} picture
 */
export function paintMap(pen, camera, { placed, paths, listed, selected }) {
  const seen = placed.filter(({ pixel }) => camera.shows(pixel));
  const hidden = placed.filter(({ pixel }) => !camera.shows(pixel));
  const room = 0.3 * Math.sqrt((camera.size[0] * camera.size[1]) / (seen.length + 1));
  const radius = Math.min(5, Math.max(1.2, room));
  /** @param {number[]} pixel @param {number} size */
  const circle = ([x, y], size) => {
    pen.beginPath();
    pen.arc(x, y, size, 0, 2 * Math.PI);
  };
  /** @param {typeof placed} some */
  const paintDots = (some) => {
    for (const { dot, pixel } of some) {
      circle(pixel, radius);
      pen.fillStyle = healthColours[dot.percent];
      pen.fill();
    }
  };

  paintPaths(pen, camera, paths);
  for (const { dot, pixel } of hidden) {
    if (hidden.length > 20 && dot.id !== selected) continue;
    const [x, y] = camera.withinEdges(pixel);
    pen.fillStyle = pen.strokeStyle = healthColours[dot.percent];
    strokeThrough(pen, [
      [x - 4, y],
      [x, y - 4],
      [x + 4, y],
      [x, y + 4],
      [x - 4, y],
    ]);
    pen.fill();
  }
  // In a crowd, rings would be lost beneath everyone, so they cover only the healthier half.
  const isHurt = (/** @type {{dot: Dot}} */ { dot }) => dot.percent < 50;
  paintDots(seen.filter((it) => !isHurt(it)));
  pen.strokeStyle = ink("text");
  for (const { dot, pixel } of seen) {
    if (!listed.has(dot.id)) continue;
    circle(pixel, radius + 3);
    pen.stroke();
  }
  const chosen = placed.find(({ dot }) => dot.id === selected);
  if (chosen) {
    pen.strokeStyle = ink("selected");
    pen.lineWidth = 2.5;
    circle(camera.withinEdges(chosen.pixel), radius + 8);
    pen.stroke();
  }
  paintDots(seen.filter(isHurt));
  showRuler(camera.scale);
  return hidden.length;
}
