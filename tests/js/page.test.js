// What the live page can do.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { connect } from "../../client/js/src/node.js";
import { browser, dyingDot, lists, open, phone, picture, shows } from "./page.js";
import { emptyWorld, startServer } from "./server.js";

const marsh = new URL("../../examples/marsh.csv", import.meta.url).pathname;

/** Axes and labels are grey, so these are the data's. */
const colouredPixels = (page, id) =>
  page.locator(id).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red > data[at + 2] + 60).length;
  });

test("the ranking is the server's, and follows a fight", async (t) => {
  const server = await startServer(t, ["--tick-rate", "0"]);
  const page = await open(t, server);
  await shows(page, "#living", "10,000");
  await lists(page, server.call("lowest"));
  for (const id of ["#map", "#heap", "#histogram"]) {
    assert.ok((await colouredPixels(page, id)) > 50, id);
  }

  const { killed } = server.call("cast", { count: 3, damage: 1e6, source: 77 });
  await shows(page, "#living", "9,997");
  await lists(page, server.call("lowest"));
  assert.match(
    await page.locator("#deaths li").first().textContent(),
    RegExp(`#${killed[2]}.* by 77`),
  );
});

test("a kind that is markup stays text", async (t) => {
  const server = await startServer(t, emptyWorld);
  const page = await open(t, server);
  await page.getByText("lasthit import FILE").waitFor();
  const kind = "<img src=x onerror=alert(1)></script>";
  server.call("spawn", { monsters: [1, 2].map(() => ({ kind, max_hp: 5 })) });
  server.call("damage", { id: 1, amount: 5 });
  await shows(page, "#deaths", kind);
  await page.locator("#ranking li", { hasText: kind }).click();
  await shows(page, "#monster-title", kind);
  server.call("effect.add", { ids: [2], effect: { name: kind, damage: 1, every: 1 } });
  server.call("step");
  for (const table of ["#effects", "#causes", "#log"]) await shows(page, table, kind);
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
  const server = await startServer(t, ["--monsters", "7"], {
    LASTHIT_TOKEN: "main",
    LASTHIT_READ_TOKEN: token,
  });
  const page = await open(t, server);
  const submit = async (text) => {
    await page.getByLabel("token").fill(text);
    await page.keyboard.press("Enter");
  };
  await submit("x".repeat(20_000));
  await shows(page, "#login-error", "4,096 bytes");
  await submit("wrong");
  await shows(page, "#login-error", "refused");
  assert.equal(await page.locator("#ranking li").count(), 0);
  await submit(token);
  await shows(page, "#living", "7");
  await page.reload();
  await shows(page, "#living", "7");
  assert.equal(page.url(), server.url);
});

test("it goes on polling while it asks for the token", async (t) => {
  const server = await startServer(t, emptyWorld, { LASTHIT_TOKEN: "sesame" });
  const page = await open(t, server);
  await page.getByLabel("token").waitFor();
  await server.stop();
  await startServer(t, ["--monsters", "7", "--http-port", new URL(server.url).port]);
  await shows(page, "#living", "7");
  await page.getByLabel("token").waitFor({ state: "hidden" });
});

test("the query bar drives the list, and is kept in the URL", async (t) => {
  const server = await startServer(t, ["--tick-rate", "0"]);
  const page = await open(t, server);
  await page.getByLabel("Order").selectOption("deficit");
  await page.getByLabel("Team").fill("1, 2");
  await page.getByLabel("Flags").fill("Shiny");
  await page.keyboard.press("Enter");
  await shows(page, "#query-error", "Shiny");
  await page.getByLabel("Flags").fill("elite");
  await page.keyboard.press("Enter");
  const answer = server.call("lowest", { by: "deficit", where: { team: [1, 2], flags: "Elite" } });
  assert.equal(answer.monsters.length, 100);
  await lists(page, answer);
  await page.reload();
  await lists(page, answer);
  assert.equal(await page.getByLabel("Team").inputValue(), "1, 2");
  await page.getByRole("list", { name: "Most hurt 100" }).waitFor();
});

