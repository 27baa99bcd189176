// The legend's swatches, for the layer panel and for print.
import { symbolOf } from "./kinds.js";
import { strokesOf } from "./strokes.js";
import { svg } from "../ui/svg.js";
import { zoneMarkerKind } from "./kind_table.js";

/** @import { PathOptions } from "leaflet" */
/** @import { LayerEntry } from "./layer_set.js" */

/** The widest line that fits a swatch, in pixels. */
const widest = 12;

/**
 * @param {LayerEntry} entry
 * @param {boolean} isOnPale
 * @returns {Element} A sample of the kind as the map draws it.
 */
export function swatchOf({ id, group, look }, isOnPale) {
  if (group === "points") return symbolOf(look);
  if ((group !== "lines" && group !== "areas") || id === zoneMarkerKind) return symbolOf(look, "glyph");
  const isArea = group === "areas";
  const pathOf = (/** @type {PathOptions} */ stroke) => {
    const path = svg("path", { d: isArea ? "M4 5h16v14H4z" : "M0 12h24" });
    Object.assign(path.style, {
      stroke: stroke.color,
      strokeWidth: stroke.weight,
      strokeOpacity: stroke.opacity,
      strokeDasharray: stroke.dashArray,
      strokeLinecap: stroke.lineCap,
      fill: stroke.fill ? stroke.fillColor : "none",
      fillOpacity: stroke.fillOpacity,
    });
    return path;
  };
  const { casing, line } = strokesOf({ ...look, width: Math.min(look.width, widest) }, isArea, isOnPale);
  const swatch = svg("svg", { class: "swatch", viewBox: "0 0 24 24", "aria-hidden": "true" });
  swatch.append(...[casing ?? [], line].flat().map(pathOf));
  return swatch;
}
