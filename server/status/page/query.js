// The page's URL holds the query, the selected monster and the map's place, so a view can be shared.
import { byId } from "./draw.js";

const queryForm = () => /** @type {HTMLFormElement} */ (byId("query"));
const queryNames = ["by", "reverse", "team", "kind", "flags"];
const urlParameters = () => new URLSearchParams(location.search);

/** @param {Record<string, string | undefined>} changes */
function changeUrl(changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history.replaceState(null, "", url);
}

/** The server judges it. @returns {Methods["lowest"]["params"]} */
export function currentQuery() {
  const given = urlParameters();
  const listOf = (/** @type {string} */ name) =>
    given
      .get(name)
      ?.split(",")
      .map((item) => item.trim())
      .filter(Boolean);
  const team = listOf("team")?.map((item) => (/^\d+$/.test(item) ? Number(item) : item));
  return /** @type {Methods["lowest"]["params"]} */ ({
    by: given.get("by") || undefined,
    reverse: given.has("reverse"),
    where: { team, kind: listOf("kind"), flags: given.get("flags") ?? undefined },
  });
}

/** @param {Methods["lowest"]["params"]} query */
export function titleOf({ by = "hp", reverse }) {
  if (by === "deficit") return `${reverse ? "Least" : "Most"} hurt 100`;
  return `${reverse ? "Highest" : "Lowest"} 100${by === "hp" ? "" : ` by ${by}`}`;
}

/** @param {Methods["lowest"]["params"]} query */
export const hasFilter = ({ where = {} }) => Object.values(where).some(Boolean);

/** The two axes, the middle and the span, if the URL has sound ones. */
export function sharedFrame() {
  const place = urlParameters().get("map")?.split("_").map(Number) ?? [];
  const isSound =
    place.length === 6 &&
    ["0,1", "0,2", "1,2"].includes(String(place.slice(0, 2))) &&
    place.slice(2, 4).every((coordinate) => Math.abs(coordinate) <= 1e9) &&
    place.slice(4).every((length) => length > 0 && length <= 1e10);
  return isSound ? place : undefined;
}

/** @param {number[] | undefined} place */
export function setSharedFrame(place) {
  changeUrl({ map: place?.join("_") });
}

export function selectedId() {
  const text = urlParameters().get("id") ?? "";
  return /^\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : undefined;
}

/** @param {number | undefined} id */
export function setSelectedId(id) {
  changeUrl({ id: id?.toString() });
}

/** @param {() => void} onQuery @param {(id: number) => void} select */
export function setUpQuery(onQuery, select) {
  for (const name of queryNames) {
    const field = /** @type {HTMLInputElement} */ (queryForm().elements.namedItem(name));
    if (field.type === "checkbox") field.checked = urlParameters().has(name);
    else field.value = urlParameters().get(name) ?? "";
  }
  queryForm().onchange = queryForm().onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = new FormData(queryForm());
    changeUrl(
      Object.fromEntries(queryNames.map((name) => [name, typed.get(name)?.toString().trim()])),
    );
    onQuery();
  };
  byId("find").onsubmit = (event) => {
    event.preventDefault();
    select(Number(/** @type {HTMLInputElement} */ (byId("find-id")).value.replace("#", "")));
  };
}
