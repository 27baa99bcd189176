// The map's grid, as world/grid_reference.cpp has it: easting first, from a corner of the map.
import { siteManifest } from "./manifest.js";

/** @import { WorldPoint } from "./world.js" */

/** Below zero, the numbers count down from here. */
const turnMetres = 100_000;

/** @returns {{corner: WorldPoint, northingSign: number}} Where the numbers start, and 1 if northings grow with z. */
function siteGrid() {
  const { origin: [x, z] = [0, 0], extent: [, height] = [0, 0], grid } = siteManifest().map ?? {};
  return grid?.northing_from === "north"
    ? { corner: { x, z: z + height }, northingSign: -1 }
    : { corner: { x, z }, northingSign: 1 };
}

/**
 * @param {number} coordinate Metres from the grid's corner.
 * @param {number} side Of the squares, in metres: a power of ten.
 * @returns {string} Three digits for squares of 100 m, and one more for each tenth of that.
 */
function squareNumber(coordinate, side) {
  const squaresInTurn = turnMetres / side;
  const square = Math.floor(coordinate / side);
  const wrapped = square < 0 ? ((square % squaresInTurn) + squaresInTurn) % squaresInTurn : square;
  return String(wrapped).padStart(Math.round(Math.log10(squaresInTurn)), "0");
}

/**
 * @param {WorldPoint} point
 * @param {number} side
 * @returns {string}
 */
export function gridReference({ x, z }, side = 100) {
  const { corner, northingSign } = siteGrid();
  return `${squareNumber(x - corner.x, side)} ${squareNumber((z - corner.z) * northingSign, side)}`;
}

/**
 * @param {"x" | "z"} axis
 * @param {number} metres
 * @param {number} side
 * @returns {string} The easting or the northing alone.
 */
export function numberAlong(axis, metres, side) {
  return gridReference({ x: metres, z: metres }, side).split(" ")[axis === "x" ? 0 : 1];
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} side
 * @param {"x" | "z"} axis
 * @returns {number[]} The grid's lines from the last at or below `low`, up to `high`.
 */
export function linesBetween(low, high, side, axis) {
  const corner = siteGrid().corner[axis];
  const first = Math.floor((low - corner) / side);
  return Array.from(
    { length: Math.max(0, Math.floor((high - corner) / side) - first + 1) },
    (_, i) => corner + (first + i) * side,
  );
}

/**
 * Reads "045 008", "45 8", "045008", and the same with four or five digits each way.
 * @param {string} text
 * @returns {{centre: WorldPoint, side: number} | undefined}
 */
export function parseGridReference(text) {
  const parts = text.trim().split(/\s+/);
  const [whole] = parts;
  if (parts.length === 1 && whole.length >= 6 && whole.length % 2 === 0)
    parts.splice(0, 1, whole.slice(0, whole.length / 2), whole.slice(whole.length / 2));
  if (parts.length !== 2 || !parts.every((part) => /^\d{1,5}$/.test(part))) return undefined;
  const digits = Math.max(3, parts[0].length, parts[1].length);
  if (digits > 3 && parts[0].length !== parts[1].length) return undefined;
  const side = turnMetres / 10 ** digits;
  const [x, z] = parts.map((part) => {
    const centre = (Number(part) + 0.5) * side;
    return centre > 0.9 * turnMetres ? centre - turnMetres : centre;
  });
  const { corner, northingSign } = siteGrid();
  return { centre: { x: corner.x + x, z: corner.z + z * northingSign }, side };
}
