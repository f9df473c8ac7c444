// The panels around the field, and what the pointer and the keys do.
import { colours, playerColours } from "./brush.js";
import { buildingAt, drawField, drawMap, nameOf, pointUnder } from "./scene.js";
import { heroes } from "./subscriptions.js";

/** @import { Match, Point } from "./match.js" */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {HTMLElement} target @param {unknown} value */
function show(target, value) {
  if (target.textContent !== String(value)) target.textContent = String(value);
}

/** @param {unknown} message It fades by itself. */
export function say(message) {
  show(element("hint"), message instanceof Error ? message.message : message);
  element("hint").animate({ opacity: [1, 1, 0], offset: [0, 0.8] }, 5_000);
}

/** @param {string} panel @param {string} colour @param {() => void} onclick @param {string[]} lines */
function addButton(panel, colour, onclick, lines) {
  const button = Object.assign(document.createElement("button"), { onclick });
  button.style.setProperty("--colour", colour);
  for (const textContent of lines)
    button.append(Object.assign(document.createElement("span"), { textContent }));
  return element(panel).appendChild(button);
}

/** Returns a function that gives the chosen gun. @param {Match} match */
function offerGuns({ rules }) {
  let chosen = 0;
  const buttons = rules.gun_names.map((gun, at) => {
    const { price, about } = rules.guns[gun];
    return addButton("guns", colours[gun], () => choose(at), [gun, `${price} gold`, about]);
  });
  /** @param {number} wanted */
  function choose(wanted) {
    if (buttons[wanted]) chosen = wanted;
    buttons.forEach((button, at) => (button.ariaPressed = String(at === chosen)));
  }
  choose(0);
  addEventListener("keydown", ({ key }) => choose(Number(key) - 1));
  return () => rules.gun_names[chosen];
}

/** @param {Match} match */
export function play(match) {
  const [field, map] = ["field", "map"].map((id) => /** @type {HTMLCanvasElement} */ (element(id)));
  /** @type {Point | undefined} */
  let pointer;
  field.onpointermove = (event) => (pointer = pointUnder(field, event));

  if (match.hero) {
    const chosenGun = offerGuns(match);
    const walkTo = (/** @type {Point} */ goal) => match.call("walk", goal).catch(say);
    map.onpointerdown = (event) => walkTo(pointUnder(map, event));
    field.onpointerdown = (event) => {
      const building = buildingAt(match, pointUnder(field, event));
      if (building?.kind !== "Plot") return walkTo(pointUnder(field, event));
      const wish = { plot: building.id, gun: chosenGun() };
      match.call("build", wish).then((refusal) => refusal && say(refusal), say);
    };
  }
  say(match.hero ? "Click to walk. Click a + to build." : "Click a seat to follow its hero.");

  const seats = heroes.map((hero) => {
    const follow = () => match.follow(hero).catch(say);
    const button = addButton("seats", playerColours[hero], follow, ["", ""]);
    button.disabled = match.hero !== undefined;
    return /** @type {HTMLElement[]} */ ([...button.children]);
  });

  (function frame() {
    drawField(field, match, pointer);
    drawMap(map, match);
    for (const name of ["wave", "lives"]) show(element(name), match.number(name));
    for (const [at, [name, gold]] of seats.entries()) {
      show(name, nameOf(match, heroes[at]));
      show(gold, `${match.number(`gold ${heroes[at]}`)} gold`);
    }
    element("over").hidden = match.number("lives") > 0;
    requestAnimationFrame(frame);
  })();
}
