import { byId, element, iconButton } from "./dom.js";

const toastMilliseconds = 2500;
let toastTimer = 0;

/**
 * For a fault that the reader must know of. It stays until it is closed.
 * @param {string} heading
 * @param {(Node | string)[]} text
 * @returns {void}
 */
export function showNotice(heading, ...text) {
  const header = element("header", "", element("h2", "", heading), iconButton("close", "Close", hideNotice));
  byId("notice").replaceChildren(header, element("p", "", ...text));
  byId("notice").hidden = false;
}

/** @returns {void} */
export function hideNotice() {
  byId("notice").hidden = true;
}

/**
 * @param {string} text
 * @returns {void}
 */
export function showToast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => byId("toast").replaceChildren(), toastMilliseconds);
}
