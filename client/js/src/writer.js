// A client's name in `once`, the numbers of its writes, and what a refusal of one means.
import { ResultLost, RpcError } from "./errors.js";

const writes = new Set([
  ...["spawn", "despawn", "update", "move", "damage", "heal", "cast", "step"],
  ...["effect.add", "effect.remove", "path.set", "path.remove", "data.set", "script.set", "call"],
  ...["worlds.create", "worlds.drop", "worlds.set", "worlds.lock", "worlds.seek"],
]);
const errorCodes = { staleNumber: -32004, storageFailed: -32005, readOnly: -32006 };

const randomWord = () => Math.random().toString(36).slice(2);

/** @param {string} method */
export const takesOnce = (method) => writes.has(method);

export class Writer {
  #lastNumber = 0;

  /** @param {string} [name] */
  constructor(name = `js-${Date.now()}-${randomWord()}${randomWord()}`) {
    this.name = name;
  }

  /**
   * It skips some numbers. Two clients that share a name then all but never use the same number,
   * so neither gets the other's result, and the server refuses the one that is behind.
   * @param {number} lastWrite
   */
  startAfter(lastWrite) {
    this.#lastNumber = lastWrite + Math.floor(Math.random() * 2 ** 24);
  }

  nextNumber() {
    return ++this.#lastNumber;
  }

  /**
   * What a write's caller is told of this error.
   * @param {Error} error @param {{wasResent?: boolean, isNumbered: boolean}} write
   */
  explain(error, { wasResent, isNumbered }) {
    if (!(error instanceof RpcError)) return error;
    const { code, reason, data } = error;
    const hidesOutcome =
      reason === "forgotten" || code === errorCodes.storageFailed || code === errorCodes.readOnly;
    if (wasResent && hidesOutcome) {
      const lead = "the write may have been applied, but its reply was lost, and its resend got";
      return new ResultLost(`${lead}: ${error.message}`, { cause: error });
    }
    if (isNumbered && !wasResent && code === errorCodes.staleNumber) {
      const message = `another client writes under the name "${this.name}"; each needs a name of its own`;
      return new RpcError({ code, message, data });
    }
    return error;
  }
}
