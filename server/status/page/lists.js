// The ranking, and the feed of deaths.
import { byId, element, healthColour, whole } from "./draw.js";

/**
 * The kind is isolated, so that right-to-left text in it cannot reorder its neighbours.
 * @param {string} kind @param {string} detail
 */
function nameCell(kind, detail) {
  const cell = element("span", "", element("bdi", "", kind), " ", element("small", "", detail));
  cell.title = `${kind} ${detail}`;
  return cell;
}

/** @param {Monster} monster @param {number} index */
function rankingRow({ id, kind, flags, hp, max_hp }, index) {
  const percent = (100 * hp) / max_hp;
  const fill = element("i", "");
  fill.style.width = `${percent}%`;
  fill.style.background = healthColour(percent);
  return element(
    "li",
    "",
    element("small", "number", String(index + 1)),
    nameCell(kind, `#${id} ${flags.join(" | ")}`),
    element("span", "bar", fill),
    element("span", "number", whole(hp), element("small", "", ` / ${whole(max_hp)}`)),
  );
}

/** @param {Death} death */
function deathRow({ tick, id, kind, source }) {
  return element(
    "li",
    "",
    nameCell(kind, `#${id}`),
    element("small", "", source === null ? "" : `by ${source}`),
    element("small", "number", `tick ${whole(tick)}`),
  );
}

/** @param {Scene} scene */
export function drawLists({ lowest, deaths }) {
  byId("ranking").replaceChildren(...lowest.map(rankingRow));
  byId("deaths").replaceChildren(...deaths.map(deathRow).reverse());
}
