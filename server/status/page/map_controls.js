// What the pointer, the keys and the buttons do to the map.
import { byId, healthColours } from "./draw.js";
/** @import { WorldMap } from "./map.js" */

/**
 * The mouse or one finger pans, and two fingers zoom. A finger that moves up or down scrolls the page.
 * @param {() => WorldMap | undefined} currentMap @param {(id: number) => void} select
 */
function followPointers(currentMap, select) {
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
      currentMap()?.steer((camera) => camera.zoomBy(gapTo([x, y]) / gapTo(from), other));
    } else if (travelled > 4) {
      currentMap()?.steer((camera) => camera.pan(x - from[0], y - from[1]));
    }
  };
  const keepTwoFingers = (/** @type {TouchEvent} */ event) =>
    event.touches.length > 1 && event.preventDefault();
  canvas.addEventListener("touchmove", keepTwoFingers, { passive: false });
  canvas.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
  canvas.onpointerup = ({ pointerId, offsetX, offsetY }) => {
    const isClick = pointers.delete(pointerId) && travelled <= 4;
    const id = isClick ? currentMap()?.idAt([offsetX, offsetY]) : undefined;
    if (id !== undefined) select(id);
  };
}

/** @param {() => WorldMap | undefined} currentMap @param {(id: number) => void} select */
export function setUpMapControls(currentMap, select) {
  /** @param {number} right @param {number} down */
  const pan = (right, down) => () => currentMap()?.steer((camera) => camera.pan(right, down));
  /** @param {number} factor @param {number[]} [pixel] */
  const zoom = (factor, pixel) => () =>
    currentMap()?.steer((camera) => camera.zoomBy(factor, pixel));
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: pan(60, 0),
    ArrowRight: pan(-60, 0),
    ArrowUp: pan(0, 60),
    ArrowDown: pan(0, -60),
    "+": zoom(1.5),
    "=": zoom(1.5),
    "-": zoom(1 / 1.5),
    0: () => currentMap()?.fit(),
  };
  byId("zoom-in").onclick = keys["+"];
  byId("zoom-out").onclick = keys["-"];
  byId("zoom-fit").onclick = keys[0];
  const canvas = byId("map");
  canvas.onkeydown = (event) => {
    if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), [event.offsetX, event.offsetY])();
  };
  followPointers(currentMap, select);
  byId("key-colours").style.background = `linear-gradient(90deg, ${healthColours})`;
}
