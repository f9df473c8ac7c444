// A TCP proxy that loses replies.
import { once } from "node:events";
import { createConnection, createServer } from "node:net";

export const portOf = (server) => server.address.split(":")[1];

/** While its `server` is undefined, it hangs up on every new connection. */
export async function startProxy(t, server) {
  let nextCut;
  const proxy = {
    server,
    /** What the client has sent on its newest connection. */
    sent: "",
    /** Drops that reply and all later ones. What the client has sent by then still runs. */
    cutAtNextReply: () => new Promise((resolve) => (nextCut = resolve)),
  };
  const listener = createServer({ allowHalfOpen: true }, (near) => {
    if (!proxy.server) return near.destroy();
    proxy.sent = "";
    const far = createConnection(portOf(proxy.server), "127.0.0.1");
    let onCut;
    // After a cut, the server closes once it has run all that it got.
    const end = () => {
      near.destroy();
      far.destroy();
      onCut?.();
    };
    near.on("data", (bytes) => (proxy.sent += bytes)).pipe(far);
    far.on("data", (bytes) => {
      if (onCut) return;
      if (!nextCut) return void near.write(bytes);
      [onCut, nextCut] = [nextCut, undefined];
      near.unpipe(far);
      far.end();
    });
    for (const socket of [near, far]) socket.on("error", () => {}).on("close", end);
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  t.after(() => listener.close());
  return Object.assign(proxy, { address: `127.0.0.1:${listener.address().port}` });
}
