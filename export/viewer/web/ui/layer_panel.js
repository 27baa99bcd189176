import { byId, element, iconButton } from "./dom.js";
import { countText } from "./format.js";
import { symbolOf } from "../overlays/kinds.js";
import { Signal } from "../signal.js";

/** @import { LayerEntry, LayerSet } from "../overlays/layer_set.js" */

/**
 * @param {LayerSet} layers
 * @param {LayerEntry} entry
 * @returns {HTMLElement}
 */
function rowFor(layers, { id, group, look, count }) {
  const box = Object.assign(element("input"), { type: "checkbox", checked: layers.isOn(id) });
  box.addEventListener("change", () => layers.set([id, box.checked]));
  layers.changed.listen(() => (box.checked = layers.isOn(id)));
  return element(
    "label",
    "row",
    symbolOf(look, group === "Points" ? "badge" : "glyph"),
    element("span", "name", look.label),
    element(
      "span",
      "count",
      count === undefined || (count === 1 && group === "Areas") ? "" : countText(count),
    ),
    box,
  );
}

/** The legend, with a switch for each layer. */
export class LayerPanel {
  changed = new Signal();
  #panel = byId("layers");

  /** @param {LayerSet} layers */
  constructor(layers) {
    this.#panel
      .querySelector("header")
      ?.append(iconButton("close", "Close the layers", () => this.setOpen(false)));
    const list = element("div", "scrolls");
    for (const group of ["Points", "Names", "Areas", "Map"]) {
      const rows = layers.entries
        .filter((entry) => entry.group === group)
        .map((entry) => rowFor(layers, entry));
      if (rows.length > 0) list.append(element("fieldset", "", element("legend", "", group), ...rows));
    }
    this.#panel.append(list);
  }

  get isOpen() {
    return !this.#panel.hidden;
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.#panel.hidden = !isOpen;
    this.changed.send();
  }
}
