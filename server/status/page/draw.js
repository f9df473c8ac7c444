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

/**
 * Leaves `parent` alone if nothing differs, or while the reader is clicking or has selected text
 * in it. Returns whether it has replaced the children.
 * @param {HTMLElement} parent @param {HTMLElement[]} children
 */
export function refill(parent, children) {
  const selection = getSelection();
  const isSelected = selection?.type === "Range" && selection.containsNode(parent, true);
  const isSame =
    children.length === parent.children.length &&
    children.every((child, at) => child.textContent === parent.children[at].textContent);
  if (isSame || isSelected || parent.matches(":active")) return false;
  parent.replaceChildren(...children);
  return true;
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
