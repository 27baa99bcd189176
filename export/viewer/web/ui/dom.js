// All of the page is built from elements, so that users' text stays text.
import { icon } from "./icons.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html lacks #${id}`);
  return found;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {(Node | string)[]} children
 * @returns {HTMLButtonElement}
 */
export function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", (event) => {
    // Leaflet would take a click on a button that its action removed from a popup for one on the map.
    event.stopPropagation();
    action();
  });
  return made;
}

/**
 * @param {import("./icons.js").IconName} name
 * @param {string} label
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
export function iconButton(name, label, action) {
  const made = button("icon-button", action, icon(name));
  made.title = label;
  made.setAttribute("aria-label", label);
  return made;
}

/**
 * @param {string} className
 * @param {[string, string][]} facts Names and values.
 * @returns {HTMLElement}
 */
export function factList(className, facts) {
  const rows = facts.map(([name, value]) =>
    element("div", "", element("dt", "", name), element("dd", "", value)),
  );
  return element("dl", className, ...rows);
}
