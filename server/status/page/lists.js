// The query's answer, and the newest deaths. Each row selects its monster.
import { brief, byId, element, healthBar, isolated, refill, setText, whole } from "./draw.js";
/** @import { Ranking } from "./visit.js" */

/** @param {number} id @param {string} kind @param {string} detail */
function monsterCells(id, kind, detail) {
  const button = element("button", "id", `#${id}`);
  button.setAttribute("aria-label", `Inspect ${kind} ${id}`);
  button.dataset.id = String(id);
  const name = element("span", "", isolated(kind), " ", element("small", "", detail));
  name.title = `${kind} ${detail}`;
  return [button, name];
}

/** @param {number} hp */
const shortHp = (hp) => (hp < 100_000 ? whole(hp) : brief(hp));

/** @param {Monster} monster */
function rankingRow(monster) {
  const { id, kind, flags, granted = [], hp, max_hp } = monster;
  const health = element(
    "span",
    "number",
    shortHp(hp),
    element("small", "", ` / ${shortHp(max_hp)}`),
  );
  health.title = `${whole(hp)} of ${whole(max_hp)} HP`;
  return element(
    "li",
    "",
    ...monsterCells(id, kind, [...flags, ...granted].join(" | ")),
    healthBar(monster),
    health,
  );
}

/** @param {Death} death */
function deathRow({ tick, id, kind, source }) {
  const cells = monsterCells(id, kind, source === null ? "" : `by ${source}`);
  return element("li", "", ...cells, element("small", "number", `tick ${whole(tick)}`));
}

/** @param {HTMLElement} list */
const buttonsOf = (list) => [...list.querySelectorAll("button")];

/**
 * A list is one stop for the Tab key, and keeps the focus through its updates.
 * @param {HTMLElement} list @param {number | undefined} selected @param {() => void} fill
 */
function updateList(list, selected, fill) {
  const before = buttonsOf(list);
  const place = before.findIndex((button) => button === document.activeElement);
  fill();
  const buttons = buttonsOf(list);
  list.classList.toggle(
    "long-ids",
    buttons.some(({ dataset }) => Number(dataset.id) >= 1e8),
  );
  const focused =
    buttons.find((button) => button.dataset.id === before[place]?.dataset.id) ??
    buttons[Math.min(place, buttons.length - 1)];
  focused?.focus({ preventScroll: true });
  for (const button of buttons) {
    button.tabIndex = button === (focused ?? buttons[0]) ? 0 : -1;
    button.setAttribute("aria-current", String(button.dataset.id === String(selected)));
  }
}

/** @param {Ranking | undefined} ranking @param {string} subject @param {number | undefined} selected */
export function drawRanking(ranking, subject, selected) {
  const list = byId("ranking");
  const whenEmpty =
    ranking && (ranking.refusal ? "The query was refused." : "No living monster matches.");
  if (ranking) setText("ranking-title", ranking.title);
  setText("query-error", ranking?.refusal ?? "");
  const rows = ranking?.monsters.map(rankingRow) ?? [];
  updateList(list, selected, () => refill(list, rows, subject, whenEmpty));
}

/** @param {Scene} scene @param {number | undefined} selected */
export function drawDeaths({ deaths, info }, selected) {
  const list = byId("deaths");
  const whenEmpty = info.last_death > 0 ? "No record is kept." : "Nobody has died.";
  const rows = deaths.map(deathRow).reverse();
  updateList(list, selected, () => refill(list, rows, info.epoch, whenEmpty));
}

/** @param {(id: number) => void} select */
export function setUpLists(select) {
  for (const list of [byId("ranking"), byId("deaths")]) {
    list.onclick = ({ target }) => {
      const button = /** @type {Element} */ (target).closest("li")?.querySelector("button");
      if (button && (target === button || getSelection()?.type !== "Range"))
        select(Number(button.dataset.id));
    };
    list.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const buttons = buttonsOf(list);
      buttons[buttons.findIndex((button) => button === event.target) + step]?.focus();
    };
  }
}
