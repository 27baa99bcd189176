import L from "leaflet";
import { button, byId, element, iconButton } from "../ui/dom.js";
import { altitudeText, degreesText, distanceText, positionText } from "../ui/format.js";
import { panToUncover } from "../framing.js";
import { bearingBetween, distanceBetween, encloses } from "../geometry.js";
import { gridReference } from "../grid_reference.js";
import { icon } from "../ui/icons.js";
import { colourOnPanel, lookOf, titleOf } from "../overlays/kinds.js";
import { rendererIn } from "../map_view.js";
import { iconOf } from "../overlays/marker_pool.js";
import { amountOf } from "./popup.js";
import { isLandmark } from "../overlays/overlays.js";
import { Signal } from "../signal.js";
import { text } from "../texts/text.js";
import { toLatLng } from "../world.js";
import { cacheKind } from "../overlays/kind_table.js";
import { strokesOf } from "../overlays/strokes.js";

/** @import { Heights } from "../heights.js" */
/** @import { LayerSet } from "../overlays/layer_set.js" */
/** @import { Overlays, Spot } from "../overlays/overlays.js" */
/** @import { SteadyMap } from "../steady_map.js" */
/** @import { WorldPoint } from "../world.js" */

/**
 * @typedef {object} NearestActions
 * @property {(spot: Spot) => void} visit For a row of the list.
 * @property {(spot: Spot) => void} describe For a zone that the place is in.
 */

const listed = 5;

/** A picked place, with a card that lists the caches nearest to it. A site without caches lists its other points. */
export class Nearest {
  changed = new Signal();
  /** @type {WorldPoint | undefined} */
  point;
  /** @type {Spot | undefined} The one of the list that was chosen. */
  marked;
  #card = byId("nearest");
  #drawing = L.layerGroup();
  #renderer = rendererIn("lines");
  #map;
  #layers;
  #areas;
  #candidates;
  #heading;
  #heights;
  #actions;

  /**
   * @param {SteadyMap} map
   * @param {Overlays} overlays
   * @param {LayerSet} layers
   * @param {Heights} heights
   * @param {NearestActions} actions
   */
  constructor(map, { pins, places, shapes }, layers, heights, actions) {
    const caches = pins.filter(({ kind }) => kind === cacheKind);
    this.#candidates = caches.length > 0 ? caches : [...pins, ...places];
    this.#heading = text(caches.length > 0 ? "nearest.caches" : "nearest.points");
    this.#areas = shapes.filter((shape) => shape.isArea && isLandmark(shape));
    this.#map = map;
    this.#layers = layers;
    this.#heights = heights;
    this.#actions = actions;
    this.#drawing.addTo(map);
    for (const signal of [heights.loaded, layers.tiles.changed]) signal.listen(() => this.#redraw());
  }

  /** @param {WorldPoint | undefined} point Nothing closes the card. */
  show(point) {
    this.point = point && { x: point.x, z: point.z };
    this.marked = undefined;
    this.#redraw();
    this.changed.send();
  }

  /** @param {Spot} spot */
  mark(spot) {
    this.marked = spot;
    this.#redraw();
  }

  /** Pans if the picked place is off the screen or under a control. */
  uncover() {
    if (!this.point) return;
    const map = this.#map;
    const place = toLatLng(this.point);
    if (!map.getBounds().contains(place)) map.panTo(place, { animate: false });
    const pan = panToUncover(map, this.point);
    if (pan.x || pan.y) map.panBy(pan);
  }

  #redraw() {
    const { point } = this;
    const hadFocus = this.#card.contains(document.activeElement);
    const scrolled = this.#card.querySelector(".scrolls")?.scrollTop ?? 0;
    this.#drawing.clearLayers();
    this.#card.hidden = !point;
    if (hadFocus) this.#map.getContainer().focus();
    if (!point) return;
    const nearest = this.#nearestTo(point);
    this.#draw(point, nearest);
    const rows = [...this.#zoneRows(point), ...this.#spotRows(point, nearest)];
    const list = element("div", "scrolls", ...rows);
    this.#card.replaceChildren(this.#header(point), rows.length > 0 ? list : "");
    if (this.marked) list.scrollTop = scrolled;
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
    for (const spot of nearest) {
      const pattern = spot === this.marked ? { width: 3, dash: [] } : { width: 2, dash: [1, 6] };
      const look = { ...lookOf(spot.kind), ...pattern, opacity: 1 };
      const { casing, line } = strokesOf(look, false, this.#layers.tiles.isPale);
      for (const stroke of [casing ?? [], line].flat()) {
        const options = { ...stroke, renderer: this.#renderer, interactive: false };
        L.polyline([point, spot].map(toLatLng), options).addTo(this.#drawing);
      }
    }
    const mark = { icon: iconOf(element("span", "picked"), "", 20), pane: "handles" };
    L.marker(toLatLng(point), { ...mark, interactive: false, keyboard: false }).addTo(this.#drawing);
  }

  /** @param {WorldPoint} point */
  #header(point) {
    const altitude = this.#heights.at(point);
    const where = element("small", "", element("span", "", positionText(point)));
    if (altitude !== undefined) where.append("  ", element("span", "", altitudeText(altitude)));
    const names = element("div", "", element("h2", "grid", gridReference(point)), where);
    return element(
      "header",
      "",
      names,
      iconButton("close", text("page.close"), () => this.show(undefined)),
    );
  }

  /** @param {WorldPoint} point */
  #zoneRows(point) {
    const around = this.#areas.filter(
      (area) => (area.kind === "zone" || this.#layers.isOn(area.kind)) && encloses(area, point),
    );
    return around.map((area) => {
      const symbol = icon("polygon");
      symbol.style.color = colourOnPanel(area.kind);
      const name = element("span", "title", text("nearest.in", { zone: titleOf(area) }));
      return button("zones", () => this.#actions.describe({ ...area, ...point }), symbol, name);
    });
  }

  /**
   * @param {WorldPoint} point
   * @param {Spot[]} nearest
   */
  #spotRows(point, nearest) {
    const rows = nearest.map((spot) => {
      const bearing = bearingBetween(point, spot);
      const arrow = icon("arrow");
      Object.assign(arrow.style, { transform: `rotate(${bearing}deg)`, color: colourOnPanel(spot.kind) });
      const row = button(
        "row",
        () => this.#actions.visit(spot),
        arrow,
        element("b", "distance", distanceText(distanceBetween(point, spot))),
        element("span", "bearing", degreesText(bearing)),
        element("span", "name", spot.name || gridReference(spot)),
        element("span", "count", amountOf(spot) ?? ""),
      );
      if (spot === this.marked) row.setAttribute("aria-current", "true");
      return row;
    });
    return rows.length > 0 ? [element("div", "", element("h3", "", this.#heading), ...rows)] : [];
  }
}
