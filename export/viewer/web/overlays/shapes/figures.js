// Lines, areas and circles in the one form in which they are drawn.
import L from "leaflet";
import { extentOf } from "../../geometry.js";
import { lookOfFeature } from "../kinds.js";
import { ownRadiusOf } from "../own_style.js";
import { toLatLng } from "../../world.js";

/** @import { Look } from "../kinds.js" */
/** @import { Overlays, Shape, Spot } from "../overlays.js" */
/** @import { WorldPoint } from "../../world.js" */

/**
 * @typedef {object} Figure
 * @property {string} kind
 * @property {Look} look
 * @property {"line" | "area" | "circle"} form
 * @property {L.LatLngBounds} bounds
 * @property {(pixelsPerMetre: number) => L.LatLng[][]} linesAt
 * @property {Shape} [shape] What a click on its outline chooses.
 */

/** A smaller circle is hidden by its point's icon. */
const leastRadiusPixels = 6;

/** @type {(centre: WorldPoint, width: number, height: number) => L.LatLngBounds} */
const boundsAround = ({ x, z }, width, height) =>
  L.latLngBounds([z - height / 2, x - width / 2], [z + height / 2, x + width / 2]);

/**
 * @param {Shape} shape
 * @returns {L.LatLngBounds}
 */
export function boundsOf(shape) {
  const { centre, width, height } = extentOf(shape);
  return boundsAround(centre, width, height);
}

/**
 * @param {Shape} shape
 * @returns {Figure}
 */
function figureOf(shape) {
  const look = lookOfFeature(shape);
  const takesClicks = shape.kind !== "boundary" && (!look.isGround || shape.name);
  /** @type {L.LatLng[][] | undefined} */
  let lines;
  return {
    kind: shape.kind,
    look,
    form: shape.isArea ? "area" : "line",
    bounds: boundsOf(shape),
    linesAt: () => (lines ??= shape.lines.map((line) => line.map(([x, z]) => L.latLng(z, x)))),
    shape: takesClicks ? shape : undefined,
  };
}

/**
 * @param {Spot} spot
 * @returns {Figure[]} The circle around it, if it or its kind has a radius.
 */
function circleOf(spot) {
  const look = lookOfFeature(spot);
  const radius = ownRadiusOf(spot.properties) ?? look.radius;
  if (!radius) return [];
  const linesAt = (/** @type {number} */ pixelsPerMetre) => {
    const pixels = radius * pixelsPerMetre;
    if (pixels < leastRadiusPixels) return [];
    // With this many corners, no side is a fifth of a pixel inside the circle.
    const corners = Math.ceil(5 * Math.sqrt(pixels)) + 8;
    const angles = Array.from({ length: corners }, (_, i) => (2 * Math.PI * i) / corners);
    return [
      angles.map((a) => toLatLng({ x: spot.x + radius * Math.cos(a), z: spot.z + radius * Math.sin(a) })),
    ];
  };
  return [
    { kind: spot.kind, look, form: "circle", bounds: boundsAround(spot, 2 * radius, 2 * radius), linesAt },
  ];
}

/**
 * @param {Overlays} overlays
 * @returns {Figure[]}
 */
export function figuresOf({ shapes, pins, places }) {
  return [...shapes.map(figureOf), ...pins.flatMap(circleOf), ...places.flatMap(circleOf)];
}

/**
 * @param {Shape} shape
 * @param {WorldPoint} point
 * @returns {number} Metres to the nearest of its lines.
 */
export function distanceToOutline({ lines }, { x, z }) {
  let least = Infinity;
  for (const line of lines) {
    const corners = line.map(([east, north]) => L.point(east, north));
    corners.forEach((corner, i) => {
      const before = corners[Math.max(i - 1, 0)];
      least = Math.min(least, L.LineUtil.pointToSegmentDistance(L.point(x, z), before, corner));
    });
  }
  return least;
}
