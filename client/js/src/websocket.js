// Carries messages over a WebSocket.
/** @import { Transport } from "./client.js" */

/**
 * @param {string} url
 * @param {typeof WebSocket | undefined} Socket
 * @returns {Transport}
 */
export function webSocketTransport(url, Socket = globalThis.WebSocket) {
  if (!Socket) throw new TypeError("there is no global WebSocket; give one in the options");
  return ({ onOpen, onMessage, onClose }) => {
    const socket = new Socket(url);
    let cause = "";
    socket.onopen = onOpen;
    socket.onmessage = ({ data }) => onMessage(data);
    // A browser hides the cause from scripts, but Node tells it.
    socket.onerror = (event) => (cause = "message" in event ? String(event.message) : "");
    socket.onclose = ({ code }) => onClose(`${url}: ${cause || `closed with code ${code}`}`);
    return { send: (text) => socket.send(text), close: () => socket.close() };
  };
}
