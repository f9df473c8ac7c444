// How each creep, building, hero and flash looks.
import { colours, offset, playerColours } from "./brush.js";

/** @import { ViewRow } from "../../../client/js/types/protocol.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Flash, Point, Rules } from "./match.js" */

/** @type {Record<string, [number, number]>} Each kind's radius, and its corners. */
const shapes = {
  Grunt: [0.75, 9],
  Knight: [1.05, 5],
  Bomber: [0.8, 12],
  Splitter: [1, 6],
  Half: [0.55, 6],
  Healer: [0.85, 8],
  Chaser: [1, 3],
  Arrow: [1, 3],
  Cannon: [0.95, 12],
  Frost: [1, 6],
  Tesla: [1, 4],
  Reaper: [1, 5],
};

/** @param {Brush} brush @param {Point} at @param {ViewRow} row @param {Rules} rules */
export function drawCreep(brush, at, { id, kind = "", hp = 0, motion }, rules) {
  const [radius, corners] = shapes[kind];
  const [vx, vy] = motion?.slice(3) ?? [0, 0];
  const [speed, heading] = [Math.hypot(vx, vy), Math.atan2(vy, vx)];
  const waddle = speed > 0 ? 0.25 * Math.sin(performance.now() / 90 + id) : 0;
  const isSlowed = speed > 0 && speed < 0.75 * rules.creeps[kind].speed;
  brush.disc([at[0] + 0.15, at[1] + 0.3], radius, "#00000045");
  brush.polygon(at, radius, corners, isSlowed ? colours.Frost : colours[kind], heading + waddle);
  for (const side of [-0.6, 0.6])
    brush.disc(offset(at, 0.45 * radius, heading + waddle + side), 0.13, "#10141c");

  const share = hp / rules.creeps[kind].hp;
  if (share === 1) return;
  const left = offset([at[0] - 0.7, at[1]], radius + 0.35, -Math.PI / 2);
  brush.line([left, offset(left, 1.4, 0)], "#10141c", 0.34);
  brush.line([left, offset(left, 1.4 * share, 0)], `hsl(${110 * share} 85% 60%)`, 0.2);
}

/** @param {Brush} brush @param {Point} at @param {ViewRow} row */
export function drawBuilding(brush, at, { kind = "", data }) {
  if (kind === "Gate") return (brush.glow(at, 7, "#c04bff"), brush.ring(at, 2.8, "#d9a1ff", 0.5));
  if (kind === "Plot") {
    brush.disc(at, 1.5, "#00000040");
    brush.ring(at, 1.5, "#d8e6c870", 0.15);
    return brush.text(at, "+", "#d8e6c8b0", 2);
  }
  brush.glow(at, 4.5, colours[kind]);
  brush.polygon(at, 1.85, 8, "#39425a", Math.PI / 8);
  brush.ring(at, 1.35, playerColours[Number(data?.owner)], 0.22);
  brush.polygon(at, ...shapes[kind], colours[kind], performance.now() / 1_500);
}

/** @param {Brush} brush @param {Point} at @param {ViewRow} row @param {string} name */
export function drawHero(brush, at, { id }, name) {
  brush.glow(at, 5, playerColours[id]);
  brush.polygon(at, 1.45, 16, playerColours[id]);
  const hilt = offset(at, 0.45, 0.75 * Math.PI);
  brush.line([offset(at, 0.9, 0.75 * Math.PI), offset(at, 1, -Math.PI / 4)], "#10141c", 0.3);
  brush.line([offset(hilt, 0.5, Math.PI / 4), offset(hilt, -0.5, Math.PI / 4)], "#10141c", 0.26);
  brush.text([at[0], at[1] - 2.6], name, "#ffffff", 1.4);
}

/** @param {Brush} brush @param {Flash} flash @param {Rules} rules */
export function drawFlash(brush, { name, kind, from, to, time }, rules) {
  const age = (performance.now() - time) / (name === "death" ? 700 : 350);
  if (age >= 1) return;
  brush.context.globalAlpha = 1 - age * age;
  if (name === "death") {
    if (kind === "Bomber") brush.glow(to, 3 + 3 * age, colours.Bomber);
    for (let bit = 0; bit < 7; bit++)
      brush.disc(offset(to, 0.5 + 2.2 * age, bit * 0.9 + time), 0.22, colours[kind]);
    brush.text([to[0], to[1] - 1 - 2 * age], `+${rules.creeps[kind].gold}`, "#ffd166", 1.3);
  } else if (name === "strike") {
    for (const turn of [0, Math.PI])
      brush.ring(to, 3 + 4 * age, "#ffffff", 0.3, turn + 5 * age, turn + 5 * age + 1.8);
  } else if (name === "arc" || kind === "Tesla") {
    const bolt = [0, 0.2, 0.4, 0.6, 0.8, 1].map((share) =>
      offset(between(from, to, share), share % 1 === 0 ? 0 : 0.7, time + 97 * share),
    );
    brush.line(bolt, `${colours.Tesla}70`, 0.8);
    brush.line(bolt, "#ffffff", 0.2);
  } else {
    brush.line([between(from, to, age), to], colours[kind], kind === "Cannon" ? 0.45 : 0.22);
    const blast = kind === "Cannon" ? 5 : kind === "Frost" ? 4 : 1;
    brush.glow(to, 1.3 * blast, colours[kind]);
    brush.ring(to, blast * Math.sqrt(age), colours[kind], 0.18);
  }
  brush.context.globalAlpha = 1;
}

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
const between = (from, to, share) => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
];
