import L from "leaflet";
import { element } from "../../ui/dom.js";
import { extentOf, pointOf } from "../../geometry.js";
import { colourOf, lookOf } from "../kinds.js";
import { LabelRoom, boxAround } from "./label_room.js";
import { followView } from "../../map_view.js";
import { MarkerPool, iconOf } from "../marker_pool.js";
import { pixelsPerMetre, toLatLng } from "../../world.js";
import { cacheKind } from "../kind_table.js";

/** @import { Pixel } from "./label_room.js" */
/** @import { LayerSet } from "../layer_set.js" */
/** @import { Overlays, Shape, Spot } from "../overlays.js" */
/** @import { Pins } from "./pins.js" */

/**
 * @typedef {object} Label
 * @property {Spot} spot
 * @property {"major" | "middle" | "minor" | "pin" | "area"} style
 * @property {number} fromScale The pixels per metre from which it is shown.
 */

const family = "system-ui, sans-serif";
const styles = {
  major: { font: `700 15px/18px ${family}`, height: 18, gaps: [5, 17, 28] },
  middle: { font: `600 13px/16px ${family}`, height: 16, gaps: [5, 17] },
  minor: { font: `italic 500 12px/15px ${family}`, height: 15, gaps: [5, 17] },
  pin: { font: `600 12px/15px ${family}`, height: 15, gaps: [16] },
  area: { font: `600 12px/15px ${family}`, height: 15, gaps: [0, 20] },
};
const widestPixels = 200;
const iconPixels = 30;
/** Hills and farms would crowd a view of more than about 8 km. */
const minorFromScale = 0.12;
/** There are many of these, and their names are mostly the editor's. */
const unlabelledKinds = [cacheKind, "vehicle", "vehicle-repair", "vehicle-refuel"];

const measurer = document.createElement("canvas").getContext("2d");

/**
 * @param {Label} label
 * @returns {{width: number, height: number}}
 */
function sizeOf({ spot, style }) {
  const { font, height } = styles[style];
  if (measurer) measurer.font = font;
  return { width: Math.min(measurer?.measureText(spot.name).width ?? Infinity, widestPixels), height };
}

/**
 * @param {Spot[]} places
 * @returns {Label[]} The most important first.
 */
function placeLabels(places) {
  const ranked = places.map((spot) => {
    const { importance } = spot.properties;
    return { spot, rank: typeof importance === "number" ? importance : (lookOf(spot.kind).rank ?? 0) };
  });
  return ranked
    .sort((a, b) => b.rank - a.rank)
    .map(({ spot, rank }) => {
      const style = rank >= 0.7 ? "major" : rank >= 0.5 ? "middle" : "minor";
      return { spot, style, fromScale: style === "minor" ? minorFromScale : 0 };
    });
}

/**
 * @param {Shape[]} shapes
 * @returns {Label[]} Each is shown once its zone is wide enough to hold some text.
 */
function zoneLabels(shapes) {
  const zones = shapes.filter(({ kind, name }) => kind === "zone" && name);
  return zones.map((zone) => {
    const { width } = extentOf(zone);
    return {
      spot: { ...zone, ...pointOf(zone) },
      style: "area",
      fromScale: 70 / width,
    };
  });
}

/**
 * @param {Label} label
 * @param {Pixel} offset
 * @param {(spot: Spot) => void} choose
 * @returns {L.Marker}
 */
function markerFor({ spot, style }, offset, choose) {
  const text = element("span", "label-text", spot.name);
  text.style.font = styles[style].font;
  text.style.maxWidth = `${widestPixels + 6}px`;
  text.style.transform = `translate(calc(${offset.x}px - 50%), calc(${offset.y}px - 50%))`;
  const isPlace = style !== "pin" && style !== "area";
  const content = element("span", isPlace ? "place-dot" : "", text);
  content.style.setProperty("--colour", colourOf(spot));
  const icon = iconOf(content, `label ${style}-label`, 12);
  const marker = L.marker(toLatLng(spot), {
    icon,
    pane: "labels",
    keyboard: false,
    interactive: style !== "area",
  });
  return marker.on("click", () => choose(spot));
}

/**
 * Writes the names that have room. While the map only pans, those that are written stay where they are.
 * @param {L.Map} map
 * @param {Overlays} overlays
 * @param {LayerSet} layers
 * @param {Pins} pins
 * @param {(spot: Spot) => void} choose
 * @returns {() => Spot[]} The places whose dots are shown.
 */
export function addLabels(map, overlays, layers, pins, choose) {
  const fixedLabels = [...placeLabels(overlays.places), ...zoneLabels(overlays.shapes)];
  /** @type {MarkerPool<Spot>} */
  const pool = new MarkerPool(map);
  /** @type {Map<Spot, Pixel | undefined>} */
  const offsets = new Map();
  let room = new LabelRoom();
  let zoom = NaN;
  /** @type {Spot[]} */
  let dots = [];

  const redraw = () => {
    if (zoom !== map.getZoom()) {
      [zoom, room] = [map.getZoom(), new LabelRoom()];
      offsets.clear();
      pool.show(new Map());
    }
    const pixelOf = (/** @type {import("../../world.js").WorldPoint} */ point) =>
      map.project(toLatLng(point));
    room.setIcons(
      pins.shown.map((item) =>
        boxAround(pixelOf("count" in item ? item.centre : item), iconPixels, iconPixels),
      ),
    );

    const [bounds, scale] = [map.getBounds().pad(0.1), pixelsPerMetre(map)];
    /** @type {Label[]} */
    const pinLabels = pins.shown.flatMap((spot) =>
      "name" in spot && spot.name && !unlabelledKinds.includes(spot.kind)
        ? [{ spot, style: "pin", fromScale: 0 }]
        : [],
    );
    /** @type {Map<Spot, () => L.Marker>} */
    const wanted = new Map();
    for (const label of [...fixedLabels, ...pinLabels]) {
      const { spot, style, fromScale } = label;
      if (scale < fromScale || !layers.isShown(spot.kind) || !bounds.contains(toLatLng(spot))) continue;
      if (!offsets.has(spot))
        offsets.set(spot, room.take(pixelOf(spot), sizeOf(label), styles[style].gaps, style === "major"));
      const offset = offsets.get(spot);
      if (offset) wanted.set(spot, () => markerFor(label, offset, choose));
    }
    pool.show(wanted);
    dots = overlays.places.filter((spot) => wanted.has(spot));
  };

  // The pins listen first, so they are up to date here.
  layers.changed.listen(() => {
    zoom = NaN;
    redraw();
  });
  followView(map, redraw);
  redraw();
  return () => dots;
}
