// Making grids of heights, and copying one onto another.

/** @import { HeightGrid } from "../../heights.js" */
/** @import { WorldPoint } from "../../world.js" */
/** @typedef {Omit<HeightGrid, "metres">} Lattice Where a grid's samples lie. */

/** A position this near a sample, in cells, is on it. */
const rounding = 1e-6;

/**
 * @param {Lattice} lattice
 * @returns {HeightGrid} With no data anywhere.
 */
export function emptyGrid({ columns, rows, west, north, cell }) {
  return { columns, rows, west, north, cell, metres: new Float32Array(columns * rows).fill(NaN) };
}

/**
 * @param {Lattice} lattice
 * @param {WorldPoint} point
 * @returns {number} Metres from the point to the nearest ground that the lattice covers.
 */
export function distanceToLattice({ columns, rows, west, north, cell }, { x, z }) {
  return Math.hypot(
    Math.max(0, west - x, x - west - (columns - 1) * cell[0]),
    Math.max(0, z - north, north - (rows - 1) * cell[1] - z),
  );
}

/**
 * Where the samples along one axis of a grid lie among those of another.
 * @param {number} start The first one's position, in cells of the other.
 * @param {number} step
 * @param {number} count
 * @param {number} last The other's last sample.
 * @param {number} margin
 */
function positionsAlong(start, step, count, last, margin) {
  const first = Math.max(0, Math.ceil((-margin - rounding - start) / step));
  const end = Math.min(count, Math.floor((last + margin + rounding - start) / step) + 1);
  const length = Math.max(0, end - first);
  const [before, after, shares] = [new Int32Array(length), new Int32Array(length), new Float32Array(length)];
  for (let i = 0; i < length; i++) {
    const position = Math.min(Math.max(start + (first + i) * step, 0), last);
    before[i] = Math.floor(position + rounding);
    after[i] = Math.ceil(position - rounding);
    shares[i] = after[i] > before[i] ? position - before[i] : 0;
  }
  return { first, before, after, shares };
}

/**
 * @param {Float32Array} row
 * @param {ReturnType<typeof positionsAlong>} positions
 * @returns {Float32Array}
 */
function stretch(row, { before, after, shares }) {
  const values = new Float32Array(shares.length);
  for (let i = 0; i < values.length; i++)
    values[i] = row[before[i]] + (row[after[i]] - row[before[i]]) * shares[i];
  return values;
}

/**
 * @param {Float32Array} upper
 * @param {Float32Array} lower
 * @param {number} share
 * @param {Float32Array} into
 * @returns {void}
 */
function blend(upper, lower, share, into) {
  for (let i = 0; i < into.length; i++) into[i] = upper[i] + (lower[i] - upper[i]) * share;
}

/**
 * Gives the samples of `target` that `source` covers their heights there, bilinearly.
 * @param {HeightGrid} target
 * @param {HeightGrid} source
 * @param {number} margin How many cells the source reaches beyond its outer samples.
 * @returns {void}
 */
export function paint(target, source, margin) {
  const [[width, height], from, to] = [source.cell, source.metres, target.metres];
  const [east, south] = [(target.west - source.west) / width, (source.north - target.north) / height];
  const across = positionsAlong(east, target.cell[0] / width, target.columns, source.columns - 1, margin);
  const down = positionsAlong(south, target.cell[1] / height, target.rows, source.rows - 1, margin);
  const { before, after } = across;
  if (before.length === 0) return;
  const isSameAcross =
    target.cell[0] === width && before.every((i, k) => i === before[0] + k && i === after[k]);

  /** @type {Map<number, Float32Array>} The source's latest rows, at the target's columns. */
  const stretched = new Map();
  const rowOf = (/** @type {number} */ row) => {
    const start = row * source.columns;
    if (isSameAcross) return from.subarray(start + before[0], start + before[0] + before.length);
    const values = stretched.get(row) ?? stretch(from.subarray(start), across);
    stretched.set(row, values).delete(row - 2);
    return values;
  };
  down.shares.forEach((share, row) => {
    const start = (down.first + row) * target.columns + across.first;
    const [upper, into] = [rowOf(down.before[row]), to.subarray(start, start + before.length)];
    if (share === 0) into.set(upper);
    else blend(upper, rowOf(down.after[row]), share, into);
  });
}

/**
 * @param {Lattice} a
 * @param {Lattice} b
 * @returns {boolean} Whether they cover some of the same ground.
 */
export function overlap(a, b) {
  /** @type {(one: Lattice, other: Lattice) => boolean} */
  const reaches = ({ columns, rows, west, north, cell }, other) =>
    west + columns * cell[0] > other.west && north - rows * cell[1] < other.north;
  return reaches(a, b) && reaches(b, a);
}
