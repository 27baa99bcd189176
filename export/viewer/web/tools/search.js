import { positionText } from "../ui/format.js";
import { extentOf } from "../geometry.js";
import { gridReference, parseGridReference } from "../grid_reference.js";
import { lookOf, toolColour } from "../overlays/kinds.js";
import { isOnMap } from "../world.js";

/** @import { Look } from "../overlays/kinds.js" */
/** @import { Manifest } from "../manifest.js" */
/** @import { Overlays, Shape, Spot } from "../overlays/overlays.js" */
/** @import { WorldPoint } from "../world.js" */

/**
 * @typedef {object} Result
 * @property {string} title
 * @property {string} note
 * @property {Pick<Look, "icon" | "colour">} look
 * @property {WorldPoint} point
 * @property {Spot | Shape} [feature]
 */

const mostResults = 8;
const number = String.raw`(-?\d+(?:\.\d+)?)`;
const gap = String.raw`[\s,;]+(?:[yz][\s:=]*)?`;
const coordinates = new RegExp(
  String.raw`^[\s[(<]*(?:x[\s:=]*)?${number}${gap}${number}(?:${gap}${number})?[\s\])>,]*$`,
  "i",
);

/**
 * @param {string} text
 * @returns {string} Without case, accents or punctuation.
 */
function folded(text) {
  const plain = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

/**
 * Two numbers, or three as the game's editor copies them.
 * @param {string} text
 * @param {Manifest} manifest
 * @returns {WorldPoint | undefined}
 */
function parseCoordinates(text, manifest) {
  const [, x, second, third] = coordinates.exec(text) ?? [];
  if (x === undefined) return undefined;
  const point = { x: Number(x), z: Number(manifest.map?.up === "z" ? second : (third ?? second)) };
  return Math.hypot(point.x, point.z) <= 1e7 ? point : undefined;
}

/**
 * "45 8" may be a square or metres. Each reading that is on the map is offered, or else the likelier one.
 * @param {string} text
 * @param {Manifest} manifest
 * @returns {Result[]}
 */
function positionsIn(text, manifest) {
  const colour = toolColour;
  const square = parseGridReference(text);
  const point = square && /(^|\s)0\d/.test(text) ? undefined : parseCoordinates(text, manifest);
  /** @type {Result[]} */
  const results = [];
  if (square) {
    const { centre, side } = square;
    const title = `Grid ${gridReference(centre, side)}`;
    results.push({ title, note: `${side} m square`, look: { icon: "grid", colour }, point: centre });
  }
  if (point)
    results.push({
      title: positionText(point),
      note: gridReference(point),
      look: { icon: "crosshair", colour },
      point,
    });
  const onMap = results.filter((result) => isOnMap(manifest, result.point));
  return onMap.length > 0 ? onMap : results.slice(0, 1).map((result) => ({ ...result, note: "Off the map" }));
}

/**
 * @param {string} name
 * @param {string} query
 * @returns {number} Lower for a better match, or -1 for none.
 */
function matchOf(name, query) {
  if (!query.split(" ").every((word) => name.includes(word))) return -1;
  return [name === query, name.startsWith(query), name.includes(` ${query}`), true].indexOf(true);
}

/**
 * @param {Overlays} overlays
 * @param {Manifest} manifest
 * @returns {(text: string) => Result[]}
 */
export function searchIn({ places, pins, shapes }, manifest) {
  /** @type {{feature: Spot | Shape, name: string}[] | undefined} */
  let names;
  const rankOf = (/** @type {Spot | Shape} */ { kind }) => lookOf(kind).rank ?? 0;

  return (text) => {
    names ??= [...places, ...pins, ...shapes.filter(({ kind }) => kind !== "boundary")]
      .filter((feature) => feature.name)
      .sort((a, b) => rankOf(b) - rankOf(a))
      .map((feature) => ({ feature, name: folded(feature.name) }));
    const query = folded(text);
    const matches = query ? names.map(({ feature, name }) => ({ feature, match: matchOf(name, query) })) : [];
    const best = matches.filter(({ match }) => match >= 0).sort((a, b) => a.match - b.match);
    const named = best.slice(0, mostResults).map(({ feature }) => {
      const point = "lines" in feature ? extentOf(feature).centre : feature;
      const look = lookOf(feature.kind);
      return { title: feature.name, note: gridReference(point), look, point, feature };
    });
    return [...positionsIn(text, manifest), ...named].slice(0, mostResults);
  };
}
