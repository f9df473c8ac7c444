// The real server, on free ports of loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export const emptyWorld = ["--monsters", "0", "--tick-rate", "0"];

/** It is killed when the test `t` ends. Both programs are on PATH. */
export async function startServer(t, flags = [], variables = {}) {
  const env = { PATH: process.env.PATH, LASTHIT_HTTP_PORT: "0", ...variables };
  const child = spawn("lasthit-server", ["--port", "0", ...flags], { env });
  const ended = once(child, "exit");
  t.after(() => child.kill("SIGKILL"));

  let log = "";
  for await (const line of createInterface(child.stderr)) {
    log += `${line}\n`;
    const address = /listening on (\S+)/.exec(line)?.[1];
    if (!address) continue;
    return {
      address,
      pid: child.pid,
      url: /http:\S+/.exec(log)[0],
      rpcUrl: `ws${/http(:\S+)/.exec(log)[1]}rpc`,
      call(method, params = {}) {
        const words = ["--server", address, "call", method, JSON.stringify(params)];
        return JSON.parse(execFileSync("lasthit", words, { env }));
      },
      async stop(signal = "SIGTERM") {
        child.kill(signal);
        await ended;
      },
    };
  }
  throw new Error(`the server did not start: ${log}`);
}
