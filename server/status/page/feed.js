// Asks the server for a scene. The token lives in the tab's storage, and travels only in a header.

/** @typedef {{scene: Scene} | {problem: string, needsToken?: boolean}} News */

const tokenKey = "lasthit-token";

/** @param {string} token */
export function keepToken(token) {
  // A header holds bytes, so each character stands for one byte of the token's UTF-8.
  sessionStorage.setItem(tokenKey, String.fromCharCode(...new TextEncoder().encode(token.trim())));
}

export function hasToken() {
  return sessionStorage.getItem(tokenKey) !== null;
}

/** @returns {Promise<News>} */
export async function fetchNews() {
  try {
    const response = await fetch("scene.json", {
      headers: hasToken() ? { Authorization: `Bearer ${sessionStorage.getItem(tokenKey)}` } : {},
      signal: AbortSignal.timeout(4000),
    });
    if (response.status === 401) return { problem: "Token needed", needsToken: true };
    if (!response.ok) return { problem: `No answer: ${(await response.text()).slice(0, 100)}` };
    const scene = await response.json();
    return scene.storage_failed
      ? { problem: "Storage has failed; the clock has stopped" }
      : { scene };
  } catch {
    return { problem: "The server is gone; reconnecting" };
  }
}
