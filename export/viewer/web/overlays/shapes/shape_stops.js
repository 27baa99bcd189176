import L from "leaflet";
import { element } from "../../ui/dom.js";
import { pointOf } from "../../geometry.js";
import { titleOf } from "../kinds.js";
import { MarkerPool, iconOf } from "../marker_pool.js";
import { toLatLng } from "../../world.js";
import { isLandmark } from "../overlays.js";
import { boundsOf } from "./figures.js";

/** @import { LayerSet } from "../layer_set.js" */
/** @import { Shape, Spot } from "../overlays.js" */

/** With more, Tab would never get past them. The others come as the view moves, or by the search. */
const mostStops = 40;

/**
 * Lets Tab reach the zones and tracks in view. Each gets a button on the map, which shows only while it has the focus.
 * They cost nothing until Tab is first pressed.
 * @param {L.Map} map
 * @param {Shape[]} shapes
 * @param {LayerSet} layers
 * @param {(spot: Spot) => void} choose
 * @returns {void}
 */
export function addShapeStops(map, shapes, layers, choose) {
  /** @type {MarkerPool<Shape>} */
  const pool = new MarkerPool(map);
  /** @type {{shape: Shape, bounds: L.LatLngBounds}[] | undefined} */
  let stops;

  const markerFor = (/** @type {Shape} */ shape) => {
    const spot = { ...shape, ...pointOf(shape) };
    const icon = iconOf(element("span", "leg", titleOf(shape)), "shape-stop", 24);
    const marker = L.marker(toLatLng(spot), { icon, pane: "shape-stops" });
    return marker.on("keypress", ({ originalEvent }) => {
      if (!["Enter", " "].includes(originalEvent.key)) return;
      originalEvent.preventDefault();
      choose(spot);
    });
  };
  const redraw = () => {
    const view = map.getBounds();
    const inView = (stops ?? []).filter(
      ({ shape, bounds }) => layers.isShown(shape.kind) && view.intersects(bounds),
    );
    pool.show(new Map(inView.slice(0, mostStops).map(({ shape }) => [shape, () => markerFor(shape)])));
  };

  window.addEventListener("keydown", ({ key }) => {
    if (key !== "Tab" || stops) return;
    // On top of the icons, but before them for Tab, since there may be hundreds of those.
    const pane = map.createPane("shape-stops");
    pane.style.zIndex = "660";
    pane.parentElement?.prepend(pane);
    stops = shapes
      .filter(isLandmark)
      .sort((a, b) => Number(b.kind === "zone") - Number(a.kind === "zone"))
      .map((shape) => ({ shape, bounds: boundsOf(shape) }));
    map.on("moveend", redraw);
    layers.changed.listen(redraw);
    redraw();
  });
}
