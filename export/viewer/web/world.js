// World metres as Leaflet sees them: latitude is z and longitude is x.
import L from "leaflet";

/** @import { Manifest } from "./manifest.js" */
/** @typedef {{x: number, z: number}} WorldPoint Metres east and north. */

/**
 * @param {WorldPoint} point
 * @returns {L.LatLng}
 */
export function toLatLng({ x, z }) {
  return L.latLng(z, x);
}

/**
 * @param {L.LatLng} latLng
 * @returns {WorldPoint}
 */
export function toWorld({ lat, lng }) {
  return { x: lng, z: lat };
}

/**
 * Leaflet's zoom at which LOD 0 is shown pixel for pixel. Zoom 0 is the coarsest level.
 * @param {Manifest} manifest
 * @returns {number}
 */
export function finestZoom(manifest) {
  return manifest.levels - 1;
}

/**
 * Puts the corner that the layout counts from at Leaflet's pixel (0, 0), and one tile on each tile's ground.
 * @param {Manifest} manifest
 * @returns {L.CRS}
 */
export function coordinateSystem(manifest) {
  const [x, z] = manifest.xyz_origin ?? manifest.origin;
  const pixelsPerMetre = manifest.tile_size / (manifest.step * 2 ** finestZoom(manifest));
  const transformation = new L.Transformation(
    pixelsPerMetre,
    -pixelsPerMetre * x,
    -pixelsPerMetre,
    pixelsPerMetre * z,
  );
  return L.Util.extend({}, L.CRS.Simple, { transformation });
}

/**
 * @param {Manifest} manifest
 * @returns {L.LatLngBounds}
 */
export function mapBounds({ bounds: [west, south, east, north] }) {
  return L.latLngBounds(toLatLng({ x: west, z: south }), toLatLng({ x: east, z: north }));
}

/**
 * @param {Manifest} manifest
 * @returns {L.LatLngBounds} The part of the map that was built.
 */
export function builtBounds(manifest) {
  return mapBounds({ ...manifest, bounds: manifest.view ?? manifest.bounds });
}

/**
 * @param {Manifest} manifest
 * @param {WorldPoint} point
 * @returns {boolean}
 */
export function isOnMap(manifest, point) {
  return mapBounds(manifest).contains(toLatLng(point));
}

/**
 * @param {L.Map} map
 * @returns {number}
 */
export function pixelsPerMetre(map) {
  return map.project([0, 1]).x - map.project([0, 0]).x;
}
