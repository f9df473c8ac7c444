// The real nginx in front of the server, set up with the lines of docs/operations.md.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { connect } from "node:tls";

import WebSocket from "ws";

import { emptyWorld, startServer } from "./server.js";

const name = "zone.example";
const site = `${name}:8443`;

/**
 * The manual's `server` block, with this test's socket, files and server.
 * @param {string} folder
 * @param {string} serverUrl
 */
function documentedBlock(folder, serverUrl) {
  const manual = readFileSync(new URL("../../docs/operations.md", import.meta.url), "utf8");
  const block = /^```nginx\n(.*?)^```/ms.exec(manual)?.[1];
  assert.ok(block, "the manual has no nginx block");
  return block
    .replace(/listen \S+/, `listen unix:${folder}/socket`)
    .replaceAll("/etc/nginx", folder)
    .replace(/proxy_pass http:\/\/[^/;]+/, `proxy_pass ${new URL(serverUrl).origin}`);
}

/**
 * Returns the options that lead a request for `site` to it. It ends with the test `t`.
 * @param {import("node:test").TestContext} t
 * @param {string} serverUrl
 */
async function startNginx(t, serverUrl) {
  const folder = mkdtempSync(join(tmpdir(), "lasthit-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  const certify = `req -x509 -newkey ed25519 -noenc -subj /CN=${name} -keyout zone.key -out zone.pem`;
  execFileSync("openssl", certify.split(" "), { cwd: folder, stdio: "pipe" });
  const temporaryPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; error_log stderr notice; events {}
     http {
       access_log off;
       ${temporaryPaths.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
       proxy_read_timeout 22s;  # In place of 60 s, to keep the test short.
       ${documentedBlock(folder, serverUrl)}
     }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-e", "stderr", "-p", folder, "-c", "nginx.conf"], { env });
  t.after(() => nginx.kill());

  const ca = readFileSync(join(folder, "zone.pem"));
  let log = "";
  for await (const line of createInterface(nginx.stderr)) {
    log += `${line}\n`;
    if (!line.includes("start worker process")) continue;
    return { createConnection: () => connect({ path: `${folder}/socket`, servername: name, ca }) };
  }
  throw new Error(`nginx did not start: ${log}`);
}

test("behind nginx, pages are served and an idle WebSocket outlasts the time-out", async (t) => {
  const server = await startServer(t, emptyWorld, { LASTHIT_TOKEN: "main" });
  const proxy = await startNginx(t, server.url);

  const headers = { Authorization: "Bearer main" };
  const [page] = await once(get(`https://${site}/`, { ...proxy, headers }), "response");
  assert.equal(page.resume().statusCode, 200);
  const foreign = new WebSocket(`wss://${site}/rpc`, { ...proxy, origin: "https://evil.example" });
  await assert.rejects(once(foreign, "open"), /403/);

  const socket = new WebSocket(`wss://${site}/rpc`, { ...proxy, origin: `https://${site}` });
  t.after(() => socket.terminate());
  const closed = new AbortController();
  socket.on("close", (code) => closed.abort(`closed with ${code}`));
  /** @param {string} event */
  const next = (event) => once(socket, event, { signal: closed.signal });
  const ping = async () => {
    socket.send('{"jsonrpc":"2.0","id":1,"method":"ping","params":{"token":"main"}}');
    assert.ok(JSON.parse((await next("message"))[0]).result);
  };
  await next("open");
  await ping();
  await next("ping");
  await next("ping");
  await ping();
  const [[code]] = await Promise.all([once(socket, "close"), server.stop()]);
  assert.equal(code, 1001);
});
