// That the live page says nothing stale or false.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { connect } from "../../client/js/src/node.js";
import { dyingDot, lists, open, phone, picture, shows } from "./page.js";
import { emptyWorld, startServer } from "./server.js";

const spawn = (server, ...monsters) =>
  server.call("spawn", { monsters: monsters.map((monster) => ({ max_hp: 900, ...monster })) });
const text = (page, selector) => page.locator(selector).textContent();

/** Waits for what a style sheet has written into an element. */
const says = (page, selector, wanted, part = "::before") =>
  page.waitForFunction(
    ([its, words, pseudo]) =>
      getComputedStyle(document.querySelector(its), pseudo).content.includes(words),
    [selector, wanted, part],
  );

/** Waits until the dying monster is drawn at a place for which `holds` is true. */
async function dyingDotIs(page, holds) {
  const { width, height } = await page.locator("#map").boundingBox();
  for (const end = Date.now() + 30_000; ;) {
    const place = await dyingDot(page);
    if (place && holds(place.x / width, place.y / height)) return;
    assert.ok(Date.now() < end, JSON.stringify(place));
  }
}
const isMiddle = (x, y) => Math.abs(x - 0.5) + Math.abs(y - 0.5) < 0.02;

test("another world shows nothing of the last, and the map frames what is there", async (t) => {
  const server = await startServer(t, ["--tick-rate", "0"]);
  const page = await open(t, server, "?id=1&map=0_1_5_5_9_9");
  await shows(page, "#monster-title", "#1");
  server.call("damage", { id: 1, amount: 1, source: 77 });
  server.call("step");
  await shows(page, "#log", "#77");
  await server.stop();

  const other = await startServer(t, [...emptyWorld, "--http-port", new URL(server.url).port]);
  await says(page, "#ranking", "No living monster");
  assert.equal(await text(page, "#log"), "");
  const trio = (x, gap) => [0, -1, 1].map((at) => ({ hp: at ? 900 : 1, pos: [x + at * gap, 0] }));
  // The second is far away, and the third would be one spot among the second.
  for (const monsters of [trio(0, 100), trio(1e6, 1_000), trio(1e6 + 500, 1)]) {
    other.call("despawn", { ids: other.call("list").monsters.map(({ id }) => id) });
    spawn(other, ...monsters);
    await lists(page, other.call("lowest"));
    await dyingDotIs(page, isMiddle);
  }
});

test("a death belongs to its life, however many others follow", async (t) => {
  const server = await startServer(t, ["--tick-rate", "0"]);
  server.call("update", { monsters: [{ id: 1, respawn: 2, ledger: true }] });
  const page = await open(t, server, "?id=1");
  await says(page, "#credit", "Nobody has any yet");
  server.call("damage", { id: 1, amount: 1e9, source: 77, pure: true });
  server.call("cast", { count: 100, damage: 1e9, pure: true });
  await shows(page, "#death-count", "101");
  await shows(page, "#monster-state", "came from #77");
  await shows(page, "#credit", "#77");

  // The page sees nothing of this life but its events.
  await page.getByRole("button", { name: "Pause" }).click();
  await shows(page, "#status", "Paused");
  server.call("step", { ticks: 3 });
  server.call("damage", { id: 1, amount: 1, source: 88, pure: true });
  server.call("despawn", { ids: [1] });
  server.call("step");
  await page.getByRole("button", { name: "Pause" }).click();
  await shows(page, "#monster-state", /^No monster has this id now.$/);
  await shows(page, "#causes", /^#88hit1 HPTotal1 HP$/);
  assert.equal(await text(page, "#credit"), "");
});

test("selected text holds a panel and says so, but not for another monster", async (t) => {
  const server = await startServer(t, emptyWorld);
  spawn(server, { hp: 111 }, { hp: 222 });
  const page = await open(t, server, "?id=1");
  await page.locator("#monster-state p").selectText();
  server.call("damage", { id: 1, amount: 1 });
  await says(page, "#monster", "Held", "::after");
  await shows(page, "#monster-state", "111 of");
  await page.getByRole("button", { name: "Inspect Monster 2" }).dispatchEvent("click");
  await shows(page, "#monster-title", "#2");
  assert.match(await text(page, "#monster-state"), /222 of/);
});

test("damage is added up by cause, and a bar follows its shield", async (t) => {
  const server = await startServer(t, emptyWorld);
  const client = await connect(server.address);
  t.after(() => client.close());
  spawn(server, { max_hp: 100_000 });
  const page = await open(t, server, "?id=1");
  await shows(page, "#log-note", "next step");
  const poison = { name: "Poison", damage: 900, every: 1, times: 1 };
  for (let source = 0; source < 25; source++) {
    if (source < 5) await client.call("damage", { id: 1, amount: 1_000, source });
    else await client.call("effect.add", { ids: [1], effect: poison, source });
  }
  server.call("step");
  await shows(page, "#causes", /^20 sourcesPoison18,000 HP5 sourceshit5,000 HPTotal23,000 HP$/);

  await shows(page, "#ranking", "77,000");
  server.call("effect.add", { ids: [1], effect: { name: "Ward", absorb: 10_000 } });
  await page.locator('#ranking .shield[style*="width: 10%"]').waitFor({ state: "attached" });
});

test("a refusal that was on its way does not count against a new token", async (t) => {
  const server = await startServer(t, ["--monsters", "7"], { LASTHIT_TOKEN: "sesame" });
  const page = await open(t, server);
  await page.getByLabel("token").fill("sesame");
  const poll = await new Promise((resolve) => page.route("**/scene-*", resolve, { times: 1 }));
  await page.keyboard.press("Enter");
  await poll.continue();
  await shows(page, "#living", "7");
});

test("a log outlives its connection, and marks the gap", async (t) => {
  const server = await startServer(t, emptyWorld);
  spawn(server, {});
  const page = await open(t, server);
  await page.addInitScript(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (message) {
      window.lastSocket = this;
      send.call(this, message);
    };
  });
  await page.goto(`${server.url}?id=1`);
  await shows(page, "#monster-title", "#1");
  server.call("damage", { id: 1, amount: 5 });
  server.call("step");
  await shows(page, "#log", "895 HP");
  await page.evaluate(() => window.lastSocket.close());
  await shows(page, "#log", /^Events may be missing here.*895 HP$/);
  await shows(page, "#causes", "At least5 HP");
});

