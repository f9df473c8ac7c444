// The world from above: a dot for each monster, and a ring for each of the lowest 100.
import {
  blankCanvas,
  brief,
  byId,
  healthColour,
  ink,
  roundAbove,
  strokeThrough,
  whole,
} from "./draw.js";

const dotColours = Array.from({ length: 101 }, (_, percent) => healthColour(percent));

/**
 * The two axes along which the monsters spread most, since engines differ on which is up.
 * @param {number[][]} positions
 */
function groundAxes(positions) {
  const axes = [0, 1, 2].map((index) => {
    const values = positions.map((pos) => pos[index]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    // Rounded outwards, so that a death at the edge does not shake the map.
    const step = roundAbove((most - least || 1) / 100);
    const [from, to] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
    return { index, middle: (from + to) / 2, span: to - from };
  });
  const flattest = axes.reduce((flat, axis) => (axis.span <= flat.span ? axis : flat));
  return axes.filter((axis) => axis !== flattest);
}

/** @param {CanvasRenderingContext2D} pen @param {number} bottom @param {number} scale */
function drawRuler(pen, bottom, scale) {
  const units = roundAbove(50 / scale);
  pen.fillStyle = pen.strokeStyle = ink("faint");
  strokeThrough(pen, [
    [1, bottom - 9],
    [1, bottom - 5],
    [units * scale, bottom - 5],
    [units * scale, bottom - 9],
  ]);
  pen.fillText(`${brief(units)} units`, units * scale + 8, bottom - 6);
}

/** @param {Scene} scene */
export function drawMap({ info, dots, lowest }) {
  const { pen, width, height } = blankCanvas("map");
  const note = byId("map-note");
  note.textContent = "no monster is alive";
  if (lowest.length === 0) return;

  const [across, up] = groundAxes([...dots, ...lowest].map(({ pos }) => pos));
  const shown = dots.length < info.monsters ? `a sample of ${whole(dots.length)}` : "every monster";
  const plane = `${"xyz"[across.index]} across, ${"xyz"[up.index]} up`;
  note.textContent = across.span + up.span > 0 ? `${shown}; ${plane}` : "all stand at one point";

  const floor = height - 18;
  const scale = Math.min((width - 12) / (across.span || 1), (floor - 12) / (up.span || 1));
  /** @param {number[]} pos @param {number} radius */
  const circle = (pos, radius) => {
    const x = width / 2 + (pos[across.index] - across.middle) * scale;
    const y = floor / 2 - (pos[up.index] - up.middle) * scale;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  };

  const radius = Math.min(4, Math.max(1.2, 0.3 * Math.sqrt((width * floor) / (dots.length + 1))));
  for (const dot of [...dots].sort((a, b) => b.percent - a.percent)) {
    circle(dot.pos, radius);
    pen.fillStyle = dotColours[dot.percent];
    pen.fill();
  }
  pen.strokeStyle = ink("text");
  for (const { pos, hp, max_hp } of lowest) {
    pen.fillStyle = healthColour((100 * hp) / max_hp);
    circle(pos, radius + 0.5);
    pen.fill();
    circle(pos, radius + 3.5);
    pen.stroke();
  }
  drawRuler(pen, height, scale);
}
