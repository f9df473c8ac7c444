// The world from above: the paths, a dot for each monster, and a ring for each one that is listed.
import { Camera } from "./camera.js";
import {
  blankCanvas,
  brief,
  byId,
  healthColour,
  ink,
  roundAbove,
  setText,
  strokeThrough,
  whole,
} from "./draw.js";
import { Walkers } from "./walkers.js";

const dotColours = Array.from({ length: 101 }, (_, percent) => healthColour(percent));

let camera = new Camera();
let walkers = new Walkers(0);
let nextFrame = 0;
/** @type {{info?: Info, dots: Dot[], paths: Scene["paths"], listed: Set<number>, selected?: number, isPaused?: boolean}} */
let shown = { dots: [], paths: [], listed: new Set() };

/** @param {CanvasRenderingContext2D} pen @param {number} scale */
function drawPaths(pen, scale) {
  pen.fillStyle = pen.strokeStyle = ink("faint");
  for (const { name, points } of shown.paths) {
    const pixels = points.map((pos) => camera.pixelOf(pos, scale));
    strokeThrough(pen, pixels);
    if (shown.paths.length <= 20) pen.fillText(name, pixels[0][0] + 6, pixels[0][1] - 8, 160);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {number} bottom @param {number} scale */
function drawRuler(pen, bottom, scale) {
  const units = roundAbove(50 / scale);
  pen.fillStyle = ink("panel");
  pen.fillRect(0, bottom - 15, units * scale + 72, 15);
  pen.fillStyle = pen.strokeStyle = ink("faint");
  pen.lineWidth = 1;
  strokeThrough(pen, [
    [1, bottom - 9],
    [1, bottom - 5],
    [units * scale, bottom - 5],
    [units * scale, bottom - 9],
  ]);
  pen.fillText(`${brief(units)} units`, units * scale + 8, bottom - 6);
}

/** Where a dot is drawn. One that is out of sight is marked on the edge. @param {number[]} pixel */
const withinEdges = (pixel) =>
  pixel.map((value, at) => Math.min(Math.max(value, 5), camera.size[at] - 5));

/** @param {number} hidden */
function describeMap(hidden) {
  const { dots, info } = shown;
  if (!info || dots.length === 0) return "no monster is alive";
  const [across, up] = camera.frame.axes.map((axis) => "xyz"[axis]);
  const which =
    dots.length < info.monsters
      ? `a sample of ${whole(Math.min(dots.length, 10_000))}`
      : "every monster";
  return `${which}; ${across} across, ${up} up${hidden ? `; ${whole(hidden)} off the map` : ""}`;
}

/** All that the map should have room for. */
const placesShown = () => [
  ...shown.dots.map(({ pos }) => pos),
  ...shown.paths.flatMap(({ points }) => points),
];

function paintMap() {
  const { pen, width, height } = blankCanvas("map");
  camera.size = [width, height];
  const { dots, paths, listed, selected, info } = shown;
  if (info) camera.follow(placesShown(), info.monsters + info.waiting + paths.length);
  const scale = camera.scale;
  drawPaths(pen, scale);
  const room = 0.3 * camera.zoom * Math.sqrt((width * height) / (dots.length + 1));
  const radius = Math.min(5, Math.max(1.2, room));
  /** @param {number[]} pixel @param {number} size */
  const circle = ([x, y], size) => {
    pen.beginPath();
    pen.arc(x, y, size, 0, 2 * Math.PI);
  };

  const placed = dots.map((dot) => ({ dot, pixel: camera.pixelOf(walkers.placeOf(dot), scale) }));
  const hidden = placed.filter(({ pixel }) => !camera.shows(pixel));
  for (const { dot, pixel } of placed) {
    if (!camera.shows(pixel)) continue;
    circle(pixel, radius);
    pen.fillStyle = dotColours[dot.percent];
    pen.fill();
  }
  for (const { dot, pixel } of hidden) {
    if (hidden.length > 20 && dot.id !== selected) continue;
    const [x, y] = withinEdges(pixel);
    pen.fillStyle = pen.strokeStyle = dotColours[dot.percent];
    strokeThrough(pen, [
      [x - 4, y],
      [x, y - 4],
      [x + 4, y],
      [x, y + 4],
      [x - 4, y],
    ]);
    pen.fill();
  }
  pen.strokeStyle = ink("text");
  for (const { dot, pixel } of placed) {
    if (!listed.has(dot.id)) continue;
    circle(pixel, radius + 3);
    pen.stroke();
  }
  const chosen = placed.find(({ dot }) => dot.id === selected);
  if (chosen) {
    pen.strokeStyle = ink("selected");
    pen.lineWidth = 2.5;
    circle(withinEdges(chosen.pixel), radius + 8);
    pen.stroke();
  }
  if (dots.length > 0) drawRuler(pen, height, scale);
  setText("map-note", describeMap(hidden.length));
  cancelAnimationFrame(nextFrame);
  if (walkers.areMoving) nextFrame = requestAnimationFrame(paintMap);
}

/**
 * @param {Scene} scene @param {Monster[]} listed @param {Monster | undefined} selected
 * @param {boolean} isPaused
 */
export function drawMap({ info, dots, paths }, listed, selected, isPaused) {
  const isNewWorld = info.epoch !== shown.info?.epoch;
  if (isNewWorld) camera = new Camera();
  if (isNewWorld || isPaused !== shown.isPaused)
    walkers = new Walkers(isPaused ? 0 : info.tick_rate);
  const known = new Map(dots.map((dot) => [dot.id, dot]));
  for (const { id, pos, hp, max_hp, motion: leg } of selected ? [...listed, selected] : listed) {
    const motion = leg?.slice(3, 6).some(Boolean) ? leg : undefined;
    if (hp > 0) known.set(id, { id, pos, motion, percent: Math.floor((100 * hp) / max_hp) });
  }
  walkers.take([...known.values()], info.tick);
  shown = {
    info,
    paths,
    isPaused,
    // The weakest are drawn last, so that no healthy monster hides one.
    dots: [...known.values()].sort((a, b) => b.percent - a.percent),
    listed: new Set(listed.map(({ id }) => id)),
    selected: selected?.id,
  };
  byId("empty-hint").hidden = info.monsters + info.waiting > 0;
  paintMap();
}

/** The nearest within reach; among equals, the one on top. @param {number[]} pixel */
function dotAt([x, y]) {
  const scale = camera.scale;
  let best = { id: /** @type {number | undefined} */ (undefined), distance: 14 };
  for (const dot of shown.dots) {
    const pixel = camera.pixelOf(walkers.placeOf(dot), scale);
    const [dotX, dotY] = camera.zoom > 1 ? pixel : withinEdges(pixel);
    const distance = Math.hypot(dotX - x, dotY - y);
    if (distance <= best.distance) best = { id: dot.id, distance };
  }
  return best.id;
}

/** One finger or the mouse pans, and two fingers zoom. @param {(id: number) => void} select */
function followPointers(select) {
  const canvas = byId("map");
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  let travelled = 0;
  canvas.onpointerdown = ({ pointerId, offsetX, offsetY }) => {
    travelled = pointers.size === 0 ? 0 : Infinity;
    pointers.set(pointerId, [offsetX, offsetY]);
    canvas.setPointerCapture(pointerId);
  };
  canvas.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
    const from = pointers.get(pointerId);
    if (!from) return;
    const other = [...pointers.values()].find((pixel) => pixel !== from);
    pointers.set(pointerId, [x, y]);
    travelled += Math.hypot(x - from[0], y - from[1]);
    if (other) {
      const gapTo = (/** @type {number[]} */ pixel) =>
        Math.hypot(pixel[0] - other[0], pixel[1] - other[1]) || 1;
      camera.zoomBy(gapTo([x, y]) / gapTo(from), other);
    } else if (travelled > 4) {
      camera.pan(x - from[0], y - from[1]);
    }
    paintMap();
  };
  canvas.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
  canvas.onpointerup = ({ pointerId, offsetX, offsetY }) => {
    const id = pointers.delete(pointerId) && travelled <= 4 ? dotAt([offsetX, offsetY]) : undefined;
    if (id !== undefined) select(id);
  };
}

/** @param {(id: number) => void} select */
export function setUpMap(select) {
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => camera.pan(60, 0),
    ArrowRight: () => camera.pan(-60, 0),
    ArrowUp: () => camera.pan(0, 60),
    ArrowDown: () => camera.pan(0, -60),
    "+": () => camera.zoomBy(1.5),
    "=": () => camera.zoomBy(1.5),
    "-": () => camera.zoomBy(1 / 1.5),
    0: () => camera.fit(placesShown()),
  };
  /** @param {Event} event @param {() => void} move */
  const steer = (event, move) => {
    event.preventDefault();
    move();
    paintMap();
  };
  for (const [id, key] of [
    ["zoom-in", "+"],
    ["zoom-out", "-"],
    ["zoom-fit", "0"],
  ]) {
    byId(id).onclick = (event) => steer(event, keys[key]);
  }
  const canvas = byId("map");
  canvas.onkeydown = (event) => {
    if (event.key in keys && !event.ctrlKey && !event.metaKey && !event.altKey)
      steer(event, keys[event.key]);
  };
  canvas.onwheel = (event) =>
    steer(event, () =>
      camera.zoomBy(Math.exp(-event.deltaY / 400), [event.offsetX, event.offsetY]),
    );
  followPointers(select);
  byId("key-colours").style.background = `linear-gradient(90deg, ${dotColours})`;
}