for (const [name, device] of Object.entries({ desktop: {}, phone })) {
  test(`on a ${name}, it tells why 4242 is dying`, async (t) => {
    const server = await startServer(t, ["--tick-rate", "0"]);
    server.call("update", { monsters: [{ id: 4242, max_hp: 900, hp: 900, ledger: true }] });
    server.call("effect.add", {
      ids: [4242],
      source: 7,
      effect: { name: "Venom", damage: 30, type: "nature", every: 1 },
    });
    server.call("effect.add", { ids: [4242], effect: { name: "Ward", absorb: 70, type: "ice" } });
    const page = await open(t, server, "", device);
    await page.getByLabel("Monster id").fill("4242");
    await page.keyboard.press("Enter");
    await shows(page, "#effects", "deals 30 every 1 ticks");
    await shows(page, "#monster-state", "Shield70");
    server.call("step", { ticks: 3 });
    await shows(page, "#causes", "#7Venom (nature)90 HP");
    await shows(page, "#credit", "#7100.0%90 HP");
    await shows(page, "#log", "810 HP");
    server.call("step", { ticks: 27 });
    await shows(page, "#monster-state", "The last hit came from #7");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= screen.width));
  });

  test(`on a ${name}, no id is cut off`, async (t) => {
    const server = await startServer(t, emptyWorld);
    const kind = "W".repeat(64);
    server.call("spawn", {
      monsters: [
        { kind, max_hp: 2e9 },
        { kind, max_hp: 9, id: 2 ** 53 - 1 },
      ],
    });
    const page = await open(t, server, "", device);
    await shows(page, "#ranking", "2B");
    const isWhole = (ids) =>
      ids.every((id) => id.scrollWidth <= id.clientWidth && id.clientWidth > 0);
    assert.ok(await page.locator("#ranking .id").evaluateAll(isWhole));
  });
}

test("on a laptop, the page fits the window while it shows a monster", async (t) => {
  const server = await startServer(t);
  const page = await open(t, server, "?id=17", { viewport: { width: 1440, height: 800 } });
  await shows(page, "#monster-title", "#17");
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 800);
});

test("a dying monster shows above healthy ones, and no outlier or death moves it", async (t) => {
  const server = await startServer(t, emptyWorld);
  execFileSync("lasthit", ["--server", server.address, "import", marsh]);
  const { pos } = server.call("get", { ids: [1] }).monsters[0];
  server.call("spawn", { monsters: [{ id: 500, hp: 1, max_hp: 900, pos }] });
  const page = await open(t, server);
  await shows(page, "#ranking", "#500");
  const place = await dyingDot(page);
  assert.ok(place);

  server.call("spawn", {
    monsters: [
      [100_000, 0],
      [0, 0, -5_000],
    ].map((far) => ({ max_hp: 9, pos: far })),
  });
  await page.reload();
  await shows(page, "#map-note", "x across, y up; 1 off the map");
  assert.deepEqual(await dyingDot(page), place);
  server.call("cast", { count: 60, reverse: true, damage: 1e9, where: { not_ids: [500] } });
  await shows(page, "#living", "14");
  assert.deepEqual(await dyingDot(page), place);

  await page.locator("#map").click({ position: place });
  await shows(page, "#monster-title", "#500");
});

test("the map zooms and pans, and the list works, by keyboard", async (t) => {
  const server = await startServer(t, ["--tick-rate", "0"]);
  const page = await open(t, server);
  await lists(page, server.call("lowest"));
  const fitted = await picture(page);
  await page.locator("#map").focus();
  for (const key of ["+", "ArrowLeft"]) {
    const earlier = await picture(page);
    await page.keyboard.press(key);
    assert.notEqual(await picture(page), earlier, key);
  }
  await page.keyboard.press("0");
  assert.equal(await picture(page), fitted);

  for (const key of ["Tab", "Tab", "Tab", "Tab", "ArrowDown", "Enter"])
    await page.keyboard.press(key);
  await shows(page, "#monster-title", `#${server.call("lowest").monsters[1].id} `);
});

test("Pause holds the view, and selected text stays selected", async (t) => {
  const server = await startServer(t, ["--tick-rate", "0"]);
  const page = await open(t, server);
  const held = server.call("lowest");
  await lists(page, held);
  await page.getByRole("button", { name: "Pause" }).click();
  await shows(page, "#status", "Paused");
  server.call("cast", { count: 1, damage: 1e9 });
  await page.locator("#ranking li").nth(3).click();
  await shows(page, "#monster-title", `#${held.monsters[3].id} `);
  await lists(page, held);
  await shows(page, "#living", "10,000");

  await page.getByRole("button", { name: "Pause" }).click();
  await lists(page, server.call("lowest"));
  await page.locator("#ranking bdi").first().selectText();
  const selected = await page.evaluate(() => String(getSelection()));
  server.call("cast", { count: 1, damage: 1e9 });
  await shows(page, "#living", "9,998");
  assert.notEqual(selected, "");
  assert.equal(await page.evaluate(() => String(getSelection())), selected);
});

