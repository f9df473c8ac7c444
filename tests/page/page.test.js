// The live page, in a real Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

import { startServer } from "./server.js";

const emptyWorld = ["--monsters", "0", "--tick-rate", "0"];
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});
after(() => browser.close());

/** Fails the test if the page throws, opens a dialog, or asks any other address for anything. */
async function open(t, server) {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on(
    "request",
    (request) => request.url().startsWith(server.url) || faults.push(request.url()),
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(server.url);
  return page;
}

const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/** Axes and labels are grey, so these are the data's. */
const colouredPixels = (page, id) =>
  page.locator(id).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red > data[at + 2] + 60).length;
  });

test("the ranking is the server's, and follows a fight", async (t) => {
  const server = await startServer(t, ["--tick-rate", "0"]);
  const page = await open(t, server);
  const checkRanking = async () => {
    const rows = await page.locator("#ranking li").allTextContents();
    assert.deepEqual(
      rows.map((row) => Number(/#(\d+) /.exec(row)[1])),
      server.call("lowest").monsters.map(({ id }) => id),
    );
  };
  await shows(page, "#living", "10,000");
  await checkRanking();
  for (const id of ["#map", "#heap", "#histogram"]) {
    assert.ok((await colouredPixels(page, id)) > 50, id);
  }

  const { killed } = server.call("cast", { count: 3, damage: 1e6, source: 77 });
  await shows(page, "#living", "9,997");
  await checkRanking();
  assert.match(
    await page.locator("#deaths li").first().textContent(),
    RegExp(`#${killed[2]}by 77`),
  );
});

test("a kind that is markup stays text", async (t) => {
  const server = await startServer(t, emptyWorld);
  const page = await open(t, server);
  await shows(page, "#map-note", "no monster");
  const kind = "<img src=x onerror=alert(1)></script>";
  server.call("spawn", { monsters: [1, 2].map(() => ({ kind, max_hp: 5 })) });
  server.call("damage", { id: 1, amount: 5 });
  await shows(page, "#deaths", kind);
  await shows(page, "#ranking", kind);
  assert.equal(await page.locator("img").count(), 0);
});

test("a large world is sampled, and the charts follow a running clock", async (t) => {
  const server = await startServer(t, ["--monsters", "200000"]);
  const page = await open(t, server);
  await shows(page, "#map-note", "a sample of 10,000");
  await shows(page, "#hits-now", /^0$/);
  await shows(page, "#tick-time-now", "µs");
});

test("it says when the server is gone, and resumes when one is back", async (t) => {
  const server = await startServer(t, emptyWorld);
  const page = await open(t, server);
  await shows(page, "#status", "Live");
  await server.stop();
  await shows(page, "#status", "gone");
  await startServer(t, ["--monsters", "7", "--http-port", new URL(server.url).port]);
  await shows(page, "#living", "7");
  await shows(page, "#status", "Live");
});

test("it asks for the token, and keeps it across a reload", async (t) => {
  const token = "sésame+%41";
  const server = await startServer(t, ["--monsters", "7"], token);
  const page = await open(t, server);
  const submit = async (text) => {
    await page.getByLabel("token").fill(text);
    await page.keyboard.press("Enter");
  };
  await submit("wrong");
  await shows(page, "#login-error", "refused");
  assert.equal(await page.locator("#ranking li").count(), 0);
  await submit(token);
  await shows(page, "#living", "7");
  await page.reload();
  await shows(page, "#living", "7");
  assert.equal(page.url(), server.url);
});
