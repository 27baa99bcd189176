// The site's GeoJSON, sorted by how the page shows it.
import { lookOf } from "./kinds.js";
import { signedAreaOf } from "../geometry.js";
import { zoneMarkerKind } from "./kind_table.js";

/** @typedef {Record<string, unknown>} Properties */
/** @typedef {{kind: string, name: string, properties: Properties}} Described */
/** @typedef {Described & import("../world.js").WorldPoint} Spot */
/** @typedef {Described & {lines: number[][][], isArea: boolean}} Shape An area's lines are its rings. */

/**
 * @typedef {object} Overlays
 * @property {Spot[]} pins Shown as icons.
 * @property {Spot[]} places Shown as names.
 * @property {Spot[]} zoneMarkers
 * @property {Shape[]} shapes
 */

/** The areas that a map gets by itself. A ready-made overlay that has them replaces them. */
const derivedKinds = ["boundary", "paradrop", "town-area"];

/**
 * @param {GeoJSON.Feature} feature
 * @returns {Described}
 */
function describe(feature) {
  const properties = feature.properties ?? {};
  const textOf = (/** @type {unknown} */ value) => (typeof value === "object" ? "" : String(value ?? ""));
  // geojson.io calls a name a title.
  const name = textOf(properties.name) || textOf(properties.title);
  return { kind: textOf(properties.kind) || "other", name, properties };
}

/**
 * @param {Overlays} overlays
 * @param {Spot} spot
 * @returns {void}
 */
function addSpot(overlays, spot) {
  const isPlace = spot.name && lookOf(spot.kind).rank !== undefined;
  overlays[spot.kind === zoneMarkerKind ? "zoneMarkers" : isPlace ? "places" : "pins"].push(spot);
}

/**
 * Areas that share a path are filled by the way in which their rings turn, and files do not keep to GeoJSON's rule.
 * @param {number[][][]} rings A polygon's.
 * @returns {number[][][]} The outline anticlockwise, and the holes clockwise.
 */
function turned(rings) {
  return rings.map((ring, i) => (signedAreaOf(ring) > 0 === (i === 0) ? ring : [...ring].reverse()));
}

/**
 * @param {Overlays} overlays
 * @param {GeoJSON.Feature} feature
 * @returns {void}
 */
function addFeature(overlays, feature) {
  const { geometry } = feature;
  const described = describe(feature);
  /** @type {(lines: number[][][], isArea: boolean) => unknown} */
  const addShape = (lines, isArea) => overlays.shapes.push({ ...described, lines, isArea });
  const addPoint = (/** @type {number[]} */ [x, z]) => addSpot(overlays, { ...described, x, z });
  if (geometry.type === "Point") addPoint(geometry.coordinates);
  if (geometry.type === "MultiPoint") geometry.coordinates.forEach(addPoint);
  if (geometry.type === "LineString") addShape([geometry.coordinates], false);
  if (geometry.type === "MultiLineString") addShape(geometry.coordinates, false);
  if (geometry.type === "Polygon") addShape(turned(geometry.coordinates), true);
  if (geometry.type === "MultiPolygon") addShape(geometry.coordinates.flatMap(turned), true);
}

/** @returns {Overlays} */
export function siteOverlays() {
  /** @type {GeoJSON.FeatureCollection[]} */
  const collections = Reflect.get(window, "tilewrightOverlays") ?? [];
  /** @type {Overlays} */
  const overlays = { pins: [], places: [], zoneMarkers: [], shapes: [] };
  for (const { features } of collections) {
    const areas = features.filter(({ geometry }) => geometry.type === "Polygon").map(describe);
    const replaced = derivedKinds.filter((kind) => areas.some((area) => area.kind === kind));
    overlays.shapes = overlays.shapes.filter(({ kind }) => !replaced.includes(kind));
    for (const feature of features) addFeature(overlays, feature);
  }
  return overlays;
}

/**
 * @param {Shape} shape
 * @returns {boolean} Whether a player would look for it, unlike the map's boundary or a nameless contour.
 */
export function isLandmark({ kind, name }) {
  return kind !== "boundary" && (name !== "" || kind === "zone" || kind === "track");
}
