// Moves the view so that what matters is not under a control.
import L from "leaflet";
import { bareControlBoxes, clearAreas, controlBoxes, grown } from "./ui/clear_area.js";
import { smallScreen } from "./map_view.js";
import { builtBounds, mapBounds, pixelsPerMetre, toLatLng } from "./world.js";

/** @import { Box } from "./ui/clear_area.js" */
/** @import { Manifest } from "./manifest.js" */
/** @import { SteadyMap } from "./steady_map.js" */
/** @import { WorldPoint } from "./world.js" */
/** @typedef {{centre: L.LatLng, zoom: number}} View */

/** Close enough to tell buildings apart. */
const closePixelsPerMetre = 1.5;
/** On a large screen, a view in the middle may be this much smaller than one beside the controls. */
const centredShare = 0.8;
/** The grid's numbers stand outside the map's left edge. */
const numberPixels = 24;
/** The layers and the buttons beside them. */
const panelPixels = 320;

/**
 * @param {Box} range
 * @param {L.Point} point
 * @returns {L.Point}
 */
export function nearestIn({ left, top, right, bottom }, { x, y }) {
  return L.point(Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom));
}

/**
 * @param {L.Map} map
 * @param {L.LatLngBounds} bounds
 * @param {Box[]} areas
 * @param {number} maxZoom
 * @returns {View} The closest one that has `bounds` within one of the areas.
 */
function viewWithin(map, bounds, areas, maxZoom) {
  const size = map.project(bounds.getSouthEast(), 0).subtract(map.project(bounds.getNorthWest(), 0));
  const middle = map.getSize().divideBy(2);
  const fits = areas.flatMap(({ left, top, right, bottom }) => {
    const { x, y } = L.point(left + right, top + bottom).divideBy(2);
    return [middle, L.point(middle.x, y), L.point(x, middle.y), L.point(x, y)].map((place) => {
      const [across, down] = [
        Math.min(place.x - left, right - place.x),
        Math.min(place.y - top, bottom - place.y),
      ];
      const scale = Math.min((2 * across) / size.x, (2 * down) / size.y, 2 ** maxZoom);
      return { place, scale, worth: place === middle && !smallScreen.matches ? scale / centredShare : scale };
    });
  });
  const [best] = fits
    .filter(({ scale }) => scale > 0)
    .sort((a, b) => b.worth - a.worth || a.place.distanceTo(middle) - b.place.distanceTo(middle));
  // As in a hidden frame, which has no size.
  if (!best) return { centre: bounds.getCenter(), zoom: 0 };
  const zoom = Math.max(Math.log2(best.scale), map.getMinZoom());
  return {
    centre: map.unproject(map.project(bounds.getCenter(), zoom).add(middle).subtract(best.place), zoom),
    zoom,
  };
}

/**
 * @param {L.Map} map
 * @param {L.LatLngBounds} bounds
 * @param {Box[]} controls
 * @returns {View}
 */
function wholeView(map, bounds, controls) {
  const areas = clearAreas(controls).map((area) => ({ ...grown(area, -2), left: area.left + numberPixels }));
  return viewWithin(map, bounds, areas, map.getMaxZoom());
}

/**
 * @param {L.Map} map
 * @param {Manifest} manifest
 * @returns {View} Of what was built.
 */
export function openingView(map, manifest) {
  return wholeView(map, builtBounds(manifest), bareControlBoxes());
}

/**
 * @param {L.Map} map
 * @param {Manifest} manifest
 * @returns {boolean} Whether the layers can stand open beside the opening view of a large screen.
 */
export function leavesRoomForPanel(map, manifest) {
  const { centre, zoom } = openingView(map, manifest);
  const reach = map.project(mapBounds(manifest).getNorthEast(), zoom).x - map.project(centre, zoom).x;
  return !smallScreen.matches && reach < map.getSize().x / 2 - panelPixels;
}

/**
 * @param {SteadyMap} map
 * @param {Manifest} manifest
 * @returns {void}
 */
export function showWholeMap(map, manifest) {
  map.closePopup();
  map.allowSightOf([]);
  const { centre, zoom } = wholeView(map, mapBounds(manifest), controlBoxes());
  map.setView(centre, zoom);
}

/**
 * @param {L.Map} map
 * @returns {number} The present zoom, unless that is too far out to tell buildings apart.
 */
export function closeZoom(map) {
  const closer = Math.max(0, Math.log2(closePixelsPerMetre / pixelsPerMetre(map)));
  return Math.min(map.getZoom() + closer, map.getMaxZoom());
}

/**
 * Shows all of `points` at once, clear of the controls.
 * @param {SteadyMap} map
 * @param {WorldPoint[]} points
 * @param {number} maxZoom
 * @param {number} marginPixels
 * @returns {void}
 */
export function frame(map, points, maxZoom = closeZoom(map), marginPixels = 24) {
  const bounds = L.latLngBounds(points.map(toLatLng));
  const areas = clearAreas().map((area) => grown(area, -marginPixels));
  const { centre, zoom } = viewWithin(map, bounds, areas, maxZoom);
  map.allowSightOf([centre]);
  map.jumpTo(centre, zoom);
}

/**
 * @param {L.Map} map
 * @param {WorldPoint} point
 * @param {number} marginPixels
 * @returns {L.Point} The shortest pan after which no control is near the point.
 */
export function panToUncover(map, point, marginPixels = 24) {
  const pixel = map.latLngToContainerPoint(toLatLng(point));
  const isClear = (/** @type {Box} */ area) => nearestIn(grown(area, -marginPixels / 2), pixel).equals(pixel);
  const areas = clearAreas();
  const pans = (areas.some(isClear) ? [] : areas)
    .map((area) => grown(area, -marginPixels))
    .filter(({ left, top, right, bottom }) => left <= right && top <= bottom)
    .map((area) => pixel.subtract(nearestIn(area, pixel)));
  return pans.sort((a, b) => a.distanceTo([0, 0]) - b.distanceTo([0, 0]))[0] ?? L.point(0, 0);
}
