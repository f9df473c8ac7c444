// Draws a frame: the field around the hero that the camera follows, and the small map.
import { Brush, colours, offset, playerColours } from "./brush.js";
import { drawBuilding, drawCreep, drawFlash, drawHero } from "./sprites.js";
import { heroes, sight } from "./subscriptions.js";

/** @import { Match, Point } from "./match.js" */

/** Clears the canvas, and puts `centre` in its middle, with `span` units across its shorter side.
 * @param {HTMLCanvasElement} canvas @param {Point} centre @param {number} span */
function aimAt(canvas, centre, span) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = Math.min(canvas.width, canvas.height) / span;
  context.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
  context.translate(-centre[0], -centre[1]);
  return new Brush(context);
}

/** @param {HTMLCanvasElement} canvas @param {PointerEvent} event @returns {Point} */
export function pointUnder(canvas, { offsetX, offsetY }) {
  const pixel = { x: offsetX * devicePixelRatio, y: offsetY * devicePixelRatio };
  const { x, y } = canvas.getContext("2d")?.getTransform().inverse().transformPoint(pixel) ?? pixel;
  return [x, y];
}

/** @param {Match} match @param {Point} point */
export const buildingAt = (match, [x, y]) =>
  [...match.board.rows.values()].find((row) => {
    const [itsX, itsY] = match.place(row);
    return !heroes.includes(row.id) && row.kind !== "Gate" && Math.hypot(x - itsX, y - itsY) < 2.5;
  });

/** @param {Brush} brush @param {Point} centre @param {Point[]} lane */
function drawGround(brush, centre, lane) {
  brush.disc(centre, 500, "#24402f");
  const [left, top] = centre.map((middle) => 5 * Math.floor(middle / 5));
  for (let x = left - 60; x <= left + 60; x += 5) {
    for (let y = top - 40; y <= top + 40; y += 5) {
      const luck = Math.abs(Math.sin(x * 12.99 + y * 78.23) * 437.5) % 1;
      const at = offset([x, y], 2, 99 * luck);
      if (luck < 0.25) brush.disc(at, 1.5 + 9 * luck, "#2a4a3655");
      else if (luck < 0.7)
        brush.line([offset(at, 0.6, -2.1), at, offset(at, 0.7, -1.2)], "#3c6546", 0.16);
      else if (luck < 0.76) brush.polygon(at, 0.7, 5, "#566470", 99 * luck);
    }
  }
  brush.line(lane, "#1b2c22", 6);
  brush.line(lane, "#6b5a43", 5.2);
  brush.line(lane, "#7a674c", 3.4);
}

/** @param {HTMLCanvasElement} canvas @param {Match} match @param {Point} [pointer] */
export function drawField(canvas, match, pointer) {
  const { rules, board } = match;
  const tick = match.sight.now();
  const centre = match.place(board.rows.get(match.followed), tick);
  const brush = aimAt(canvas, centre, 2 * sight);
  drawGround(brush, centre, rules.lane);
  for (const row of match.sight.rows.values()) {
    if ((row.kind ?? "") in rules.creeps) drawCreep(brush, match.place(row, tick), row, rules);
  }

  const dark = brush.context.createRadialGradient(...centre, 0.8 * sight, ...centre, 1.1 * sight);
  dark.addColorStop(0, "#0a101a00");
  dark.addColorStop(1, "#0a101ab8");
  brush.disc(centre, 500, dark);

  for (const row of board.rows.values()) {
    if (!heroes.includes(row.id)) drawBuilding(brush, match.place(row, tick), row);
  }
  for (const flash of match.flashes) drawFlash(brush, flash, rules);
  for (const row of heroes.flatMap((id) => board.rows.get(id) ?? []))
    drawHero(brush, match.place(row, tick), row, nameOf(match, row.id));

  const building = pointer && buildingAt(match, pointer);
  if (!building) return;
  const at = match.place(building);
  brush.ring(at, rules.range, "#ffffff60", 0.15);
  brush.text([at[0], at[1] + 3], `Aims at ${rules.aims[building.id % 4].name}`, "#ffffff", 1.3);
}

/** @param {HTMLCanvasElement} canvas @param {Match} match */
export function drawMap(canvas, match) {
  const { side, lane } = match.rules;
  const brush = aimAt(canvas, [side / 2, side / 2], 1.1 * side);
  brush.disc(match.place(match.board.rows.get(match.followed)), sight, "#ffffff20");
  brush.line(lane, "#7a674c", 4);
  for (const row of match.board.rows.values()) {
    const isHero = heroes.includes(row.id);
    const colour = isHero ? playerColours[row.id] : (colours[row.kind ?? ""] ?? "#ffffff30");
    brush.disc(match.place(row), isHero ? 5.5 : 3, colour);
  }
}

/** @param {Match} match @param {number} hero */
export function nameOf(match, hero) {
  if (hero === match.hero) return "You";
  return `${match.board.rows.get(hero)?.kind === "Bot" ? "Bot" : "Player"} ${hero}`;
}
