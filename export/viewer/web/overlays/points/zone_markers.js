import KDBush from "kdbush";
import L from "leaflet";
import { element } from "../../ui/dom.js";
import { distanceBetween } from "../../geometry.js";
import { zoneMarkerKind } from "../kind_table.js";
import { reducedMotion } from "../../steady_map.js";
import { MarkerFade } from "./marker_fade.js";
import { iconOf } from "../marker_pool.js";
import { pixelsPerMetre, toLatLng } from "../../world.js";

/** @import { Cursor } from "../../tools/cursor.js" */
/** @import { Heights } from "../../heights.js" */
/** @import { LayerSet } from "../layer_set.js" */
/** @import { Spot } from "../overlays.js" */

const visibleMetres = 100;
/** Markers stand 5 m apart. From further away they would be a smear on their zone's outline. */
const fromPixelsPerMetre = 0.5;

/**
 * Shows the markers along zones' edges near the cursor, which stands for the game's vehicle.
 * @param {L.Map} map
 * @param {Spot[]} spots
 * @param {LayerSet} layers
 * @param {Cursor} cursor
 * @param {Heights} heights
 * @returns {void}
 */
export function addZoneMarkers(map, spots, layers, cursor, heights) {
  if (spots.length === 0) return;
  const index = new KDBush(spots.length);
  for (const { x, z } of spots) index.add(x, z);
  index.finish();

  /** @type {Map<Spot, {fade: MarkerFade, flag: HTMLElement, marker: L.Marker}>} Those that are not hidden. */
  const active = new Map();
  let frame = 0;

  const nearCursor = () => {
    if (!layers.isShown(zoneMarkerKind) || pixelsPerMetre(map) < fromPixelsPerMetre) return [];
    const { point } = cursor;
    const ground = heights.at(point);
    const around = index.within(point.x, point.z, visibleMetres).map((i) => spots[i]);
    return around.filter((spot) => {
      const { height } = spot.properties;
      const rise = ground !== undefined && typeof height === "number" ? height - ground : 0;
      return Math.hypot(distanceBetween(point, spot), rise) <= visibleMetres;
    });
  };

  const activate = (/** @type {Spot} */ spot) => {
    const flag = element("span", "zone-marker");
    const options = { icon: iconOf(flag, "", 16), pane: "zone-markers", interactive: false, keyboard: false };
    active.set(spot, { fade: new MarkerFade(), flag, marker: L.marker(toLatLng(spot), options).addTo(map) });
  };

  const update = () => {
    const now = performance.now() / 1000;
    const near = new Set(nearCursor());
    for (const spot of near) if (!active.has(spot)) activate(spot);
    for (const [spot, { fade, flag, marker }] of active) {
      fade.update(near.has(spot), now, reducedMotion.matches);
      flag.dataset.state = fade.state;
      flag.style.opacity = String(fade.alpha);
      flag.style.transform = `rotate(${Number(spot.properties.heading) || 0}deg) scale(${fade.scale})`;
      if (fade.state !== "hidden") continue;
      marker.remove();
      active.delete(spot);
    }
    cancelAnimationFrame(frame);
    if ([...active.values()].some(({ fade }) => fade.isChanging)) frame = requestAnimationFrame(update);
  };

  const resize = () => {
    const pixels = Math.min(Math.max(7 * pixelsPerMetre(map), 8), 18);
    map.getPane("zone-markers")?.style.setProperty("--size", `${pixels}px`);
    update();
  };
  for (const signal of [cursor.moved, layers.changed, heights.loaded]) signal.listen(update);
  map.on("zoomend", resize);
  resize();
}
