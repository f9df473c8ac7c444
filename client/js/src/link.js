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

export class Link {
  /** @type {Map<number, Request>} In the order in which they were sent. */
  #unanswered = new Map();
  #socket;
  #isLost = false;
  #listener;

  /**
   * @param {Transport} transport
   * @param {{onOpen(): void, onNotification(params: any): void, onLost(error: Error): void}} listener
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
    // Replies come in order, so an error with no id is for the oldest request, if for any.
    const id = message.id ?? this.#unanswered.keys().next().value;
    const request = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    if (message.error) request?.reject(new RpcError(message.error));
    else request?.resolve(message.result);
  }
}
