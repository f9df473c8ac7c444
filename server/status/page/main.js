// Polls while the tab is visible, and hands what it gets to the present visit.
import { byId, setText } from "./draw.js";
import { connectedClient, dropClient, fetchNews } from "./feed.js";
import { setUpLists } from "./lists.js";
import { setUpLogin, showLogin } from "./login.js";
import { setUpMapControls } from "./map_controls.js";
import { setSelectedId, setSharedFrame, setUpQuery } from "./query.js";
import { Visit } from "./visit.js";
import { refreshWorlds, setUpWorlds } from "./worlds.js";

/** @type {Visit | undefined} */
let visit;
let isPaused = false;
let hasNewInput = false;
/** @type {number | undefined} A monster that has been chosen, and has yet to be brought into sight. */
let sought;
let endWait = () => {};

/** @param {Scene} scene */
function enterScene(scene) {
  const before = visit?.scene.info.epoch;
  if (visit && before !== scene.info.epoch) {
    visit.map.close();
    dropClient();
    // The reader's place on the map still means something if the same world has come back.
    if (!scene.info.starts.some(({ epoch }) => epoch === before)) setSharedFrame(undefined);
    visit = undefined;
  }
  visit ??= new Visit(scene);
  visit.take(scene);
}

function revealSought() {
  const inspection = visit?.inspection;
  if (!inspection?.hasDetails || inspection.id !== sought) return;
  sought = undefined;
  if (inspection.monster) visit?.map.bringIntoSight(inspection.monster.pos);
  byId("monster").scrollIntoView({ block: "nearest" });
}

/** @returns {Promise<string | undefined>} What is wrong, if anything. */
async function refresh() {
  if (!isPaused || !visit) {
    const news = await fetchNews();
    if ("scene" in news) showLogin(false);
    else if (news.needsToken) showLogin(true, news.refusedToken);
    if (!("scene" in news)) return news.problem;
    if (isPaused && visit) return undefined;
    enterScene(news.scene);
  }
  try {
    const client = await connectedClient();
    await Promise.all([visit?.refresh(client, isPaused), refreshWorlds(client)]);
    return undefined;
  } catch (error) {
    dropClient();
    return `No answer: ${error instanceof Error ? error.message : error}`;
  } finally {
    visit?.draw(isPaused);
    revealSought();
  }
}

function refreshNow() {
  hasNewInput = true;
  endWait();
}

/** @param {number | undefined} id */
function select(id) {
  setSelectedId((sought = id));
  refreshNow();
}

async function watch() {
  for (;;) {
    hasNewInput = false;
    const problem = await refresh();
    const rate = visit?.scene.info.tick_rate;
    const live = rate ? `Live at ${rate} Hz` : "Live, on the manual clock";
    setText("status", problem ?? (isPaused ? "Paused" : live));
    document.body.classList.toggle("live", !problem);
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
setUpMapControls(() => visit?.map, select);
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
onresize = () => visit?.draw(isPaused);
watch();
