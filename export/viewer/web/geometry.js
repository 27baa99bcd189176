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