test("a close-up shows everyone, and its address gives the same view", async (t) => {
  const server = await startServer(t, ["--monsters", "200000", "--tick-rate", "0"]);
  const page = await open(t, server);
  await shows(page, "#map-note", "a sample");
  await page.locator("#map").focus();
  for (let presses = 0; presses < 9; presses++) await page.keyboard.press("+");
  await page.waitForURL(/map=/);
  await shows(page, "#map-note", /^all [\d,]+ within/);
  const [note, before] = [await text(page, "#map-note"), await picture(page)];
  const [, , x, y] = new URL(page.url()).searchParams.get("map").split("_").map(Number);
  const [count, radius] = note.match(/[\d,.]+/g).map((word) => Number(word.replace(",", "")));
  const within = (share) =>
    server.call("lowest", {
      count: 10_000,
      where: { near: { pos: [x, y], radius: share * radius } },
    });
  assert.ok(within(0.99).monsters.length <= count && count <= within(1.01).monsters.length);

  await page.reload();
  await shows(page, "#map-note", note);
  assert.equal(await picture(page), before);
});

test("the map goes to a monster that is found, and fits a filter", async (t) => {
  const server = await startServer(t, emptyWorld);
  spawn(server, { pos: [0, 0] }, { pos: [100, 100] }, { pos: [90, 5], hp: 1, kind: "Rare" });
  const page = await open(t, server, "?map=0_1_0_0_5_5");
  await page.getByLabel("Monster id").fill("3");
  await page.keyboard.press("Enter");
  await dyingDotIs(page, isMiddle);
  await page.getByRole("button", { name: "Fit" }).click();
  await dyingDotIs(page, (x, y) => x > 0.6 && y > 0.6);
  await page.getByLabel("Kind").fill("Rare");
  await page.keyboard.press("Enter");
  await lists(page, { monsters: [{ id: 3 }] });
  await page.getByRole("button", { name: "Fit" }).click();
  await dyingDotIs(page, isMiddle);
});

test("a dying monster shows in a ringed pack, in the map's corner", async (t) => {
  const server = await startServer(t, emptyWorld);
  const pack = Array.from({ length: 81 }, (_, at) => ({ pos: [at % 9, Math.floor(at / 9)] }));
  spawn(server, ...pack, { pos: [4, 4], hp: 1 });
  const page = await open(t, server, "?map=0_1_200_200_400_400");
  await dyingDotIs(page, (x, y) => x < 0.5 && y > 0.9);
});

test("a phone scrolls past the map, keeps the status, and shows names by long ids", async (t) => {
  const server = await startServer(t, emptyWorld);
  spawn(server, { id: 2 ** 53 - 1, kind: "Ancient Marsh Troll", max_hp: 99_999 });
  const page = await open(t, server, "", phone);
  const name = page.locator("#ranking li > :nth-child(2)");
  assert.ok(await name.evaluate((cell) => cell.scrollWidth <= cell.clientWidth));

  const { x, y } = await page.locator("#map").boundingBox();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: x + 100, y: y + 250 });
  for (let up = 25; up <= 250; up += 25) await touch("touchMove", { x: x + 100, y: y + 250 - up });
  await touch("touchEnd");
  await page.waitForFunction(() => scrollY > 100);
  assert.ok((await page.locator("#status").boundingBox()).y >= 0);
});

test("an empty list gives its true reason, or none", async (t) => {
  const server = await startServer(t, emptyWorld);
  const page = await open(t, server, "?flags=Shiny");
  await says(page, "#ranking", "refused");
  await says(page, "#deaths", "Nobody has died");
  await server.stop();
  await says(page, "#deaths", "none");
});

test("failed storage is not shown as a world in which nobody has died", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "lasthit-js-"));
  const server = await startServer(t, [...emptyWorld, "--data-dir", folder]);
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  spawn(server, {});
  server.call("damage", { id: 1, amount: 900 });
  execFileSync("prlimit", ["--pid", String(server.pid), "--fsize=1"]);
  assert.throws(() => spawn(server, {}));
  const page = await open(t, server);
  await shows(page, "#status", "Storage has failed");
  for (const list of ["#deaths", "#ranking"]) await says(page, list, "none");
});
