// The column of buttons, and the keys that do the same.
import { byId, element, iconButton } from "./dom.js";
import { gridLayerId } from "../overlays/layer_set.js";
import { narrowScreen, showWholeMap } from "../map_view.js";
import { showToast } from "./messages.js";
import { toWorld } from "../world.js";

/**
 * @typedef {object} Page
 * @property {import("leaflet").Map} map
 * @property {import("../manifest.js").Manifest} manifest
 * @property {import("../overlays/layer_set.js").LayerSet} layers
 * @property {import("./layer_panel.js").LayerPanel} panel
 * @property {import("../overlays/selection.js").Selection} selection
 * @property {import("../tools/cursor.js").Cursor} cursor
 * @property {import("../link.js").Link} link
 */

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
    showToast("Link copied");
  } catch {
    showToast("Copy the link from the address bar");
  }
}

/**
 * @param {Page} page
 * @returns {void}
 */
export function addToolbar({ map, manifest, panel, selection, link }) {
  const layers = iconButton("layers", "Layers (L)", () => panel.setOpen(!panel.isOpen));
  const ruler = iconButton("ruler", "Ruler (R)", () => selection.toggleRuler());
  const copy = iconButton("link", "Share this view (C)", () => share(link.write()));
  const zoomIn = iconButton("plus", "Zoom in (+)", () => map.zoomIn());
  const zoomOut = iconButton("minus", "Zoom out (-)", () => map.zoomOut());
  const whole = iconButton("frame", "Whole map (0)", () => showWholeMap(map, manifest));
  byId("tools").append(
    element("div", "panel", layers, ruler, copy),
    element("div", "panel", zoomIn, zoomOut, whole),
  );

  const showStates = () => {
    layers.setAttribute("aria-expanded", String(panel.isOpen));
    ruler.setAttribute("aria-pressed", String(Boolean(selection.ruler.points)));
  };
  panel.changed.listen(showStates);
  selection.ruler.changed.listen(showStates);
  showStates();

  // On a phone the layers lie over the cards.
  const makeRoom = () => narrowScreen.matches && panel.setOpen(false);
  for (const card of [selection.ruler, selection.nearest]) card.changed.listen(makeRoom);
  map.on("popupopen", makeRoom);
}

/**
 * Leaflet handles the arrows, + and - while the map has the focus.
 * @param {Page} page
 * @returns {void}
 */
export function addKeys({ map, manifest, layers, panel, selection, cursor, link }) {
  const container = map.getContainer();
  /** @type {Record<string, () => unknown>} */
  const actions = {
    "/": () => byId("search-text").focus(),
    l: () => panel.setOpen(!panel.isOpen),
    r: () => {
      selection.toggleRuler();
      container.focus();
    },
    g: () => layers.set([gridLayerId, !layers.isOn(gridLayerId)]),
    c: () => share(link.write()),
    0: () => showWholeMap(map, manifest),
    backspace: () => selection.ruler.undo(),
    escape: () => {
      if (!selection.dismiss()) panel.setOpen(false);
      container.focus();
    },
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isTyping =
      event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea");
    if (isTyping) return;
    const key = event.key.toLowerCase();
    if (key.startsWith("arrow")) cursor.toCentre();
    if (key.startsWith("arrow") || ["+", "=", "-"].includes(key)) {
      container.focus();
    } else if (key === "enter" && (event.target === container || event.target === document.body)) {
      cursor.toCentre();
      selection.pickGround(toWorld(map.getCenter()));
    } else if (key in actions) {
      event.preventDefault();
      actions[key]();
    }
  };
  // Before Leaflet's listener, which then finds the map in focus.
  window.addEventListener("keydown", onKey, true);
  container.focus({ preventScroll: true });
}
