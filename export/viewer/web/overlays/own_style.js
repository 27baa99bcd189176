// The properties by which a GeoJSON feature sets its own look, as geojson.io writes them. They are a stranger's text,
// so only colours and numbers in range get through.
import { asColour } from "./colours.js";

/** @import { Look } from "./kinds.js" */
/** @import { Properties } from "./overlays.js" */

/** @type {(most: number) => (value: unknown) => number | undefined} A table's numbers may come as text. */
const upTo = (most) => (value) => {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && number >= 0 ? Math.min(number, most) : undefined;
};

/** @typedef {[string, keyof Look, (value: unknown) => unknown][]} Readers The later of two for one member wins. */

/** @type {Readers} */
const ofShapes = [
  ["stroke", "colour", asColour],
  ["stroke-width", "width", upTo(50)],
  ["stroke-opacity", "opacity", upTo(1)],
  ["fill", "fill", asColour],
  ["fill-opacity", "fillOpacity", upTo(1)],
];
/** @type {Readers} */
const ofPoints = [...ofShapes, ["marker-color", "colour", asColour]];

/**
 * @param {Properties} properties
 * @param {boolean} isPoint
 * @returns {Partial<Look> | undefined} Nothing if they set nothing.
 */
export function ownStyleOf(properties, isPoint) {
  let style;
  for (const [name, member, read] of isPoint ? ofPoints : ofShapes) {
    const value = name in properties ? read(properties[name]) : undefined;
    if (value !== undefined) style = Object.assign(style ?? {}, { [member]: value });
  }
  return style;
}

/**
 * @param {Properties} properties A point's.
 * @returns {number | undefined} In metres.
 */
export function ownRadiusOf({ radius }) {
  return upTo(1e6)(radius);
}
