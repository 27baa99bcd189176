// planning/terrain/ gives the sight lines and the route's profile their heights. Start with Terrain.
import { distanceToLattice, emptyGrid, paint } from "./grids.js";
import { HeightPieces, wholeGrid } from "./height_pieces.js";
import { heightIn, unpack } from "../../heights.js";
import { loadSurface } from "./surface.js";

/** @import { HeightGrid, Heights, PieceLayout } from "../../heights.js" */
/** @import { HeightSource, Piece } from "./height_pieces.js" */
/** @import { Lattice } from "./grids.js" */
/** @import { Pace } from "./pace.js" */
/** @import { WorldPoint } from "../../world.js" */

/**
 * What a calculation went by: the bare ground, the ground with the trees and roofs on it, or only the surface that
 * the screenshots show.
 * @typedef {"ground" | "obstacles" | "surface"} Basis
 */

/**
 * `ground` is what an eye or a target stands on, and `obstacles` are the tops of what stands on that.
 * @template Values
 * @typedef {{ground: Values, obstacles?: Values, basis: Basis}} Relief
 */

/** A view is calculated on at most this many cells from its centre to its edge. */
const mostCellsInRange = 1024;
/** A draft has a quarter of the cells, and takes the finer heights only this near to the eye, where they matter most. */
const mostCellsInDraft = mostCellsInRange / 2;
const nearMetres = 250;

/**
 * @param {string} folder
 * @param {HeightGrid} overview
 * @param {PieceLayout} layout
 * @returns {HeightSource}
 */
function finerHeights(folder, { west, north }, { columns, rows, cell, cells }) {
  // Unpacking a piece again takes less time than finding new memory for it.
  const scratch = new Float32Array((cells + 1) ** 2);
  /** @type {Piece["prepare"]} */
  const prepare = async (packed) => () => unpack(packed, scratch);
  /** @type {Piece[]} */
  const pieces = [];
  for (let row = 0; row < Math.max(1, rows - 1); row += cells) {
    for (let column = 0; column < Math.max(1, columns - 1); column += cells) {
      const size = { columns: Math.min(cells + 1, columns - column), rows: Math.min(cells + 1, rows - row) };
      const lattice = { ...size, west: west + column * cell[0], north: north - row * cell[1], cell };
      pieces.push({ lattice, script: `${folder}/${column / cells}_${row / cells}.js`, prepare });
    }
  }
  return new HeightPieces({ columns, rows, west, north, cell }, pieces, 0);
}

/**
 * A square of samples whose middle one is the sample of `lattice` nearest to `centre`.
 * @param {Lattice} lattice
 * @param {WorldPoint} centre
 * @param {number} range
 * @param {number} mostCells
 * @returns {Lattice}
 */
function latticeAround({ west, north, cell: [width, height] }, centre, range, mostCells = mostCellsInRange) {
  const finest = Math.min(width, height);
  const side = finest * Math.ceil(range / finest / mostCells);
  const radius = Math.ceil(range / side);
  return {
    columns: 2 * radius + 1,
    rows: 2 * radius + 1,
    west: west + Math.round((centre.x - west) / width) * width - radius * side,
    north: north - Math.round((north - centre.z) / height) * height + radius * side,
    cell: [side, side],
  };
}

/**
 * A long view's cells are so large that the pieces would add little.
 * @type {(lattice: Lattice, overview: HeightSource) => boolean}
 */
const isOverviewEnough = (lattice, overview) => 2 * lattice.cell[0] > overview.lattice.cell[0];

/**
 * Paints the pieces that lie within `range` of a point.
 * @param {HeightGrid} grid
 * @param {HeightSource} source
 * @param {WorldPoint} centre
 * @param {number} range
 * @param {Pace} pace
 * @returns {Promise<HeightGrid>}
 */
async function paintAround(grid, source, centre, range, pace) {
  await source.forEach(
    (piece) => distanceToLattice(piece, centre) <= range + 2 * grid.cell[0],
    (piece) => paint(grid, piece, source.margin),
    pace,
  );
  return grid;
}

/** The best heights that the site has. Nothing is loaded before it is needed. */
export class Terrain {
  /** @type {{overview: HeightSource, finest: HeightSource} | undefined} */
  #ground;
  /** @type {HeightSource | undefined} */
  #surface;
  #heights;
  #surfacePath;

