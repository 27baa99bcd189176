import L from "leaflet";
import { button, byId, element, iconButton } from "../ui/dom.js";
import { degreesText, distanceText, heightText, positionText } from "../ui/format.js";
import { bearingBetween, distanceBetween, encloses } from "../geometry.js";
import { gridReference } from "../grid_reference.js";
import { icon } from "../ui/icons.js";
import { cacheKind, lookOf, titleOf } from "../overlays/kinds.js";
import { narrowScreen, rendererIn } from "../map_view.js";
import { iconOf } from "../overlays/marker_pool.js";
import { amountOf } from "../overlays/popup.js";
import { Signal } from "../signal.js";
import { toLatLng } from "../world.js";

/** @import { Heights } from "../heights.js" */
/** @import { Overlays, Spot } from "../overlays/overlays.js" */
/** @import { WorldPoint } from "../world.js" */

const listed = 5;

/** A picked place, with a card that lists the caches nearest to it. A site without caches lists its other points. */
export class Nearest {
  changed = new Signal();
  /** @type {WorldPoint | undefined} */
  point;
  #card = byId("nearest");
  #drawing = L.layerGroup();
  #renderer = rendererIn("lines");
  #map;
  #zones;
  #candidates;
  #heading;
  #heights;
  #visit;

  /**
   * @param {L.Map} map
   * @param {Overlays} overlays
   * @param {Heights} heights
   * @param {(spot: Spot) => void} visit
   */
  constructor(map, { pins, places, shapes }, heights, visit) {
    const caches = pins.filter(({ kind }) => kind === cacheKind);
    this.#candidates = caches.length > 0 ? caches : [...pins, ...places];
    this.#heading = caches.length > 0 ? "Nearest caches" : "Nearest points";
    this.#zones = shapes.filter(({ kind }) => kind === "zone");
    this.#map = map;
    this.#heights = heights;
    this.#visit = visit;
    this.#drawing.addTo(map);
    heights.loaded.listen(() => this.point && this.show(this.point));
  }

  /** @param {WorldPoint | undefined} point Nothing closes the card. */
  show(point) {
    this.point = point && { x: point.x, z: point.z };
    this.#drawing.clearLayers();
    this.#card.hidden = !point;
    if (point) {
      const nearest = this.#nearestTo(point);
      this.#draw(point, nearest);
      this.#card.replaceChildren(this.#header(point), this.#list(point, nearest));
    }
    this.changed.send();
  }

  /** Pans if the picked place is off the screen or under the card. */
  uncover() {
    if (!this.point) return;
    if (!this.#map.getBounds().contains(toLatLng(this.point)))
      this.#map.panTo(toLatLng(this.point), { animate: false });
    const { x, y } = this.#map.latLngToContainerPoint(toLatLng(this.point));
    const card = this.#card.getBoundingClientRect();
    const margin = 40;
    if (x > card.right + margin / 2 || y < card.top - margin || y > card.bottom + 2 * margin) return;
    this.#map.panBy(narrowScreen.matches ? [0, y - card.top * 0.6] : [x - card.right - 2 * margin, 0]);
  }

  /**
   * The earlier wins a tie. A point is not its own neighbour.
   * @param {WorldPoint} point
   */
  #nearestTo(point) {
    const measured = this.#candidates.map((spot) => ({ spot, distance: distanceBetween(point, spot) }));
    const others = measured.filter(({ distance }) => distance > 0.01).sort((a, b) => a.distance - b.distance);
    return others.slice(0, listed).map(({ spot }) => spot);
  }

  /**
   * @param {WorldPoint} point
   * @param {Spot[]} nearest
   */
  #draw(point, nearest) {
    const line = { renderer: this.#renderer, interactive: false, weight: 2, dashArray: "1 6" };
    for (const spot of nearest)
      L.polyline([point, spot].map(toLatLng), { ...line, color: lookOf(spot.kind).colour }).addTo(
        this.#drawing,
      );
    const mark = { icon: iconOf(element("span", "picked"), "", 20), pane: "handles" };
    L.marker(toLatLng(point), { ...mark, interactive: false, keyboard: false }).addTo(this.#drawing);
  }

  /** @param {WorldPoint} point */
  #header(point) {
    const altitude = this.#heights.at(point);
    const where = positionText(point) + (altitude === undefined ? "" : `  alt ${heightText(altitude)}`);
    const text = element("div", "", element("h2", "grid", gridReference(point)), element("small", "", where));
    const zones = this.#zones.filter((zone) => encloses(zone, point)).map(titleOf);
    if (zones.length > 0) text.append(element("small", "zones", `In ${zones.join(", ")}`));
    return element(
      "header",
      "",
      text,
      iconButton("close", "Close", () => this.show(undefined)),
    );
  }

  /**
   * @param {WorldPoint} point
   * @param {Spot[]} nearest
   */
  #list(point, nearest) {
    const rows = nearest.map((spot) => {
      const bearing = bearingBetween(point, spot);
      const arrow = icon("arrow");
      Object.assign(arrow.style, { transform: `rotate(${bearing}deg)`, color: lookOf(spot.kind).colour });
      return button(
        "row",
        () => this.#visit(spot),
        arrow,
        element("b", "distance", distanceText(distanceBetween(point, spot))),
        element("span", "bearing", degreesText(bearing)),
        element("span", "name", spot.name || gridReference(spot)),
        element("span", "count", amountOf(spot) ?? ""),
      );
    });
    return rows.length > 0 ? element("div", "scrolls", element("h3", "", this.#heading), ...rows) : "";
  }
}
