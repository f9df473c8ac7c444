// A few shapes on a canvas, in the world's units.

/** @import { Point } from "./match.js" */

export const playerColours = ["#9aa7b8", "#ffd166", "#5ec8ff", "#ff7ab8", "#8df08a"];
/** @type {Record<string, string>} */
export const colours = {
  Grunt: "#7fbf5a",
  Knight: "#aebbd0",
  Bomber: "#ff7847",
  Splitter: "#b77bf2",
  Half: "#d3aaff",
  Healer: "#fff3d6",
  Chaser: "#f04b62",
  Arrow: "#ffe29a",
  Cannon: "#ff9b54",
  Frost: "#9be7ff",
  Tesla: "#b9a6ff",
  Reaper: "#ff5d8f",
};

export class Brush {
  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.context = context;
  }

  /** @param {Point} centre @param {number} radius @param {string | CanvasGradient} colour */
  disc([x, y], radius, colour) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.fillStyle = colour;
    this.context.fill();
  }

  /** @param {Point} centre @param {number} radius @param {string} colour @param {number} width */
  ring([x, y], radius, colour, width, from = 0, to = 2 * Math.PI) {
    this.context.beginPath();
    this.context.arc(x, y, radius, from, to);
    this.#stroke(colour, width);
  }

  /** @param {Point[]} points @param {string} colour @param {number} width */
  line(points, colour, width) {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    this.#stroke(colour, width);
  }

  /** @param {Point} centre @param {number} radius @param {number} corners @param {string} colour */
  polygon(centre, radius, corners, colour, turn = -Math.PI / 2) {
    this.context.beginPath();
    for (let at = 0; at < corners; at++)
      this.context.lineTo(...offset(centre, radius, turn + (2 * Math.PI * at) / corners));
    this.context.closePath();
    this.context.fillStyle = colour;
    this.context.fill();
    this.#stroke("#10141c", 0.14);
  }

  /** It fades to nothing at its edge. @param {Point} centre @param {number} radius @param {string} colour */
  glow(centre, radius, colour) {
    const fade = this.context.createRadialGradient(...centre, 0, ...centre, radius);
    fade.addColorStop(0, `${colour}90`);
    fade.addColorStop(1, `${colour}00`);
    this.disc(centre, radius, fade);
  }

  /** @param {Point} centre @param {string} words @param {string} colour @param {number} size */
  text(centre, words, colour, size) {
    const { context } = this;
    context.save();
    context.translate(...centre);
    context.scale(size / 20, size / 20);
    Object.assign(context, { font: "600 20px system-ui", textAlign: "center", fillStyle: colour });
    context.fillText(words, 0, 7);
    context.restore();
  }

  /** @param {string} strokeStyle @param {number} lineWidth */
  #stroke(strokeStyle, lineWidth) {
    Object.assign(this.context, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
    this.context.stroke();
  }
}

/** @param {Point} from @param {number} distance @param {number} angle @returns {Point} */
export const offset = ([x, y], distance, angle) => [
  x + distance * Math.cos(angle),
  y + distance * Math.sin(angle),
];
