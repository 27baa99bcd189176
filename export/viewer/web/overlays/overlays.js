// The site's GeoJSON, sorted by how the page shows it.
import { lookOf, zoneMarkerKind } from "./kinds.js";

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
  return { kind: textOf(properties.kind) || "other", name: textOf(properties.name), properties };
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
  if (geometry.type === "Polygon") addShape(geometry.coordinates, true);
  if (geometry.type === "MultiPolygon") addShape(geometry.coordinates.flat(), true);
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