  /**
   * @param {Heights} heights
   * @param {string | undefined} surfacePath
   */
  constructor(heights, surfacePath) {
    this.#heights = heights;
    this.#surfacePath = surfacePath;
    this.hasGround = Boolean(heights.path);
    this.hasSurface = Boolean(surfacePath);
  }

  /**
   * The heights within `range` of a point.
   * @param {WorldPoint} centre
   * @param {number} range
   * @param {boolean} withObstacles
   * @param {Pace} pace
   * @returns {Promise<Relief<HeightGrid>>}
   */
  async around(centre, range, withObstacles, pace) {
    const { ground, obstacles, basis } = await this.#sources(withObstacles);
    const overview = this.#ground?.overview ?? ground;
    let lattice = latticeAround((obstacles ?? ground).lattice, centre, range);
    const isCoarse = !obstacles && isOverviewEnough(lattice, overview);
    if (isCoarse) lattice = latticeAround(overview.lattice, centre, range);
    const read = (/** @type {HeightSource} */ source) =>
      paintAround(emptyGrid(lattice), source, centre, range, pace);
    return {
      ground: await read(isCoarse ? overview : ground),
      obstacles: obstacles && (await read(obstacles)),
      basis,
    };
  }

  /**
   * Coarser heights than `around` gives, which are ready sooner.
   * @param {WorldPoint} centre
   * @param {number} range
   * @param {boolean} withObstacles
   * @param {Pace} pace
   * @returns {Promise<Relief<HeightGrid> | undefined>} Nothing if `around` is about as quick, or needs the surface,
   *   which has no overview.
   */
  async draftAround(centre, range, withObstacles, pace) {
    const { ground, basis } = await this.#sources(withObstacles);
    const overview = this.#ground?.overview;
    const whole = latticeAround(ground.lattice, centre, range);
    const lattice = latticeAround(ground.lattice, centre, range, mostCellsInDraft);
    if (!overview || basis !== "ground" || isOverviewEnough(whole, overview) || lattice.rows === whole.rows)
      return undefined;
    const far = await paintAround(emptyGrid(lattice), overview, centre, range, pace);
    return { ground: await paintAround(far, ground, centre, nearMetres, pace), basis };
  }

  /**
   * The heights at some points.
   * @param {WorldPoint[]} points
   * @param {boolean} withObstacles
   * @param {Pace} pace
   * @returns {Promise<Relief<Float32Array>>}
   */
  async at(points, withObstacles, pace) {
    const { ground, obstacles, basis } = await this.#sources(withObstacles);
    const read = async (/** @type {HeightSource} */ source) => {
      const metres = new Float32Array(points.length).fill(NaN);
      /** @type {(piece: Lattice, point: WorldPoint) => boolean} */
      const covers = (piece, point) => distanceToLattice(piece, point) <= 1.5 * source.margin * piece.cell[0];
      await source.forEach(
        (piece) => points.some((point) => covers(piece, point)),
        (piece) =>
          points.forEach((point, i) => {
            if (Number.isNaN(metres[i]) && covers(piece, point)) metres[i] = heightIn(piece, point);
          }),
        pace,
      );
      return metres;
    };
    return { ground: await read(ground), obstacles: obstacles && (await read(obstacles)), basis };
  }

  /**
   * The metres between the samples of the finest heights.
   * @param {boolean} withObstacles
   */
  async cell(withObstacles) {
    const { ground, obstacles = ground } = await this.#sources(withObstacles);
    return Math.min(...ground.lattice.cell, ...obstacles.lattice.cell);
  }

  /**
   * @param {boolean} withObstacles
   * @returns {Promise<Relief<HeightSource>>}
   */
  async #sources(withObstacles) {
    const loaded = await this.#heights.overview();
    if (loaded && !this.#ground) {
      const overview = wholeGrid(loaded.grid);
      const folder = this.#heights.path.replace(/\.js$/, "");
      this.#ground = {
        overview,
        finest: loaded.pieces ? finerHeights(folder, loaded.grid, loaded.pieces) : overview,
      };
    }
    const ground = this.#ground?.finest;
    if (ground && !(withObstacles && this.#surfacePath)) return { ground, basis: "ground" };
    const surface = (this.#surface ??= await loadSurface(this.#surfacePath ?? "", ground));
    return ground
      ? { ground, obstacles: surface, basis: "obstacles" }
      : { ground: surface, basis: "surface" };
  }
}
