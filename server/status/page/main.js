// Polls while the tab is visible, and hands each scene to the panels.
import { drawHistogram, drawHistories, remember } from "./charts.js";
import { byId, whole } from "./draw.js";
import { fetchNews, hasToken, keepToken } from "./feed.js";
import { drawHeap } from "./heap.js";
import { drawLists } from "./lists.js";
import { drawMap } from "./map.js";

/** @param {string} text @param {boolean} live */
function showStatus(text, live) {
  // A screen reader would read an unchanged status again.
  if (byId("status").textContent !== text) byId("status").textContent = text;
  document.body.classList.toggle("live", live);
}

/** @param {Scene} scene */
function showScene(scene) {
  const { info } = scene;
  showStatus(
    info.tick_rate > 0 ? `Live at ${info.tick_rate} Hz` : "Live, on the manual clock",
    true,
  );
  const counts = {
    tick: info.tick,
    living: info.monsters,
    waiting: info.waiting,
    "death-count": info.last_death,
    clients: info.connections,
  };
  for (const [id, count] of Object.entries(counts)) byId(id).textContent = whole(count);
  remember(info);
  for (const draw of [drawMap, drawLists, drawHeap, drawHistogram, drawHistories]) draw(scene);
}

/** @returns {Promise<void>} Settles once a token has been typed. */
function askForToken() {
  const [form, input] = [byId("login"), /** @type {HTMLInputElement} */ (byId("token"))];
  byId("login-error").textContent = hasToken() ? "The server refused that token." : "";
  byId("panels").hidden = true;
  form.hidden = false;
  input.focus();
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      keepToken(input.value);
      input.value = "";
      form.hidden = true;
      byId("panels").hidden = false;
      resolve();
    };
  });
}

/** @param {number} milliseconds A hidden tab gets no frames, so it waits until it is seen again. */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), milliseconds));
}

async function watch() {
  for (;;) {
    const news = await fetchNews();
    if ("scene" in news) {
      showScene(news.scene);
      await pause(200);
    } else {
      showStatus(news.problem, false);
      await (news.needsToken ? askForToken() : pause(1000));
    }
  }
}

watch();
