// Polls while the tab is visible, and hands what it gets to the panels.
import { RpcError } from "../../../client/js/src/errors.js";
import { drawHistogram, drawHistories, remember } from "./charts.js";
import { CombatLog } from "./combat_log.js";
import { byId, setText, whole } from "./draw.js";
import { connectedClient, dropClient, fetchNews } from "./feed.js";
import { drawHeap } from "./heap.js";
import { drawLists, setUpLists } from "./lists.js";
import { setUpLogin, showLogin } from "./login.js";
import { drawMap, setUpMap } from "./map.js";
import { drawDetails, fetchDetails } from "./monster.js";
import { currentQuery, selectedId, setSelectedId, setUpQuery, titleOf } from "./query.js";
import { ScriptLog } from "./script_log.js";
import { refreshWorlds, setUpWorlds } from "./worlds.js";
/** @import { Client } from "../../../client/js/src/client.js" */

/** What the panels show. While the page is paused, only a new query or selection changes it. */
const view = {
  scene: /** @type {Scene | undefined} */ (undefined),
  query: "",
  listed: /** @type {Monster[]} */ ([]),
  details: /** @type {import("./monster.js").Details | undefined} */ (undefined),
  log: /** @type {{id: number, lines: CombatLog} | undefined} */ (undefined),
  script: /** @type {ScriptLog | undefined} */ (undefined),
};
let isPaused = false;
let hasNewInput = false;
let endWait = () => {};

/** @param {string} text @param {boolean} live */
function showStatus(text, live) {
  setText("status", text);
  document.body.classList.toggle("live", live);
}

function drawPanels() {
  const { scene, listed, details, log } = view;
  if (!scene) return;
  const { info } = scene;
  const counts = {
    tick: info.tick,
    living: info.monsters,
    waiting: info.waiting,
    "death-count": info.last_death,
    clients: info.connections,
  };
  for (const [id, count] of Object.entries(counts)) setText(id, whole(count));
  byId("monster").hidden = !details;
  if (details) drawDetails(details, scene.deaths);
  if (!isPaused) for (const lines of [log?.lines, view.script]) lines?.draw();
  drawLists(listed, scene.deaths, details?.id);
  drawMap(scene, listed, details?.monster, isPaused);
  for (const draw of [drawHeap, drawHistogram, drawHistories]) draw(scene);
}

/** @param {Client} client */
async function refreshList(client) {
  const query = currentQuery();
  if (isPaused && view.query === JSON.stringify(query)) return;
  view.query = JSON.stringify(query);
  try {
    /** @type {Methods["lowest"]["params"]["fields"]} */
    const fields = ["hp", "max_hp", "kind", "pos", "motion", "flags", "granted", "shield", "floor"];
    const { monsters } = await client.call("lowest", { ...query, fields });
    view.listed = /** @type {Monster[]} */ (monsters);
    setText("ranking-title", titleOf(query));
    setText("query-error", "");
  } catch (error) {
    if (!(error instanceof RpcError)) throw error;
    view.listed = [];
    setText("query-error", error.message);
  }
}

/** @param {Client} client */
async function refreshSelection(client) {
  const id = selectedId();
  if (view.log?.id !== id) {
    view.log?.lines.close();
    view.log = undefined;
    if (id !== undefined)
      view.log = { id, lines: new CombatLog(await client.events({ ids: [id] })) };
    view.log?.lines.draw();
  }
  if (id === undefined) view.details = undefined;
  else if (!isPaused || view.details?.id !== id) view.details = await fetchDetails(client, id);
}

/** @returns {Promise<string | undefined>} What is wrong, if anything. */
async function refresh() {
  if (!isPaused) {
    const news = await fetchNews();
    if ("scene" in news || news.needsToken) showLogin("needsToken" in news);
    if (!("scene" in news)) return news.problem;
    if (isPaused) return undefined;
    view.scene = news.scene;
    remember(news.scene.info);
  }
  try {
    const client = await connectedClient();
    view.script ??= new ScriptLog(await client.events({ kinds: ["print", "script_error"] }));
    await Promise.all([refreshList(client), refreshSelection(client), refreshWorlds(client)]);
    return undefined;
  } catch (error) {
    dropClient();
    view.log = view.script = undefined;
    return `No answer: ${error instanceof Error ? error.message : error}`;
  } finally {
    drawPanels();
  }
}

function refreshNow() {
  hasNewInput = true;
  endWait();
}

/** @param {number | undefined} id */
function select(id) {
  setSelectedId(id);
  refreshNow();
}

async function watch() {
  for (;;) {
    hasNewInput = false;
    const opensMonster = selectedId() !== view.details?.id;
    const problem = await refresh();
    if (opensMonster) byId("monster").scrollIntoView({ block: "nearest" });
    const rate = view.scene?.info.tick_rate;
    const live = rate ? `Live at ${rate} Hz` : "Live, on the manual clock";
    showStatus(problem ?? (isPaused ? "Paused" : live), !problem);
    if (hasNewInput) continue;
    await new Promise((resolve) => {
      endWait = () => resolve(undefined);
      // A hidden tab gets no frames, so it waits until it is seen again.
      if (!isPaused) setTimeout(() => requestAnimationFrame(resolve), problem ? 1000 : 200);
    });
  }
}

setUpLogin(refreshNow);
setUpQuery(refreshNow, select);
setUpWorlds(refreshNow);
setUpMap(select);
setUpLists(select);
byId("monster-close").onclick = () => {
  select(undefined);
  byId("find-id").focus({ preventScroll: true });
};
byId("pause").onclick = () => {
  isPaused = !isPaused;
  byId("pause").setAttribute("aria-pressed", String(isPaused));
  refreshNow();
};
onresize = drawPanels;
watch();
