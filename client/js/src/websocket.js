// Carries messages over a WebSocket.
/** @import { Transport } from "./client.js" */

/**
 * @typedef {object} SocketLike What a browser's WebSocket, Node's and that of `ws` all have.
 * @property {(text: string) => void} send
 * @property {() => void} close
 * @property {((event: any) => void) | null} onopen
 * @property {((event: any) => void) | null} onmessage
 * @property {((event: any) => void) | null} onerror
 * @property {((event: any) => void) | null} onclose
 */
/** @typedef {new (url: string) => SocketLike} WebSocketClass */

/**
 * @param {string} url
 * @param {WebSocketClass | undefined} Socket
 * @returns {Transport}
 */
export function webSocketTransport(url, Socket = globalThis.WebSocket) {
  if (!Socket) throw new TypeError("there is no global WebSocket; give one in the options");
  return ({ onOpen, onMessage, onClose }) => {
    const socket = new Socket(url);
    socket.onopen = onOpen;
    socket.onmessage = ({ data }) => onMessage(data);
    // In Node 22 no `close` follows a failure to connect. A browser hides the cause from scripts.
    socket.onerror = ({ message }) => onClose(`${url}: ${message || "the connection failed"}`);
    socket.onclose = ({ code }) => onClose(`${url}: closed with code ${code}`);
    return { send: (text) => socket.send(text), close: () => socket.close() };
  };
}
