/**
 * The site's map.json. docs/formats.md explains the fields.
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
 * @property {{game: string, up: "y" | "z"}} [map]
 * @property {string} [archive]
 * @property {number[][][]} [coverage]
 */

/** @returns {Manifest} */
export function siteManifest() {
  return Reflect.get(window, "tilewrightManifest");
}
