// The form that asks for the token.
import { byId, setText } from "./draw.js";
import { forgetToken, keepToken, storedToken } from "./feed.js";

/** @param {boolean} isNeeded @param {string} [refused] It need not be the one that was typed last. */
export function showLogin(isNeeded, refused) {
  const appears = isNeeded && byId("login").hidden;
  byId("login").hidden = !isNeeded;
  byId("panels").hidden = byId("pause").hidden = isNeeded;
  if (appears) byId("token").focus();
  if (refused !== undefined && refused === storedToken()) {
    setText("login-error", "The server refused that token.");
    forgetToken();
  }
}

/** @param {() => void} onToken */
export function setUpLogin(onToken) {
  const input = /** @type {HTMLInputElement} */ (byId("token"));
  byId("login").onsubmit = (event) => {
    event.preventDefault();
    const isPossible = keepToken(input.value);
    setText("login-error", isPossible ? "" : "A token is one line of at most 4,096 bytes.");
    input.value = "";
    onToken();
  };
}
