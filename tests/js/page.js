// The live page, in a real Chromium.
import assert from "node:assert/strict";
import { after, before } from "node:test";

import { chromium } from "playwright-core";

export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});
after(() => browser.close());

/** Fails the test if the page throws, opens a dialog, or asks any other address for anything. */
export async function open(t, server, search = "", device = {}) {
  const page = await browser.newPage(device);
  page.setDefaultTimeout(30_000);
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
  await page.goto(server.url + search);
  return page;
}

export const shows = (page, selector, text) =>
  page.locator(selector, { hasText: text }).first().waitFor();

/** Waits until the list has exactly these monsters, in their order. */
export const lists = (page, { monsters }) =>
  page.waitForFunction(
    (wanted) =>
      String([...document.querySelectorAll("#ranking .id")].map((id) => id.textContent)) === wanted,
    String(monsters.map(({ id }) => `#${id}`)),
  );

export const picture = (page) => page.locator("#map").evaluate((canvas) => canvas.toDataURL());

/** The middle of the pixels of the map that have the colour of a monster at 0% HP. */
export const dyingDot = (page) =>
  page.locator("#map").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const places = [];
    for (let at = 0; at < data.length; at += 4) {
      if (String(data.slice(at, at + 4)) === "255,70,90,255") places.push(at / 4);
    }
    const mean = (part) =>
      places.reduce((sum, at) => sum + part(at), 0) / places.length / devicePixelRatio;
    return (
      places.length > 0 && {
        x: mean((at) => at % canvas.width),
        y: mean((at) => Math.floor(at / canvas.width)),
      }
    );
  });
