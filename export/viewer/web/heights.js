import { Signal } from "./signal.js";

/** @import { WorldPoint } from "./world.js" */

/**
 * What export/viewer/viewer_heights.cpp writes; it explains the packing.
 * @typedef {object} PackedHeights
 * @property {number} columns
 * @property {number} rows
 * @property {[number, number]} north_west
 * @property {[number, number]} cell
 * @property {number} levels_a_metre
 * @property {number} no_data
 * @property {string} levels
 */

const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/**
 * @param {PackedHeights} packed
 * @returns {Int32Array} Row by row, from the north-west.
 */
function unpack({ columns, rows, levels: text }) {
  const values = new Uint8Array(128);
  [...letters].forEach((letter, value) => (values[letter.charCodeAt(0)] = value));
  let at = 0;
  const next = () => {
    for (let number = 0, shift = 0; ; shift += 5) {
      const value = values[text.charCodeAt(at++)] | 0;
      number |= (value & 31) << shift;
      if (value < 32) return number;
    }
  };

  const levels = new Int32Array(columns * rows);
  for (let i = 0; i < levels.length; i++) {
    const number = next();
    if (number === 0) i += next();
    else levels[i] = (number >> 1) ^ -(number & 1);
  }
  // Summing along rows and then down columns undoes the differences from the three neighbours.
  for (let start = 0; start < levels.length; start += columns) {
    for (let i = start, sum = 0; i < start + columns; i++) {
      sum += levels[i];
      levels[i] = start === 0 ? sum : sum + levels[i - columns];
    }
  }
  return levels;
}

/** The terrain's altitude. It loads after the map is up, since it may be the site's largest file. */
export class Heights {
  loaded = new Signal();
  /** @type {{packed: PackedHeights, levels: Int32Array} | undefined} */
  #grid;

  constructor() {
    const path = document.querySelector("meta[name=tilewright-heights]")?.getAttribute("content");
    if (!path) return;
    const script = Object.assign(document.createElement("script"), { src: path });
    script.addEventListener("load", () => {
      const packed = Reflect.get(window, "tilewrightHeights");
      this.#grid = { packed, levels: unpack(packed) };
      this.loaded.send();
    });
    document.head.append(script);
  }

  /**
   * Bilinear. Nothing more than half a cell beyond the samples, or next to a missing one.
   * @param {WorldPoint} point
   * @returns {number | undefined}
   */
  at({ x, z }) {
    if (!this.#grid) return undefined;
    const { packed, levels } = this.#grid;
    const { columns, rows, north_west: corner, cell } = packed;
    const [column, row] = [(x - corner[0]) / cell[0], (corner[1] - z) / cell[1]];
    if (column < -0.5 || row < -0.5 || column > columns - 0.5 || row > rows - 0.5) return undefined;

    /** @type {(position: number, count: number, sample: (index: number) => number) => number} */
    const between = (position, count, sample) => {
      const within = Math.min(Math.max(position, 0), count - 1);
      const first = sample(Math.floor(within));
      return first + (sample(Math.ceil(within)) - first) * (within % 1);
    };
    const levelAt = (/** @type {number} */ i) => (levels[i] === packed.no_data ? NaN : levels[i]);
    const level = between(row, rows, (y) => between(column, columns, (i) => levelAt(y * columns + i)));
    return Number.isNaN(level) ? undefined : level / packed.levels_a_metre;
  }
}
