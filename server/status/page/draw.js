// What all panels draw with. The server's text reaches the page only as text nodes.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} tag @param {string} className @param {...(string | Node)} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} id @param {string} text A screen reader would read unchanged text again. */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @type {WeakMap<HTMLElement, {subject: unknown, children: Node[]}>} As they were first given. */
const fillings = new WeakMap();

/**
 * Replaces the children, if they differ in any way. While the reader is clicking or has selected text
 * in `parent`, it holds those of the same subject still, and marks `parent` as held.
 * @param {HTMLElement} parent @param {HTMLElement[]} children
 * @param {unknown} subject What they are about.
 * @param {string} [whenEmpty] What it says if there are none.
 */
export function refill(parent, children, subject, whenEmpty = "") {
  const shown = fillings.get(parent);
  const isSame =
    shown?.children.length === children.length &&
    children.every((child, at) => child.isEqualNode(shown.children[at]));
  const selection = getSelection();
  const isSelected = selection?.type === "Range" && selection.containsNode(parent, true);
  const isHeld = shown?.subject === subject && (isSelected || parent.matches(":active"));
  parent.classList.toggle("held", isHeld && isSelected && !isSame);
  if (isHeld) return;
  parent.dataset.empty = whenEmpty;
  fillings.set(parent, { subject, children });
  if (!isSame) parent.replaceChildren(...children.map((child) => child.cloneNode(true)));
}

/** @param {...(string | Node)} cells */
export function tableRow(...cells) {
  return element("tr", "", ...cells.map((cell) => element("td", "", cell)));
}

/** @param {string} text It is isolated, so that right-to-left text cannot reorder its neighbours. */
export function isolated(text) {
  return element("bdi", "", text);
}

/** @param {Pick<Monster, "hp" | "max_hp" | "shield" | "floor">} monster */
export function healthBar({ hp, max_hp, shield = 0, floor = 0 }) {
  const percentOf = (/** @type {number} */ amount) =>
    `${(100 * amount) / Math.max(max_hp, hp + shield)}%`;
  const [fill, absorb, mark] = ["fill", "shield", "floor"].map((name) => element("i", name));
  fill.style.width = percentOf(hp);
  fill.style.background = healthColour((100 * hp) / max_hp);
  absorb.style.width = percentOf(shield);
  mark.style.left = percentOf(Math.min(floor, max_hp));
  mark.hidden = floor === 0;
  return element("span", "bar", fill, absorb, mark);
}

/** @param {string} name A colour of style.css. */
export function ink(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** Bright red to dim teal, so that the hurt stand out by lightness as well as by hue. */
const healthStops = [
  [255, 70, 90],
  [255, 165, 70],
  [150, 170, 115],
  [42, 100, 120],
];

/** @param {number} percent */
export function healthColour(percent) {
  const place = (percent / 100) * (healthStops.length - 1);
  const [from, to] = [healthStops[Math.floor(place)], healthStops[Math.ceil(place)]];
  return `rgb(${from.map((level, channel) => level + (to[channel] - level) * (place % 1))})`;
}

export const healthColours = Array.from({ length: 101 }, (_, percent) => healthColour(percent));

export const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;
export const brief = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
}).format;

/** @param {number} value The least of 1, 2 and 5 times a power of ten that is not below it. */
export function roundAbove(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return ([1, 2, 5].find((step) => step * power >= value) ?? 10) * power;
}

/** @param {string} id A canvas, which is cleared and fitted to its box, in CSS pixels. */
export function blankCanvas(id) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId(id));
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  pen.textBaseline = "middle";
  pen.fillStyle = ink("faint");
  pen.strokeStyle = ink("line");
  return { pen, width, height };
}

/** @param {CanvasRenderingContext2D} pen @param {number[][]} points */
export function strokeThrough(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}
