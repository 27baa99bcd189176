/**
 * An entry of the table of maps.
 * @typedef {object} WorldMap
 * @property {string} game
 * @property {"y" | "z"} up
 * @property {[number, number]} extent
 * @property {[number, number]} [origin]
 * @property {{northing_from: "south" | "north"}} [grid]
 */

/**
 * The site's map.json. docs/topics/formats.md explains the fields.
 * @typedef {object} Manifest
 * @property {"xyz" | "enfusion"} layout
 * @property {string} format
 * @property {number} tile_size
 * @property {number} levels
 * @property {number} step
 * @property {[number, number]} origin
 * @property {[number, number]} [xyz_origin]
 * @property {[number, number, number, number]} bounds
 * @property {string} background
 * @property {[number, number, number, number]} [view]
 * @property {WorldMap} [map]
 * @property {string} [archive]
 * @property {number[][][]} [coverage]
 */

/** @returns {Manifest} */
export function siteManifest() {
  return Reflect.get(window, "tilewrightManifest");
}
