import L from "leaflet";
import { lookOf } from "./overlay_styles.js";
import { kindOf } from "./overlays.js";

/** @import { Feature } from "./overlays.js" */

const shownElsewhere = ["kind", "name", "on_map"];

/**
 * Built from elements, so that users' text stays text.
 * @param {Feature} feature
 * @returns {HTMLElement}
 */
export function popupFor(feature) {
  const properties = feature.properties ?? {};
  const popup = L.DomUtil.create("div", "popup");
  L.DomUtil.create("strong", "", popup).textContent = String(
    properties.name || lookOf(kindOf(feature)).label,
  );
  if (properties.on_map === false) L.DomUtil.create("p", "off-map", popup).textContent = "Off the map";

  const list = L.DomUtil.create("dl", "", popup);
  for (const [name, value] of Object.entries(properties)) {
    if (shownElsewhere.includes(name) || value === "" || typeof value === "object") continue;
    L.DomUtil.create("dt", "", list).textContent = name.replaceAll("_", " ");
    L.DomUtil.create("dd", "", list).textContent = String(value);
  }
  return popup;
}
