// The real server, on free ports of loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** It is killed when the test `t` ends. Both programs are on PATH. */
export async function startServer(t, flags = [], token = "") {
  const env = { PATH: process.env.PATH, LASTHIT_HTTP_PORT: "0", LASTHIT_TOKEN: token };
  const child = spawn("lasthit-server", ["--port", "0", ...flags], { env });
  const ended = once(child, "exit");
  t.after(() => child.kill("SIGKILL"));

  let log = "";
  for await (const line of createInterface(child.stderr)) {
    log += `${line}\n`;
    const address = /listening on (\S+)/.exec(line)?.[1];
    if (!address) continue;
    return {
      url: /http:\S+/.exec(log)[0],
      call(method, params = {}) {
        const words = ["--server", address, "call", method, JSON.stringify(params)];
        return JSON.parse(execFileSync("lasthit", words, { env }));
      },
      async stop() {
        child.kill();
        await ended;
      },
    };
  }
  throw new Error(`the server did not start: ${log}`);
}
