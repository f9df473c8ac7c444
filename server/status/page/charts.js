// The histogram of health, and the last minute's hits and tick times.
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

const historySeconds = 60;

/**
 * Draws the axes, and returns where a share of the width and a value lie between them.
 * @param {string} id @param {number} most @param {string[]} ends The labels under the chart.
 */
function chartFrame(id, most, ends) {
  const { pen, width, height } = blankCanvas(id);
  const top = roundAbove(most || 1);
  /** @param {number} share @param {number} value */
  const point = (share, value) => [
    40 + share * (width - 42),
    6 + (1 - value / top) * (height - 24),
  ];
  pen.textAlign = "right";
  for (const value of [0, top / 2, top]) {
    strokeThrough(pen, [point(0, value), point(1, value)]);
    pen.fillText(brief(value), 34, point(0, value)[1]);
  }
  pen.fillText(ends[1], width, height - 6);
  pen.textAlign = "left";
  pen.fillText(ends[0], 40, height - 6);
  return { pen, point };
}

/** @param {Scene} scene A sample's counts are scaled up to the whole world. */
export function drawHistogram({ info, dots }) {
  const bins = Array(20).fill(0);
  for (const { percent } of dots)
    bins[Math.min(Math.floor(percent / 5), 19)] += info.monsters / dots.length;
  const { pen, point } = chartFrame("histogram", Math.max(...bins), ["0%", "100%"]);
  bins.forEach((count, bin) => {
    const [left, top] = point(bin / 20, count);
    const [right, bottom] = point((bin + 1) / 20, 0);
    pen.fillStyle = healthColour(bin * 5 + 2.5);
    pen.fillRect(left + 1, top, right - left - 2, bottom - top);
  });
}

/** @param {Info} earlier @param {Info} later */
function secondsBetween(earlier, later) {
  return later.figures.uptime_seconds - earlier.figures.uptime_seconds;
}

/**
 * @param {string} id @param {Info[]} readings
 * @param {(earlier: Info, later: Info) => number} measure
 * @param {(value: number) => string} caption
 */
function drawHistory(id, readings, measure, caption) {
  const values = readings.slice(1).map((later, index) => measure(readings[index], later));
  const newest = values.at(-1);
  byId(`${id}-now`).textContent = newest === undefined ? "" : caption(newest);
  const { pen, point } = chartFrame(id, Math.max(0, ...values), ["a minute ago", "now"]);
  if (newest === undefined) return;

  const shares = readings
    .slice(1)
    .map((reading) =>
      Math.max(0, 1 - secondsBetween(reading, readings[values.length]) / historySeconds),
    );
  pen.fillStyle = pen.strokeStyle = ink("accent");
  pen.lineWidth = 1.5;
  pen.lineJoin = "round";
  strokeThrough(
    pen,
    values.map((value, index) => point(shares[index], value)),
  );
  for (const [x, y] of [point(1, 0), point(shares[0], 0)]) pen.lineTo(x, y);
  pen.globalAlpha = 0.12;
  pen.fill();
}

export class Readings {
  /** @type {Info[]} About a second apart. */
  #all = [];

  /** @param {Info} info */
  add(info) {
    this.#all = this.#all.filter((old) => secondsBetween(old, info) <= historySeconds + 1);
    const last = this.#all.at(-1);
    if (!last || secondsBetween(last, info) >= 0.9) this.#all.push(info);
  }

  /** @param {Info} info */
  draw({ tick_rate }) {
    drawHistory(
      "hits",
      this.#all,
      (a, b) => (b.figures.hits - a.figures.hits) / secondsBetween(a, b),
      whole,
    );
    drawHistory(
      "tick-time",
      this.#all,
      (a, b) =>
        (1000 * (b.figures.tick_time.sum_ms - a.figures.tick_time.sum_ms)) / (b.tick - a.tick || 1),
      (microseconds) => (tick_rate > 0 ? `${brief(microseconds)} µs` : "manual clock"),
    );
  }
}
