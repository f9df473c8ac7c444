// Carries messages over TCP, one on each line.
import { createConnection } from "node:net";
/** @import { Transport } from "./client.js" */

/**
 * @param {string} address HOST:PORT. Either half may be left out.
 * @returns {Transport}
 */
export function tcpTransport(address) {
  const parts = /^(?:\[([^\]]+)\]|([^:/]*))(?::(\d{1,5}))?$/.exec(address);
  if (!parts || Number(parts[3]) > 65_535) {
    throw new TypeError(`expected HOST:PORT or a ws:// URL, not "${address}"`);
  }
  const [host, port] = [parts[1] || parts[2] || "127.0.0.1", Number(parts[3] ?? 7410)];

  return ({ onOpen, onMessage, onClose }) => {
    const socket = createConnection({ host, port }, onOpen);
    socket.setNoDelay().setKeepAlive(true, 15_000).setEncoding("utf8");
    let cause = "the server hung up";
    let unfinished = "";
    socket.on("data", (text) => {
      const lines = String(text).split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines) onMessage(line);
    });
    socket.on("error", (error) => (cause = error.message || String(error)));
    socket.on("close", () => onClose(`${host}:${port}: ${cause}`));
    return {
      send(text) {
        // All that is sent in one turn of the event loop leaves in one write.
        socket.cork();
        socket.write(`${text}\n`);
        process.nextTick(() => socket.uncork());
      },
      close: () => socket.destroy(),
    };
  };
}
