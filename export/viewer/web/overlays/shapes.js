import L from "leaflet";
import { lookOf } from "./kinds.js";
import { rendererIn } from "../map_view.js";
import { toWorld } from "../world.js";

/** @import { LayerSet } from "./layer_set.js" */
/** @import { Shape } from "./overlays.js" */
/** @import { WorldPoint } from "../world.js" */

/** @type {Map<string, L.PathOptions>} */
const styles = new Map([
  ["boundary", { weight: 1.5, fill: false }],
  ["paradrop", { weight: 2, dashArray: "6 6", fillOpacity: 0.15 }],
  ["town-area", { weight: 2, dashArray: "2 7", fill: false }],
  ["track", { weight: 3 }],
]);

/** Further than anyone pans. Leaflet clips it to the screen. */
const far = 1e7;
const everywhere = [L.latLng(-far, -far), L.latLng(-far, far), L.latLng(far, far), L.latLng(far, -far)];

/**
 * @param {Shape} shape
 * @returns {L.LatLng[][]}
 */
function linesOf(shape) {
  return shape.lines.map((line) => line.map(([x, z]) => L.latLng(z, x)));
}

/**
 * Draws areas and lines, and dims what is outside the boundary. Only outlines take clicks, so that a click inside
 * an area is one on the ground.
 * @param {L.Map} map
 * @param {Shape[]} shapes
 * @param {LayerSet} layers
 * @param {(shape: Shape, point: WorldPoint) => void} choose
 * @returns {void}
 */
export function addShapes(map, shapes, layers, choose) {
  const passive = { renderer: rendererIn("shapes"), interactive: false };
  /** @type {Map<string, L.LayerGroup>} */
  const groups = new Map(shapes.map(({ kind }) => [kind, L.layerGroup()]));

  const edges = shapes.filter(({ kind, isArea }) => kind === "boundary" && isArea).flatMap(linesOf);
  if (edges.length > 0) {
    const dim = { ...passive, stroke: false, fillColor: "#000", fillOpacity: 0.5 };
    groups.get("boundary")?.addLayer(L.polygon([everywhere, ...edges], dim));
  }

  for (const shape of shapes) {
    /** @type {(options: L.PathOptions) => L.Path} */
    const draw = (options) =>
      shape.isArea ? L.polygon(linesOf(shape), options) : L.polyline(linesOf(shape), options);
    const style = {
      color: lookOf(shape.kind).colour,
      weight: 2,
      fillOpacity: 0.08,
      ...styles.get(shape.kind),
    };
    groups.get(shape.kind)?.addLayer(draw({ ...passive, ...style }));
    if (shape.kind === "boundary") continue;
    const grip = { interactive: true, bubblingMouseEvents: false, weight: 12, opacity: 0, fill: false };
    const outline = draw({ ...passive, ...grip });
    groups.get(shape.kind)?.addLayer(outline.on("click", ({ latlng }) => choose(shape, toWorld(latlng))));
  }
  for (const [kind, group] of groups) layers.attach(kind, map, group);
}
