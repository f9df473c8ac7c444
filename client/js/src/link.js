// One connection to the server. It matches replies to requests, and ends for good when it is lost.
import { ConnectionError, RpcError, TimeoutError } from "./errors.js";
/** @import { Transport } from "./client.js" */

/**
 * @typedef {object} Request
 * @property {string} text
 * @property {(result: any) => void} resolve Called before any later message is read.
 * @property {(error: Error) => void} reject
 */
/**
 * @typedef {object} LinkListener
 * @property {() => void} onOpen
 * @property {(params: any) => void} onNotification
 * @property {(error: Error) => void} onLost A refusal of the connection is the error's `cause`.
 */

/**
 * Calls `reject` unless the function that it returns is called in time.
 * @param {number} milliseconds @param {string} what @param {(error: Error) => void} reject
 * @returns {() => void}
 */
export function startTimer(milliseconds, what, reject) {
  const expire = () => reject(new TimeoutError(`no answer to ${what} in ${milliseconds} ms`));
  // setTimeout would take a longer wait, such as Infinity, for none at all.
  const timer = setTimeout(expire, Math.min(milliseconds, 2 ** 31 - 1));
  return () => clearTimeout(timer);
}

/**
 * Throws a TypeError for half of a surrogate pair. The server could not read such a request's id,
 * and so its error would end the connection.
 * @param {number} id @param {string} method @param {object} params
 */
export function requestText(id, method, params) {
  const text = JSON.stringify({ jsonrpc: "2.0", id, method, params });
  // JSON.stringify escapes a surrogate only if it stands alone.
  if (text.includes("\\ud") && /[^\\](\\\\)*\\ud[89a-f]/.test(text)) {
    throw new TypeError(`${method} has text that is not well-formed Unicode`);
  }
  return text;
}

export class Link {
  /** @type {Map<number, Request>} By id. */
  #unanswered = new Map();
  #socket;
  #isLost = false;
  #listener;

  /**
   * @param {Transport} transport
   * @param {LinkListener} listener
   */
  constructor(transport, listener) {
    this.#listener = listener;
    this.#socket = transport({
      onOpen: listener.onOpen,
      onMessage: (text) => this.#isLost || this.#read(text),
      onClose: (cause) => this.close(new ConnectionError(cause)),
    });
  }

  /** @param {number} id @param {Request} request */
  send(id, request) {
    if (this.#isLost) return;
    this.#unanswered.set(id, request);
    this.#socket.send(request.text);
  }

  /** @param {Error} error */
  close(error) {
    if (this.#isLost) return;
    this.#isLost = true;
    this.#socket.close();
    this.#listener.onLost(error);
  }

  /** @param {string} text */
  #read(text) {
    let message;
    try {
      message = JSON.parse(text);
    } catch {
      // It is refused below.
    }
    if (message?.jsonrpc !== "2.0") {
      return this.close(new ConnectionError("the answer is not lasthit's protocol"));
    }
    if (message.method) return this.#listener.onNotification(message.params);
    if (message.error && typeof message.id !== "number") {
      // Nothing says which request this is about, or which of the others have run.
      const cause = new RpcError(message.error);
      return this.close(new ConnectionError(`the server refused: ${cause.message}`, { cause }));
    }
    const request = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    if (message.error) request?.reject(new RpcError(message.error));
    else request?.resolve(message.result);
  }
}
