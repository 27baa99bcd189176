import L from "leaflet";
import { element } from "../ui/dom.js";
import { degreesText, distanceText } from "../ui/format.js";
import { bearingBetween, distanceBetween } from "../geometry.js";
import { rendererIn } from "../map_view.js";
import { iconOf } from "../overlays/marker_pool.js";
import { RulerCard } from "./ruler_card.js";
import { Signal } from "../signal.js";
import { pixelsPerMetre, toLatLng, toWorld } from "../world.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Heights } from "../heights.js" */
/** @import { WorldPoint } from "../world.js" */

/** A shorter leg has no room for its figures. */
const labelledPixels = 110;

/** Measures along picked points, which can be dragged. After the first, it follows the cursor. */
export class Ruler {
  changed = new Signal();
  /** @type {WorldPoint[] | undefined} Nothing while it is closed. */
  points;
  #handles = L.layerGroup();
  #legLabels = L.layerGroup();
  #map;
  #cursor;
  #card;
  #lines;

  /**
   * @param {L.Map} map
   * @param {Cursor} cursor
   * @param {Heights} heights
   */
  constructor(map, cursor, heights) {
    this.#map = map;
    this.#cursor = cursor;
    this.#card = new RulerCard(heights, { undo: () => this.undo(), close: () => this.show(undefined) });
    const line = { renderer: rendererIn("lines"), interactive: false };
    this.#lines = [
      L.polyline([], { ...line, color: "#000", weight: 6, opacity: 0.5 }),
      L.polyline([], { ...line, color: "#fff", weight: 2.5 }),
    ];
    for (const layer of [...this.#lines, this.#legLabels, this.#handles]) layer.addTo(map);
    cursor.moved.listen(() => this.points?.length === 1 && this.#measure());
    heights.loaded.listen(() => this.#measure());
    map.on("zoomend", () => this.#measure());
  }

  /** @param {WorldPoint[] | undefined} points */
  show(points) {
    this.points = points?.map(({ x, z }) => ({ x, z }));
    this.#map.getContainer().classList.toggle("measuring", Boolean(points));
    this.#handles.clearLayers();
    for (const point of this.points ?? []) this.#handles.addLayer(this.#handleFor(point));
    this.#measure();
    this.changed.send();
  }

  /** @param {WorldPoint} point */
  add(point) {
    this.show([...(this.points ?? []), point]);
  }

  undo() {
    this.show(this.points?.slice(0, -1));
  }

  /** @param {WorldPoint} point */
  #handleFor(point) {
    const icon = iconOf(element("span", "handle"), "ruler-point", 36);
    const handle = L.marker(toLatLng(point), { icon, pane: "handles", draggable: true, keyboard: false });
    handle.on("drag", () => {
      Object.assign(point, toWorld(handle.getLatLng()));
      this.#measure();
    });
    // A click on an earlier point closes a round trip.
    handle.on("click", () => point === this.points?.at(-1) || this.add(point));
    return handle.on("dragend", () => this.changed.send());
  }

  #measure() {
    const points = [...(this.points ?? [])];
    if (points.length === 1 && this.#cursor.hovers) points.push(this.#cursor.point);
    this.#card.show(this.points && points);
    for (const line of this.#lines) line.setLatLngs(points.map(toLatLng));

    this.#legLabels.clearLayers();
    points.slice(1).forEach((to, i) => {
      const from = points[i];
      const distance = distanceBetween(from, to);
      if (distance * pixelsPerMetre(this.#map) < labelledPixels) return;
      const text = element(
        "span",
        "leg",
        `${distanceText(distance)}  ${degreesText(bearingBetween(from, to))}`,
      );
      const options = { icon: iconOf(text, "", 0), pane: "handles", interactive: false, keyboard: false };
      L.marker(toLatLng({ x: (from.x + to.x) / 2, z: (from.z + to.z) / 2 }), options).addTo(this.#legLabels);
    });
  }
}
