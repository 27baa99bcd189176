import { isLight } from "./colours.js";

/** @import { PathOptions } from "leaflet" */
/** @import { Look } from "./kinds.js" */

/**
 * The map and the legend both draw these, so that a swatch is true.
 * @param {Look} look
 * @param {boolean} isArea
 * @param {boolean} isOnPale
 * @returns {{casing?: PathOptions, line: PathOptions}}
 */
export function strokesOf(look, isArea, isOnPale) {
  const colour = (isOnPale && look.onPale) || look.colour;
  const { width, opacity, dash, fill = colour, fillOpacity } = look;
  /** @type {PathOptions} Round ends would close the gaps of a wide line's dash. */
  const pattern = {
    dashArray: dash.join(" ") || undefined,
    lineCap: dash.length && width > 2 ? "butt" : "round",
  };
  const filled = { fill: isArea && fillOpacity > 0, fillColor: fill, fillOpacity };
  const line = { ...pattern, ...filled, color: colour, weight: width, opacity, stroke: width > 0 };
  // A light line would be lost on a pale layer.
  const edge = look.casing ?? (isOnPale && isLight(colour) ? "#1d2226" : undefined);
  if (!edge || width === 0) return { line };
  return {
    line,
    casing: { ...pattern, color: edge, weight: width + 1.6, opacity: 0.7 * opacity, fill: false },
  };
}

/**
 * @param {Look} look
 * @returns {string} The same for two looks whose shapes look the same.
 */
export function strokeKeyOf({ colour, width, opacity, fill, fillOpacity }) {
  return [colour, width, opacity, fill, fillOpacity].join();
}
