import { runScript } from "../../run_script.js";

/** @import { HeightGrid, PackedHeights } from "../../heights.js" */
/** @import { Lattice } from "./grids.js" */
/** @import { Pace } from "./pace.js" */

/**
 * @typedef {object} Piece
 * @property {Lattice} lattice
 * @property {string} script
 * @property {(packed: PackedHeights, pace: Pace) => Promise<() => HeightGrid>} prepare What it returns is kept, and
 *   gives the grid. That may be valid only until another piece is asked for its own.
 */

/** Up to a megabyte each. A view of 2 km needs up to 36. */
const mostKept = 48;

/**
 * @param {string} path
 * @returns {Promise<PackedHeights>}
 */
export async function loadPacked(path) {
  const packed = Reflect.get(await runScript(path), "heights");
  if (!packed) throw new Error(`${path} is damaged`);
  return packed;
}

/** Heights in pieces, which are loaded as they are needed. The latest are kept. */
export class HeightPieces {
  /** @type {Map<Piece, () => HeightGrid>} The least lately used first. */
  #kept = new Map();
  /** @type {Map<Piece, Promise<PackedHeights>>} */
  #requests = new Map();
  #pieces;

  /**
   * @param {Lattice} lattice That all the pieces lie on.
   * @param {Piece[]} pieces
   * @param {number} margin How many cells a piece reaches beyond its outer samples.
   */
  constructor(lattice, pieces, margin) {
    this.lattice = lattice;
    this.margin = margin;
    this.#pieces = pieces;
  }

  /**
   * Visits the pieces that `isWanted` takes. All are requested at once, and each is unpacked in its turn.
   * @param {(lattice: Lattice) => boolean} isWanted
   * @param {(grid: HeightGrid) => void} visit
   * @param {Pace} pace
   */
  async forEach(isWanted, visit, pace) {
    const wanted = this.#pieces.filter(({ lattice }) => isWanted(lattice));
    // Those at hand go first, before new ones push them out.
    wanted.sort((a, b) => Number(this.#kept.has(b)) - Number(this.#kept.has(a)));
    for (const piece of wanted) if (!this.#kept.has(piece)) this.#request(piece).catch(() => undefined);
    for (const piece of wanted) {
      const open = this.#kept.get(piece) ?? (await piece.prepare(await this.#request(piece), pace));
      this.#keep(piece, open);
      visit(open());
      await pace.rest();
    }
  }

  /**
   * @param {Piece} piece
   * @param {() => HeightGrid} open
   */
  #keep(piece, open) {
    this.#requests.delete(piece);
    this.#kept.delete(piece);
    this.#kept.set(piece, open);
    if (this.#kept.size > mostKept) this.#kept.delete([...this.#kept.keys()][0]);
  }

  /** @param {Piece} piece */
  #request(piece) {
    const request =
      this.#requests.get(piece) ??
      loadPacked(piece.script).catch((error) => {
        this.#requests.delete(piece);
        throw error;
      });
    this.#requests.set(piece, request);
    return request;
  }
}

/** @typedef {Pick<HeightPieces, "lattice" | "margin" | "forEach">} HeightSource */

/**
 * @param {HeightGrid} grid
 * @returns {HeightSource} Of one piece, which is at hand.
 */
export function wholeGrid(grid) {
  return { lattice: grid, margin: 0.5, forEach: async (_, visit) => visit(grid) };
}
