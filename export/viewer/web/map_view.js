import L from "leaflet";
import { SteadyMap, reducedMotion } from "./steady_map.js";
import { coordinateSystem, finestZoom, mapBounds } from "./world.js";

/** @import { Manifest } from "./manifest.js" */

const zoomsPastFinest = 3;
const redrawMilliseconds = 200;

/** page.css changes the layout at the same sizes. */
export const smallScreen = matchMedia("(max-width: 640px), (max-height: 480px)");

/** From the bottom up. Leaflet's tiles are at 200, its icons at 600 and its popups at 700. */
const panes = { grid: 300, shapes: 400, "zone-markers": 450, lines: 500, labels: 550, handles: 650 };

/** @typedef {keyof typeof panes} Pane */

/**
 * @param {Manifest} manifest
 * @returns {SteadyMap} Its view is set again once the controls stand.
 */
export function createMap(manifest) {
  const animated = !reducedMotion.matches;
  const map = new SteadyMap("map", mapBounds(manifest), {
    crs: coordinateSystem(manifest),
    minZoom: -Infinity,
    maxZoom: finestZoom(manifest) + zoomsPastFinest,
    zoomSnap: 0,
    attributionControl: false,
    zoomControl: false,
    keyboard: false,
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
  const ground = mapBounds(manifest);
  const size = map.project(ground.getSouthEast(), 0).subtract(map.project(ground.getNorthWest(), 0));
  // Small enough to fit between a phone's controls.
  map.options.minZoom = Math.min(0, Math.floor(Math.log2(160 / Math.max(size.x, size.y))));
  map.setView(ground.getCenter(), 0);
  return map;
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
