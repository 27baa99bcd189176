import L from "leaflet";
import { coordinateSystem, finestZoom, mapBounds, pixelsPerMetre, toLatLng } from "./world.js";

/** @import { Manifest } from "./manifest.js" */
/** @import { WorldPoint } from "./world.js" */

const zoomsPastFinest = 3;
/** Close enough to tell buildings apart. */
const closePixelsPerMetre = 1.5;
const redrawMilliseconds = 200;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** page.css changes the layout at the same width. */
export const narrowScreen = matchMedia("(max-width: 640px)");

/** From the bottom up. Leaflet's tiles are at 200, its icons at 600 and its popups at 700. */
const panes = { grid: 300, shapes: 400, "zone-markers": 450, lines: 500, labels: 550, handles: 650 };

/** @typedef {keyof typeof panes} Pane */

class CalmMap extends L.Map {
  /**
   * Leaflet has options against its other animations, but not against this one.
   * @override
   * @param {L.PointExpression} offset
   * @param {L.PanOptions} [options]
   */
  panBy(offset, options) {
    return super.panBy(offset, reducedMotion.matches ? { ...options, animate: false } : options);
  }
}

/**
 * @param {Manifest} manifest
 * @returns {L.Map} Showing what was built.
 */
export function createMap(manifest) {
  const animated = !reducedMotion.matches;
  const map = new CalmMap("map", {
    crs: coordinateSystem(manifest),
    minZoom: -Infinity,
    maxZoom: finestZoom(manifest) + zoomsPastFinest,
    zoomSnap: 0,
    attributionControl: false,
    zoomControl: false,
    zoomAnimation: animated,
    fadeAnimation: animated,
    inertia: animated,
    bounceAtZoomLimits: false,
    closePopupOnClick: false,
  });
  map.getContainer().style.background = manifest.background;
  // A wheel's notch is about 100 pixels. A touchpad sends a few at a time, and would crawl at the wheel's rate.
  const setWheelRate = (/** @type {WheelEvent} */ { deltaMode, deltaY }) => {
    map.options.wheelPxPerZoomLevel =
      deltaMode === WheelEvent.DOM_DELTA_PIXEL && Math.abs(deltaY) < 50 ? 30 : 80;
  };
  map.getContainer().addEventListener("wheel", setWheelRate, { passive: true });
  for (const [name, zIndex] of Object.entries(panes)) map.createPane(name).style.zIndex = String(zIndex);
  showWholeMap(map, manifest);
  // Without a size, as in a hidden frame, the fit is no guide.
  map.setMinZoom(Number.isFinite(map.getZoom()) ? Math.min(0, Math.floor(map.getZoom()) - 1) : 0);
  if (manifest.view) showWholeMap(map, { ...manifest, bounds: manifest.view }, false);
  return map;
}

/**
 * @param {L.Map} map
 * @param {Manifest} manifest
 * @param {boolean} [animate] Leaflet decides by default.
 * @returns {void}
 */
export function showWholeMap(map, manifest, animate) {
  if (Math.min(map.getSize().x, map.getSize().y) < 50) map.setView(mapBounds(manifest).getCenter(), 0);
  else map.fitBounds(mapBounds(manifest), { padding: [24, 24], animate });
}

/**
 * Centres a point, and zooms in on it unless the map is close already.
 * @param {L.Map} map
 * @param {WorldPoint} point
 * @returns {void}
 */
export function goTo(map, point) {
  const closer = Math.max(0, Math.log2(closePixelsPerMetre / pixelsPerMetre(map)));
  // At once, since a popup that opens during an animation pans to the wrong place.
  map.setView(toLatLng(point), Math.min(map.getZoom() + closer, map.getMaxZoom()), { animate: false });
}

/**
 * Calls `redraw` when the view has changed, and now and then during a long drag.
 * @param {L.Map} map
 * @param {() => void} redraw
 * @returns {void}
 */
export function followView(map, redraw) {
  let drawn = { time: 0, zoom: map.getZoom() };
  const draw = () => {
    drawn = { time: performance.now(), zoom: map.getZoom() };
    redraw();
  };
  map.on("moveend", draw);
  map.on("move", () => {
    if (map.getZoom() === drawn.zoom && performance.now() - drawn.time > redrawMilliseconds) draw();
  });
}

/**
 * @param {Pane} pane
 * @returns {L.Renderer} It reaches a screen beyond each edge, so that a drag does not uncover its end.
 */
export function rendererIn(pane) {
  return L.svg({ pane, padding: 1 });
}
