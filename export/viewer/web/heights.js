import { runScript } from "./run_script.js";
import { Signal } from "./signal.js";

/** @import { WorldPoint } from "./world.js" */

/**
 * What export/heights/packed_heights.cpp writes; it explains the packing.
 * @typedef {object} PackedHeights
 * @property {number} columns
 * @property {number} rows
 * @property {[number, number]} north_west
 * @property {[number, number]} cell
 * @property {number} levels_a_metre
 * @property {number} no_data
 * @property {string} levels
 */

/**
 * Heights in metres, row by row from the north-west. NaN is no data.
 * @typedef {object} HeightGrid
 * @property {number} columns
 * @property {number} rows
 * @property {number} west The first sample's position.
 * @property {number} north
 * @property {[number, number]} cell
 * @property {Float32Array} metres
 */

/**
 * Finer heights, which viewer/heights/ has in pieces of `cells` a side.
 * @typedef {{columns: number, rows: number, cell: [number, number], cells: number}} PieceLayout
 */

const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const letterValues = new Uint8Array(128);
[...letters].forEach((letter, value) => (letterValues[letter.charCodeAt(0)] = value));

/**
 * @param {string} text
 * @param {Int32Array} differences
 * @returns {void}
 */
function readDifferences(text, differences) {
  for (let at = 0, i = 0; at < text.length;) {
    let letter = letterValues[text.charCodeAt(at++)];
    const isRun = letter === 0;
    if (isRun) letter = letterValues[text.charCodeAt(at++)];
    let number = letter & 31;
    for (let shift = 5; letter >= 32; shift += 5) {
      letter = letterValues[text.charCodeAt(at++)];
      number |= (letter & 31) << shift;
    }
    if (isRun) differences.fill(0, i, (i += number + 1));
    else differences[i++] = ((number - 1) >> 1) ^ ((number & 1) - 1);
  }
}

/**
 * @param {PackedHeights} packed
 * @param {Float32Array} metres Where to put them.
 * @returns {HeightGrid}
 */
export function unpack(packed, metres = new Float32Array(packed.columns * packed.rows)) {
  const { columns, rows, north_west: corner, cell } = packed;
  // Each height takes the place of its difference.
  const [differences, above] = [new Int32Array(metres.buffer), new Int32Array(columns)];
  readDifferences(packed.levels, differences);
  for (let row = 0; row < rows; row++)
    sumRow(differences, above, metres, row * columns, 1 / packed.levels_a_metre, packed.no_data);
  return { columns, rows, west: corner[0], north: corner[1], cell, metres };
}

/**
 * Summing along a row and down the columns undoes the differences from the three neighbours.
 * @param {Int32Array} differences
 * @param {Int32Array} above The levels of the row before. It gets this row's.
 * @param {Float32Array} metres
 * @param {number} start
 * @param {number} metresALevel
 * @param {number} noData
 * @returns {void}
 */
function sumRow(differences, above, metres, start, metresALevel, noData) {
  for (let column = 0, sum = 0; column < above.length; column++) {
    sum = (sum + differences[start + column]) | 0;
    const level = (above[column] = (above[column] + sum) | 0);
    metres[start + column] = level * metresALevel;
    if (level === noData) metres[start + column] = NaN;
  }
}

/**
 * Bilinear.
 * @param {HeightGrid} grid
 * @param {WorldPoint} point
 * @returns {number} NaN more than half a cell beyond the samples, or next to a missing one.
 */
export function heightIn({ columns, rows, west, north, cell, metres }, { x, z }) {
  const [column, row] = [(x - west) / cell[0], (north - z) / cell[1]];
  if (column < -0.5 || row < -0.5 || column > columns - 0.5 || row > rows - 0.5) return NaN;

  /** @type {(position: number, count: number, sample: (index: number) => number) => number} */
  const between = (position, count, sample) => {
    const within = Math.min(Math.max(position, 0), count - 1);
    const first = sample(Math.floor(within));
    return first + (sample(Math.ceil(within)) - first) * (within % 1);
  };
  return between(row, rows, (y) => between(column, columns, (i) => metres[y * columns + i]));
}

/** The terrain's altitude. It loads after the map is up, since it may be the site's largest file. */
export class Heights {
  loaded = new Signal();
  /** The script with the heights, if the site has any. */
  path = document.querySelector("meta[name=tilewright-heights]")?.getAttribute("content") ?? "";
  /** @type {{grid: HeightGrid, pieces?: PieceLayout} | undefined} */
  #overview;
  /** @type {Promise<void> | undefined} */
  #loading;

  constructor() {
    // The tools that need the heights ask again, and report a failure.
    this.overview().catch(() => undefined);
  }

  /** The whole map's heights, or nothing if the site has none. It rejects if they do not load. */
  async overview() {
    if (this.path) await (this.#loading ??= this.#load());
    return this.#overview;
  }

  /**
   * @param {WorldPoint} point
   * @returns {number | undefined}
   */
  at(point) {
    const height = this.#overview ? heightIn(this.#overview.grid, point) : NaN;
    return Number.isNaN(height) ? undefined : height;
  }

  async #load() {
    await runScript(this.path).catch((error) => {
      this.#loading = undefined;
      throw error;
    });
    const packed = Reflect.get(window, "tilewrightHeights");
    this.#overview = { grid: unpack(packed), pieces: packed.pieces };
    this.loaded.send();
  }
}
