// The list of worlds, and a replay's controls. Opening another world loads the page afresh, so nothing
// of one world is left to be shown in the next.
import { byId, element, setText, whole } from "./draw.js";
import { connectedClient, dropClient, worldName } from "./feed.js";
/** @import { Client } from "../../../client/js/src/client.js" */
/** @import { WorldSummary } from "../../../client/js/types/protocol.js" */

const inputById = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {WorldSummary | undefined} */
let ownWorld;
let listExpires = 0;

/** @param {WorldSummary} world */
function worldOption({ name, monsters, tick_rate, replay, locked }) {
  const option = element("option", "");
  const state = locked ? "locked" : replay ? "replay" : tick_rate ? `${tick_rate} Hz` : "paused";
  return Object.assign(option, { value: name, label: `${whole(monsters)} monsters, ${state}` });
}

/** The field offers the first thousand, and takes any name. @param {Client} client */
export async function refreshWorlds(client) {
  if (performance.now() > listExpires) {
    const { worlds, all_worlds } = await client.call("worlds.list");
    listExpires = performance.now() + 2_000;
    byId("world-names").replaceChildren(...worlds.map(worldOption));
    setText("world-count", `of ${whole(all_worlds)}`);
  }
  [ownWorld] = (await client.call("worlds.list", { name: worldName })).worlds;
  const span = ownWorld?.replay ? ownWorld.history : undefined;
  byId("replay").hidden = !span;
  if (!span) return;
  setText("replay-play", ownWorld.tick_rate ? "Pause replay" : "Play");
  setText("replay-place", `tick ${whole(ownWorld.tick)} of ${whole(span.last_tick)}`);
  const slider = inputById("replay-tick");
  Object.assign(slider, { min: span.first_tick, max: span.last_tick });
  if (!slider.matches(":active, [aria-busy]")) slider.valueAsNumber = ownWorld.tick;
}

/** @param {(client: Client) => Promise<unknown>} request */
async function controlReplay(request) {
  try {
    await request(await connectedClient());
    setText("replay-error", "");
  } catch (error) {
    setText("replay-error", error instanceof Error ? error.message : "");
  }
}

/** @param {() => void} onChange */
export function setUpWorlds(onChange) {
  const field = inputById("world");
  field.placeholder = worldName;
  const open = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (field.value && field.checkValidity()) location.search = `world=${field.value}`;
  };
  byId("worlds").onsubmit = field.onchange = open;
  byId("replay-play").onclick = async () => {
    const tick_rate = ownWorld?.tick_rate ? 0 : inputById("replay-rate").valueAsNumber;
    await controlReplay((client) => client.call("worlds.set", { name: worldName, tick_rate }));
    onChange();
  };
  const slider = inputById("replay-tick");
  slider.onchange = async () => {
    const tick = slider.valueAsNumber;
    slider.setAttribute("aria-busy", "true");
    await controlReplay(async (client) => {
      await client.call("worlds.seek", { name: worldName, tick });
      dropClient(); // It was in the world that the new one has replaced.
    });
    slider.removeAttribute("aria-busy");
    onChange();
  };
}
