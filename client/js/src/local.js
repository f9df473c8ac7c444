// Carries messages to a world inside this program, and moves its clock.
/** @import { Transport } from "./client.js" */
/** @import { WasmWorld } from "./wasm.js" */

/** After a longer stall, as in a hidden tab, the other ticks are dropped. */
const longestCatchUpMs = 250;

/** @param {WasmWorld} world @param {number} tickRate @returns {Transport} */
export function localTransport(world, tickRate) {
  const period = 1_000 / tickRate;

  /** @type {Transport} */
  const dial = ({ onOpen, onMessage }) => {
    let nextTick = performance.now() + period;

    /** As from a socket, no answer comes before `send` has returned. @param {string} message */
    const deliver = (message) => queueMicrotask(() => onMessage(message));

    function advance() {
      const now = performance.now();
      nextTick = Math.max(nextTick, now - longestCatchUpMs);
      for (; nextTick <= now && performance.now() < now + longestCatchUpMs; nextTick += period)
        world.call('{"jsonrpc":"2.0","method":"step"}').forEach(deliver);
    }

    const timer = tickRate > 0 ? setInterval(advance, Math.min(period / 4, 100)) : undefined;
    queueMicrotask(onOpen);
    return {
      send(text) {
        // A loop of awaited calls gives no timer a turn.
        advance();
        // It is plain which request could not be read, so that need not end the connection.
        const withId = text.slice(0, text.indexOf('"method"'));
        for (const message of world.call(text))
          deliver(message.replace(/^{"jsonrpc":"2.0","id":null,/, withId));
      },
      close() {
        clearInterval(timer);
        world.close();
      },
    };
  };
  return Object.assign(dial, { local: { tickRate } });
}
