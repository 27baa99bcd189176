import L from "leaflet";
import Supercluster from "supercluster";
import { toLatLng } from "../../world.js";

/** @import { Spot } from "../overlays.js" */
/** @import { WorldPoint } from "../../world.js" */
/** @typedef {Record<string, number>} Tally How many points each kind has, by the kind's number. */

/**
 * @typedef {object} Cluster
 * @property {number} id
 * @property {string} [key] Tells it from the whole cluster, if a point was taken out of it.
 * @property {WorldPoint} centre
 * @property {number} count
 * @property {[string, number][]} kinds Each kind in it, with its count.
 */

// Supercluster takes degrees and projects them, so metres pose as those of its projection.
const mercator = L.Projection.SphericalMercator;
const worldMetres = 2 * Math.PI * 6378137;
const worldPixels = 512;

/** @type {(point: WorldPoint) => [number, number]} */
const toDegrees = ({ x, z }) => {
  const { lng, lat } = mercator.unproject(L.point(x, z));
  return [lng, lat];
};

/** @type {(degrees: number[]) => WorldPoint} */
const toMetres = ([lng, lat]) => {
  const { x, y } = mercator.project(L.latLng(lat, lng));
  return { x, z: y };
};

/** @type {(pixelsPerMetre: number) => number} */
const levelFor = (pixelsPerMetre) => Math.round(Math.log2((pixelsPerMetre * worldMetres) / worldPixels));

/** Points, grouped at each zoom where their icons would cover each other. */
export class Clusters {
  /** @type {Supercluster<{index: number}, {tally: Tally}>} */
  #index;
  #spots;
  #kinds;

  /**
   * @param {Spot[]} spots
   * @param {number} radius In pixels.
   */
  constructor(spots, radius) {
    this.#spots = spots;
    this.#kinds = [...new Set(spots.map((spot) => spot.kind))];
    const numbers = new Map(this.#kinds.map((kind, number) => [kind, number]));
    this.#index = new Supercluster({
      radius,
      extent: worldPixels,
      maxZoom: 26,
      map: ({ index }) => ({ tally: { [String(numbers.get(spots[index].kind))]: 1 } }),
      reduce: (sum, { tally }) => {
        sum.tally = { ...sum.tally }; // It is shared with the first member.
        for (const kind in tally) sum.tally[kind] = (sum.tally[kind] ?? 0) + tally[kind];
      },
    });
    this.#index.load(
      spots.map((spot, index) => ({
        type: "Feature",
        properties: { index },
        geometry: { type: "Point", coordinates: toDegrees(spot) },
      })),
    );
  }

  /**
   * @param {L.LatLngBounds} bounds
   * @param {number} pixelsPerMetre
   * @returns {(Spot | Cluster)[]}
   */
  within(bounds, pixelsPerMetre) {
    const [west, south] = toDegrees({ x: bounds.getWest(), z: bounds.getSouth() });
    const [east, north] = toDegrees({ x: bounds.getEast(), z: bounds.getNorth() });
    const found = this.#index.getClusters([west, south, east, north], levelFor(pixelsPerMetre));
    return found.map(({ properties, geometry }) => {
      if ("index" in properties) return this.#spots[properties.index];
      return {
        id: properties.cluster_id,
        centre: toMetres(geometry.coordinates),
        count: properties.point_count,
        kinds: Object.entries(properties.tally).map(([number, count]) => [
          this.#kinds[Number(number)],
          count,
        ]),
      };
    });
  }

  /**
   * @param {Cluster} cluster
   * @returns {Spot[]}
   */
  membersOf({ id }) {
    const indices = this.#index.getLeaves(id, Infinity).map(({ properties }) => properties.index);
    return indices.sort((a, b) => a - b).map((index) => this.#spots[index]);
  }

  /**
   * @param {Cluster} cluster
   * @returns {{bounds: L.LatLngBounds, pixelsPerMetre: number}} Its members' ground, and a scale that parts them.
   */
  spreadOf(cluster) {
    return {
      bounds: L.latLngBounds(this.membersOf(cluster).map(toLatLng)),
      pixelsPerMetre: (2 ** this.#index.getClusterExpansionZoom(cluster.id) * worldPixels) / worldMetres,
    };
  }
}
