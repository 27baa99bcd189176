import { text } from "./texts/text.js";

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
 * How a level of a topographic layer draws one kind.
 * @typedef {object} TopoSymbol
 * @property {string} kind
 * @property {[string, number, ...number[]][]} strokes Each is a colour, a width and dashes, from the bottom up.
 * @property {string} [fill] Only an area has one.
 * @property {number} [dot] The radius of the dots along a line.
 * @property {number} [interval] The metres between contours.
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
 * @property {string} [surface]
 * @property {boolean} [transparent]
 * @property {TopoSymbol[][]} [legend] By LOD.
 * @property {{name: string, title: string} | null} [first_layer]
 * @property {{name: string, title: string, path: string, transparent: boolean, manifest: Manifest}[]} [layers]
 */

/**
 * One of the site's layers of tiles.
 * @typedef {object} SiteLayer
 * @property {string} name Links use it.
 * @property {string} title
 * @property {string} folder From the page. It ends in a slash, or is empty for the first layer.
 * @property {boolean} transparent
 * @property {boolean} isPale
 * @property {Manifest} manifest
 */

/** @returns {Manifest} Without the layers whose own map.json tilewright could not read. */
function rootManifest() {
  /** @type {Manifest} */
  const root = Reflect.get(window, "tilewrightManifest");
  return root.layers ? { ...root, layers: root.layers.filter(({ manifest }) => manifest) } : root;
}

/** @returns {Manifest} The page's frame: the first layer's geometry, with bounds that hold every layer. */
export function siteManifest() {
  const root = rootManifest();
  if (!root.layers) return root;
  const all = [root, ...root.layers.map(({ manifest }) => manifest)];
  const edges = (/** @type {number} */ side) => all.map(({ bounds }) => bounds[side]);
  const [west, south] = [Math.min(...edges(0)), Math.min(...edges(1))];
  return { ...root, bounds: [west, south, Math.max(...edges(2)), Math.max(...edges(3))] };
}

/** @returns {SiteLayer[]} In the order of the layer panel. */
export function siteLayers() {
  const root = rootManifest();
  /** @type {string[]} Their paths. */
  const pale = Reflect.get(window, "tilewrightPaleLayers") ?? [];
  const named = root.layers ?? [];
  const first = root.first_layer ?? { name: "imagery", title: text("layers.imagery") };
  const name = named.some((layer) => layer.name === first.name) ? "" : first.name;
  const atRoot = { ...first, name, path: "", transparent: root.transparent ?? false, manifest: root };
  return [...(root.first_layer === null ? [] : [atRoot]), ...named].map(({ path, ...layer }) => ({
    ...layer,
    title: layer.title === "Topographic" ? text("layers.topographic") : layer.title,
    folder: path && `${path}/`,
    isPale: pale.includes(path),
  }));
}
