// The page's two sources: /scene-WORLD for the whole world, and the client for the rest.
// The token lives in the tab's storage, and never appears in a URL.
import { Client } from "../../../client/js/src/client.js";
import { webSocketTransport } from "../../../client/js/src/websocket.js";

/** @typedef {{scene: Scene} | {problem: string, needsToken?: boolean, refusedToken?: string}} News */

export const worldName = new URLSearchParams(location.search).get("world") || "default";

const tokenKey = "lasthit-token";
const longestToken = 4096;

/** @type {Promise<Client> | undefined} */
let connection;

export const storedToken = () => sessionStorage.getItem(tokenKey) ?? undefined;

/** False if no server could have such a token. @param {string} token */
export function keepToken(token) {
  const bytes = new TextEncoder().encode(token.trim());
  const isPossible =
    bytes.length <= longestToken && bytes.every((byte) => byte >= 32 && byte !== 127);
  if (isPossible) sessionStorage.setItem(tokenKey, token.trim());
  return isPossible;
}

export function forgetToken() {
  sessionStorage.removeItem(tokenKey);
}

/** The page polls anyway, so it replaces a lost client itself. */
export function connectedClient() {
  const url = new URL("rpc", location.href).href.replace(/^http/, "ws");
  connection ??= Client.open(webSocketTransport(url), {
    token: storedToken(),
    world: worldName,
    timeout: 4000,
    reconnectFor: 0,
  });
  return connection;
}

export function dropClient() {
  connection?.then(
    (client) => client.close(),
    () => {},
  );
  connection = undefined;
}

/** @returns {Promise<News>} */
export async function fetchNews() {
  const token = storedToken();
  // A header holds bytes, so each character stands for one byte of the token's UTF-8.
  const bearer = String.fromCharCode(...new TextEncoder().encode(token));
  try {
    const response = await fetch(`scene-${encodeURIComponent(worldName)}`, {
      headers: bearer ? { Authorization: `Bearer ${bearer}` } : {},
      signal: AbortSignal.timeout(4000),
    });
    if (response.status === 401)
      return { problem: "Token needed", needsToken: true, refusedToken: token };
    if (!response.ok) return { problem: `No answer: ${(await response.text()).slice(0, 100)}` };
    const scene = await response.json();
    if (!scene.has_world) return { problem: `There is no world named ${worldName}` };
    return scene.storage_failed
      ? { problem: "Storage has failed; the clock has stopped" }
      : { scene };
  } catch {
    return { problem: "The server is gone; reconnecting" };
  }
}
