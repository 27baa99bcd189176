// Numbers as a player reads them out.

/** @import { WorldPoint } from "../world.js" */

/**
 * @param {number} value
 * @param {number} decimals
 * @returns {string} Never "-0".
 */
function fixed(value, decimals) {
  return Number(value.toFixed(decimals)).toFixed(decimals);
}

/**
 * In metres as far as any gun shoots.
 * @param {number} metres
 * @returns {string}
 */
export function distanceText(metres) {
  return metres < 9999.5 ? `${fixed(metres, metres < 9.95 ? 1 : 0)} m` : `${fixed(metres / 1000, 2)} km`;
}

/**
 * @param {number} metres
 * @returns {string}
 */
export function heightText(metres) {
  return `${fixed(metres, 1)} m`;
}

/**
 * @param {number} degrees
 * @param {number} decimals
 * @returns {string} Such as "045°".
 */
export function degreesText(degrees, decimals = 0) {
  const [whole, fraction] = fixed(Number(degrees.toFixed(decimals)) % 360, decimals).split(".");
  return `${whole.padStart(3, "0")}${fraction ? `.${fraction}` : ""}°`;
}

/**
 * @param {number} degrees
 * @param {number} milsInTurn
 * @returns {string} Such as "0800".
 */
export function milsText(degrees, milsInTurn) {
  return String(Math.round((degrees / 360) * milsInTurn) % milsInTurn).padStart(4, "0");
}

/**
 * The search reads this form too.
 * @param {WorldPoint} point
 * @returns {string}
 */
export function positionText({ x, z }) {
  return `x ${fixed(x, 1)}  z ${fixed(z, 1)}`;
}

/**
 * @param {number} count
 * @returns {string}
 */
export function countText(count) {
  return count.toLocaleString("en");
}
