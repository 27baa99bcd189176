import { byId, element } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { symbolOf } from "../overlays/kinds.js";

/** @import { Result } from "./search.js" */

/**
 * A combobox. The focus stays in its text while the arrow keys move through the results.
 * @param {(text: string) => Result[]} search
 * @param {(result: Result) => void} choose
 * @returns {void}
 */
export function addSearchBox(search, choose) {
  const input = /** @type {HTMLInputElement} */ (byId("search-text"));
  const list = byId("search-results");
  byId("search").prepend(icon("search"));
  /** @type {Result[]} */
  let results = [];
  let current = 0;

  const setOpen = (/** @type {boolean} */ isOpen) => {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", String(isOpen));
  };
  const highlight = (/** @type {number} */ index) => {
    if (results.length === 0) return input.removeAttribute("aria-activedescendant");
    current = (index + results.length) % results.length;
    [...list.children].forEach((row, i) => row.setAttribute("aria-selected", String(i === current)));
    input.setAttribute("aria-activedescendant", list.children[current].id);
    list.children[current].scrollIntoView({ block: "nearest" });
  };
  const take = (/** @type {Result} */ result) => {
    input.blur(); // This puts a phone's keyboard away.
    choose(result);
  };
  /** @type {(result: Result, index: number) => HTMLElement} */
  const rowFor = (result, index) => {
    const texts = [element("span", "name", result.title), element("span", "count", result.note)];
    const row = element("li", "row", symbolOf(result.look, "glyph"), ...texts);
    row.id = `search-result-${index}`;
    row.setAttribute("role", "option");
    row.addEventListener("click", () => take(result));
    return row;
  };
  const update = () => {
    results = search(input.value);
    const nothing = element(
      "li",
      "nothing",
      "Nothing found. Try a name, a grid such as 045 008, or x, z in metres.",
    );
    list.replaceChildren(...(results.length > 0 ? results.map(rowFor) : [nothing]));
    setOpen(input.value.trim() !== "");
    highlight(0);
  };

  input.addEventListener("input", update);
  input.addEventListener("focus", () => {
    input.select();
    update();
  });
  input.addEventListener("blur", () => setOpen(false));
  // Otherwise the list would close before the click on it ends.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") highlight(current + 1);
    else if (event.key === "ArrowUp") highlight(current - 1);
    else if (event.key === "Enter" && results.length > 0) take(results[current]);
    else if (event.key === "Escape") byId("map").focus();
    else return;
    event.preventDefault();
  });
}
