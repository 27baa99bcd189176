/** @import { Shape } from "./overlays/overlays.js" */
/** @import { WorldPoint } from "./world.js" */

/**
 * @param {WorldPoint} from
 * @param {WorldPoint} to
 * @returns {number} Metres on the map's plane.
 */
export function distanceBetween(from, to) {
  return Math.hypot(to.x - from.x, to.z - from.z);
}

/**
 * @param {WorldPoint} from
 * @param {WorldPoint} to
 * @returns {number} Degrees clockwise from north.
 */
export function bearingBetween(from, to) {
  return ((Math.atan2(to.x - from.x, to.z - from.z) * 180) / Math.PI + 360) % 360;
}

/**
 * By the even-odd rule.
 * @param {Shape} shape
 * @param {WorldPoint} point
 * @returns {boolean}
 */
export function encloses({ lines, isArea }, { x, z }) {
  let inside = false;
  for (const ring of isArea ? lines : []) {
    ring.forEach(([x1, z1], i) => {
      const [x2, z2] = ring[(i + 1) % ring.length];
      if (z1 > z !== z2 > z && x < x1 + ((z - z1) / (z2 - z1)) * (x2 - x1)) inside = !inside;
    });
  }
  return inside;
}

/**
 * @param {Shape} shape
 * @returns {{centre: WorldPoint, width: number, height: number}} The rectangle around it.
 */
export function extentOf({ lines }) {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, z] of lines.flat()) {
    [west, east] = [Math.min(west, x), Math.max(east, x)];
    [south, north] = [Math.min(south, z), Math.max(north, z)];
  }
  return {
    centre: { x: (west + east) / 2, z: (south + north) / 2 },
    width: east - west,
    height: north - south,
  };
}

/**
 * @param {Shape} shape
 * @returns {WorldPoint} A place that stands for it: inside an area, or halfway through a line's points.
 */
export function pointOf(shape) {
  const { centre } = extentOf(shape);
  if (encloses(shape, centre)) return centre;
  const crossings = (shape.isArea ? shape.lines : [])
    .flatMap((ring) => ring.map((start, i) => [...start.slice(0, 2), ...ring[(i + 1) % ring.length]]))
    .filter(([, z1, , z2]) => z1 > centre.z !== z2 > centre.z)
    .map(([x1, z1, x2, z2]) => x1 + ((centre.z - z1) / (z2 - z1)) * (x2 - x1))
    .sort((a, b) => a - b);
  if (crossings.length > 1) return { x: (crossings[0] + crossings[1]) / 2, z: centre.z };
  const [x, z] = shape.lines[0][shape.lines[0].length >> 1];
  return { x, z };
}

/**
 * @param {Shape} shape
 * @returns {number} Metres.
 */
export function lengthOf({ lines }) {
  return lines.reduce((sum, line) => sum + lengthAlong(line.map(([x, z]) => ({ x, z }))), 0);
}

/**
 * @param {WorldPoint[]} route
 * @returns {number} Metres.
 */
export function lengthAlong(route) {
  return route.slice(1).reduce((sum, point, i) => sum + distanceBetween(route[i], point), 0);
}

/**
 * @param {number[][]} ring
 * @returns {number} Square metres, below zero if the ring runs clockwise.
 */
export function signedAreaOf(ring) {
  const twice = ring.reduce((sum, [x1, z1], i) => {
    const [x2, z2] = ring[(i + 1) % ring.length];
    return sum + x1 * z2 - x2 * z1;
  }, 0);
  return twice / 2;
}

/**
 * A ring that lies within the others is a hole.
 * @param {Shape} shape
 * @returns {number} Square metres.
 */
export function areaOf(shape) {
  const areas = shape.lines.map((ring) => {
    const others = { ...shape, lines: shape.lines.filter((other) => other !== ring) };
    return Math.abs(signedAreaOf(ring)) * (encloses(others, pointNear(ring)) ? -1 : 1);
  });
  return areas.reduce((sum, area) => sum + area, 0);
}

/**
 * @param {number[][]} ring
 * @returns {WorldPoint} The middle of its first edge, since another ring may touch it at a corner.
 */
function pointNear([[x1, z1], [x2, z2] = [x1, z1]]) {
  return { x: (x1 + x2) / 2, z: (z1 + z2) / 2 };
}
