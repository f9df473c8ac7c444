// The form that asks for the token.
import { byId, setText } from "./draw.js";
import { forgetToken, hasToken, keepToken } from "./feed.js";

/** @param {boolean} isNeeded */
export function showLogin(isNeeded) {
  const appears = isNeeded && byId("login").hidden;
  byId("login").hidden = !isNeeded;
  byId("panels").hidden = byId("pause").hidden = isNeeded;
  if (appears) byId("token").focus();
  if (isNeeded && hasToken()) {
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
