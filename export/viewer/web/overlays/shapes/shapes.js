import L from "leaflet";
import { Batch } from "./batch.js";
import { figuresOf } from "./figures.js";
import { orderOf } from "../kinds.js";
import { rendererIn } from "../../map_view.js";
import { strokeKeyOf } from "../strokes.js";
import { pixelsPerMetre } from "../../world.js";

/** @import { Figure } from "./figures.js" */
/** @import { LayerSet } from "../layer_set.js" */
/** @import { Overlays } from "../overlays.js" */
/** @import { ChooseShape } from "./batch.js" */

/** Beyond this many of a kind, a path for each would slow the page, and those that look alike share one. */
const mostApart = 50;
/** Further than anyone pans. Leaflet clips it to the screen. */
const far = 1e7;
const everywhere = [L.latLng(-far, -far), L.latLng(-far, far), L.latLng(far, far), L.latLng(far, -far)];

/**
 * @param {Figure[]} figures
 * @returns {Figure[][]} Those that share a path, from the bottom up.
 */
function batchesOf(figures) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { kind } of figures) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  /** @type {Map<string | Figure, Figure[]>} */
  const batches = new Map();
  for (const figure of figures) {
    const { kind, look, form } = figure;
    const isShared = look.isGround || (counts.get(kind) ?? 0) > mostApart;
    const key = isShared ? `${strokeKeyOf(look)} ${form} ${kind}` : figure;
    if (!batches.get(key)?.push(figure)) batches.set(key, [figure]);
  }
  const depthOf = (/** @type {Figure[]} */ [{ kind, look }]) => (look.isGround ? orderOf(kind) : 0);
  return [...batches.values()].sort((a, b) => depthOf(b) - depthOf(a));
}

/**
 * @param {Batch[]} batches
 * @returns {L.Path[]} From the bottom up. The casings of roads lie under all roads, so that junctions are open.
 */
function pathsOf(batches) {
  const roads = batches.filter(({ figures: [{ look }] }) => look.casing);
  const drawn = batches.flatMap((batch) => {
    if (batch === roads[0]) return [...roads.map(({ casing }) => casing), batch.line];
    return roads.includes(batch) ? [batch.line] : [batch.casing, batch.line];
  });
  return [...drawn, ...batches.map(({ grip }) => grip)].flatMap((path) => path ?? []);
}

/**
 * Draws areas, lines and the circles of points, and dims what is outside the boundary. Only outlines take clicks, so
 * that a click inside an area is one on the ground.
 * @param {L.Map} map
 * @param {Overlays} overlays
 * @param {LayerSet} layers
 * @param {ChooseShape} choose
 * @returns {void}
 */
export function addShapes(map, overlays, layers, choose) {
  const renderer = rendererIn("shapes");
  const figures = figuresOf(overlays);
  const alike = batchesOf(figures);
  const edges = figures.filter(({ kind, form }) => kind === "boundary" && form === "area");
  const dim = {
    renderer,
    interactive: false,
    className: "outside",
    stroke: false,
    fillColor: "#000",
    fillOpacity: 0.5,
  };
  const outside = L.polygon([everywhere, ...edges.flatMap((edge) => edge.linesAt(1))], dim);
  const kinds = [...new Set(figures.map(({ kind }) => kind))];
  const paths = L.layerGroup().addTo(map);
  /** @type {Batch[]} */
  let batches = [];
  let drawnFor = "";

  const fill = () => {
    const [view, scale] = [map.getBounds().pad(1), pixelsPerMetre(map)];
    for (const batch of batches) batch.fill(view, scale);
  };
  // All paths are made anew, since Leaflet draws them in the order in which they are added.
  const redraw = () => {
    const state = [layers.tiles.isPale, kinds.map((kind) => layers.isShown(kind))].join();
    if (state === drawnFor) return;
    drawnFor = state;
    const shown = alike.filter(([{ kind }]) => layers.isShown(kind));
    batches = shown.map((batch) => new Batch(batch, renderer, layers.tiles.isPale, choose));
    fill();
    paths.clearLayers();
    if (edges.length > 0 && layers.isShown("boundary")) paths.addLayer(outside);
    for (const path of pathsOf(batches)) paths.addLayer(path);
  };
  map.on("moveend", fill);
  layers.changed.listen(redraw);
  layers.tiles.changed.listen(redraw);
  redraw();
}
