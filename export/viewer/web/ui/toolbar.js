// The column of buttons, and how a tool joins it.
//
//   const sight = addTool(page, {
//     icon: "eye", label: text("sight.tool"), key: "V", fields: ["sight"],
//     load: () => import("./planning/sight.js"),
//   });
//
// That module goes into its folder's script, with the CSS and libraries that only it imports. It loads when the button
// or the key is first pressed, when a link has one of `fields`, or when you call `sight()`, which promises the tool. It
// imports Leaflet and the page's modules as usual, and gets the same ones as the page. Any other `import("./x.js")`
// works alike. The module exports `start(page)`, which is called once and returns a `Tool`.
//
// A tool's card is a `section.panel.card` at the start of #dock. See also link.js for its fields, ui/escape.js,
// and `takePicks` and `addAction` in selection/selection.js.
import "../chunks.js";
import { byId, element, iconButton } from "./dom.js";
import { addKey } from "./keys.js";
import { showWholeMap } from "../framing.js";
import { smallScreen } from "../map_view.js";
import { showToast } from "./messages.js";
import { text } from "../texts/text.js";

/** @import { IconName } from "./icons.js" */
/** @import { Page } from "../page.js" */

/**
 * @typedef {object} Tool
 * @property {boolean} isOpen
 * @property {(isOpen: boolean) => void} setOpen
 * @property {import("../signal.js").Signal} changed Sent at least when it opens or closes.
 */

/**
 * @template {Tool} Started
 * @typedef {object} ToolEntry
 * @property {IconName} icon
 * @property {string} label
 * @property {string} [key] A capital letter. It means that key's place on a US keyboard.
 * @property {string[]} [fields] Those that it keeps in the link.
 * @property {() => Promise<{start: (page: Page) => Started}>} load
 */

const toolGroup = element("div", "panel");

/**
 * @param {IconName} icon
 * @param {string} label
 * @param {string | undefined} key
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
function keyedButton(icon, label, key, action) {
  if (key) addKey(key, action);
  return iconButton(icon, key ? `${label} (${key})` : label, action);
}

/**
 * @param {string} url
 * @returns {Promise<void>}
 */
async function share(url) {
  if ("share" in navigator && matchMedia("(pointer: coarse)").matches && location.protocol !== "file:") {
    // It fails when the player thinks better of it.
    return navigator.share({ title: document.title, url }).catch(() => undefined);
  }
  try {
    await navigator.clipboard.writeText(url);
    showToast(text("page.link_copied"));
  } catch {
    showToast(text("page.copy_by_hand"));
  }
}

/**
 * @template {Tool} Started
 * @param {Page} page
 * @param {ToolEntry<Started>} entry
 * @returns {() => Promise<Started | undefined>} Loads the tool. If that fails, the player is told.
 */
export function addTool(page, { icon, label, key, fields = [], load }) {
  /** @type {Promise<Started | undefined> | undefined} */
  let started;
  const start = (/** @type {Awaited<ReturnType<typeof load>>} */ module) => {
    const tool = module.start(page);
    const showState = () => {
      button.setAttribute("aria-pressed", String(tool.isOpen));
      // On a phone the layers take the cards' room.
      if (tool.isOpen && smallScreen.matches) page.panel.setOpen(false);
    };
    tool.changed.listen(showState);
    showState();
    return tool;
  };
  const fail = () => {
    showToast(text("page.tool_failed"));
    return (started = undefined);
  };
  const get = () => (started ??= load().then(start, fail));

  const button = keyedButton(icon, label, key, async () => {
    const tool = await get();
    tool?.setOpen(!tool.isOpen);
  });
  button.setAttribute("aria-pressed", "false");
  toolGroup.lastElementChild?.before(button);

  const loadForLink = () => fields.some((name) => page.link.fields.has(name)) && get();
  page.link.reserve(fields);
  page.link.followed.listen(loadForLink);
  loadForLink();
  return get;
}

/**
 * @param {Page} page
 * @returns {void}
 */
export function addToolbar({ map, manifest, panel, link }) {
  const layers = iconButton("layers", `${text("page.layers")} (L)`, () => panel.setOpen(!panel.isOpen));
  addKey("L", () => panel.toggleFocus());
  toolGroup.append(
    layers,
    keyedButton("link", text("page.share"), "C", () => share(link.write())),
  );
  const zoomIn = iconButton("plus", `${text("page.zoom_in")} (+)`, () => map.zoomIn());
  const zoomOut = iconButton("minus", `${text("page.zoom_out")} (-)`, () => map.zoomOut());
  for (const button of [zoomIn, zoomOut]) button.classList.add("zoom-button");
  const whole = keyedButton("frame", text("page.whole_map"), "0", () => showWholeMap(map, manifest));
  byId("tools").append(toolGroup, element("div", "panel", zoomIn, zoomOut, whole));

  const showState = () => layers.setAttribute("aria-expanded", String(panel.isOpen));
  panel.changed.listen(showState);
  showState();
}