test("a page of another origin can open a WebSocket only if it is allowed", async (t) => {
  const other = await startServer(t, emptyWorld);
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(`${other.url}healthz`);
  const ping = (url) =>
    new Promise((resolve) => {
      const socket = new WebSocket(url);
      // Chromium sends so long a message in fragments.
      socket.onopen = () =>
        socket.send(`{"jsonrpc":"2.0",${"\n".repeat(1e6)}"id":1,"method":"ping"}`);
      socket.onmessage = ({ data }) => resolve(JSON.parse(data).result.tick);
      socket.onerror = () => resolve("refused");
    });
  assert.equal(await page.evaluate(ping, (await startServer(t, emptyWorld)).rpcUrl), "refused");
  const friendly = await startServer(t, [...emptyWorld, "--allow-origin", other.url]);
  assert.equal(await page.evaluate(ping, friendly.rpcUrl), 0);
});

test("walkers move between polls, on paths that are drawn, and show their orders", async (t) => {
  const server = await startServer(t, ["--monsters", "0"]);
  const lasthit = (line) =>
    execFileSync("lasthit", [...line.split(" "), "--server", server.address]);
  lasthit("path set lane 0,0 900,0 900,900");
  const page = await open(t, server, "?id=1");
  await shows(page, "#status", "Live");
  const colours = () =>
    page.locator("#map").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
  assert.ok((await colours()) > 1, "the path is drawn before any monster");
  lasthit("spawn --max-hp 1000 --hp 1 --speed 2 --path lane --loop --data name=<b>Bob");
  await shows(page, "#monster-state", "round lane");
  await shows(page, "#monster-state", '{"name":"<b>Bob"}');

  // With the polls held up, only the page itself can move the dot.
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        const canvas = document.getElementById("map");
        const fetchScene = window.fetch;
        window.fetch = async (...request) => {
          const earlier = canvas.toDataURL();
          await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
          if (canvas.toDataURL() !== earlier) resolve();
          return fetchScene(...request);
        };
      }),
  );
});

test("it shows a script's prints and errors, as text", async (t) => {
  const server = await startServer(t, ["--monsters", "5", "--tick-rate", "20"]);
  const page = await open(t, server);
  await shows(page, "#status", "Live");
  assert.ok(await page.locator("#script").isHidden());
  server.call("script.set", {
    source: "return {on_tick = function(tick) print('<b>at</b>') assert(tick % 2 == 0, 'odd') end}",
  });
  await shows(page, "#script-log .print", "<b>at</b>");
  await shows(page, "#script-log .script_error", "script:1: odd");
});

test("it lists the worlds, opens one, and plays, pauses and seeks a replay", async (t) => {
  const server = await startServer(t, [...emptyWorld, "--http-writes"]);
  server.call("worlds.create", { name: "match", record: true });
  const match = await connect(server.address, { world: "match" });
  t.after(() => match.close());
  await match.call("spawn", { monsters: [{ max_hp: 5_000, kind: "Ogre" }] });
  await match.call("effect.add", { ids: [1], effect: { name: "a", damage: 1, every: 1 } });
  await match.call("step", { ticks: 4_000 });
  const { size, bytes } = await match.call("worlds.export", { name: "match" });
  await match.call("worlds.import", { name: "again", size, bytes, replay: true });

  const page = await open(t, server);
  await page.locator("#world-names option[value=again]").waitFor({ state: "attached" });
  assert.ok(await page.locator("#replay").isHidden());
  await page.fill("#world", "again");
  await page.press("#world", "Enter");
  await shows(page, "#ranking", "5,000 / 5,000");
  await page.locator("#replay-tick").fill("3000");
  await shows(page, "#ranking", "2,000 / 5,000");
  await page.click("#replay-play");
  await shows(page, "#ranking", "1,9");
  await page.getByText("Pause replay").click();
  await shows(page, "#status", "manual clock");
  server.call("worlds.drop", { name: "again" });
  await shows(page, "#status", "There is no world named again");
});
