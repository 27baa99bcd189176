import L from "leaflet";
import { element } from "../../ui/dom.js";
import { arrowHead } from "./drawing.js";
import { distanceText } from "../../ui/format.js";
import { distanceBetween, encloses, pointOf } from "../../geometry.js";
import { distanceToOutline } from "../../overlays/shapes/figures.js";
import { iconOf } from "../../overlays/marker_pool.js";
import { rendererIn } from "../../map_view.js";
import { pixelsPerMetre, toLatLng } from "../../world.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Drawings } from "./drawings.js" */
/** @import { Page } from "../../page.js" */
/** @import { WorldPoint } from "../../world.js" */

export const strokePixels = 3;
export const fillOpacity = { area: 0.2, circle: 0.08 };
const barbPixels = 16;
/** A pick this near a drawing's outline is on it. */
const reachPixels = 16;

/**
 * @param {Drawing} drawing
 * @returns {import("../../overlays/overlays.js").Shape} For the page's geometry.
 */
function shapeOf({ type, points }) {
  return {
    kind: type,
    name: "",
    properties: {},
    lines: [(type === "area" ? [...points, points[0]] : points).map(({ x, z }) => [x, z])],
    isArea: type === "area",
  };
}

/**
 * @param {Drawing} drawing
 * @returns {WorldPoint} Where its name stands.
 */
function labelPlace(drawing) {
  const { type, points, radius } = drawing;
  if (type === "circle") return { x: points[0].x, z: points[0].z + radius };
  if (type === "area") return pointOf(shapeOf(drawing));
  const [a, b] = [Math.floor, Math.ceil].map((round) => points[round((points.length - 1) / 2)]);
  return { x: (a.x + b.x) / 2, z: (a.z + b.z) / 2 };
}

/**
 * @param {Drawing} drawing
 * @param {WorldPoint} point
 * @returns {number} Metres to its outline, or to a circle's centre.
 */
function distanceTo(drawing, point) {
  const { points, radius } = drawing;
  if (points.length > 1) return distanceToOutline(shapeOf(drawing), point);
  const direct = distanceBetween(points[0], point);
  return Math.min(direct, Math.abs(direct - radius));
}

/** Shows the drawings. None takes clicks, so the map works through them. */
export class DrawingLayer {
  /** @type {Map<Drawing, L.Layer>} */
  #shown = new Map();
  /** @type {{drawing?: Drawing, instead?: Drawing}} */
  #preview = {};
  #renderer = rendererIn("lines");
  #map;
  #drawings;

  /**
   * @param {Page} page
   * @param {Drawings} drawings
   */
  constructor({ map, cursor }, drawings) {
    this.#map = map;
    this.#drawings = drawings;
    drawings.changed.listen(() => this.#update());
    // An arrow's head keeps its size on the screen.
    map.on("zoomend", () => this.#update(({ type }) => type === "arrow"));
    const pins = () =>
      this.#wanted().flatMap((drawing) =>
        drawing.type === "pin" && drawing !== this.#preview.drawing ? drawing.points : [],
      );
    cursor.snapTargets.push({ points: pins, pixels: 14 });
    this.#update();
  }

  /**
   * Shows a drawing that is still being made or dragged.
   * @param {Drawing} [drawing]
   * @param {Drawing} [instead] The one that it will replace.
   */
  preview(drawing, instead) {
    this.#preview = { drawing, instead };
    this.#update();
  }

  /**
   * @param {WorldPoint} point
   * @returns {Drawing | undefined} The player's own with the nearest outline, or else the last that encloses it.
   */
  at(point) {
    const own = [...this.#drawings.own].reverse();
    const near = own.map((drawing) => ({ drawing, distance: distanceTo(drawing, point) }));
    const [nearest] = near.sort((a, b) => a.distance - b.distance);
    if (nearest?.distance * pixelsPerMetre(this.#map) <= reachPixels) return nearest.drawing;
    return own.find(
      (one) => encloses(shapeOf(one), point) || distanceBetween(one.points[0], point) < one.radius,
    );
  }

  #wanted() {
    const { drawing, instead } = this.#preview;
    const all = [...this.#drawings.received, ...this.#drawings.own].filter((one) => one !== instead);
    return drawing ? [...all, drawing] : all;
  }

  /** @param {(drawing: Drawing) => boolean} isStale */
  #update(isStale = () => false) {
    const wanted = new Set(this.#wanted());
    for (const [drawing, layer] of this.#shown) {
      if (wanted.has(drawing) && !isStale(drawing)) continue;
      layer.remove();
      this.#shown.delete(drawing);
    }
    for (const drawing of wanted) {
      if (this.#shown.has(drawing)) continue;
      this.#shown.set(
        drawing,
        L.layerGroup([...this.#pathsOf(drawing), ...this.#marksOf(drawing)]).addTo(this.#map),
      );
    }
  }

  /**
   * A dark casing keeps every colour clear on imagery and on a paper-coloured map.
   * @param {Drawing} drawing
   */
  #pathsOf({ type, colour, points, radius }) {
    if (type === "pin") return [];
    const line = points.map(toLatLng);
    const head =
      type === "arrow" && line.length > 1 ? arrowHead(points, barbPixels / pixelsPerMetre(this.#map)) : [];
    /** @type {(style: L.PathOptions) => L.Path} */
    const path = (style) => {
      const options = { ...style, renderer: this.#renderer, interactive: false };
      if (type === "circle") return L.circle(line[0], { ...options, radius });
      return type === "area" ? L.polygon(line, options) : L.polyline([line, head.map(toLatLng)], options);
    };
    const fill = type === "area" || type === "circle" ? { fillOpacity: fillOpacity[type] } : {};
    return [
      path({ color: "#11161a", weight: strokePixels + 2.5, opacity: 0.6, fill: false }),
      path({ color: colour, weight: strokePixels, className: `drawn-${type}`, ...fill }),
    ];
  }

  /** @param {Drawing} drawing */
  #marksOf(drawing) {
    const { type, colour, name, points, radius } = drawing;
    /** @type {(point: WorldPoint, content: HTMLElement) => L.Marker} */
    const mark = (point, content) => {
      content.style.setProperty("--colour", colour);
      const options = { pane: "handles", interactive: false, keyboard: false, zIndexOffset: -2000 };
      return L.marker(toLatLng(point), { ...options, icon: iconOf(content, "", 0) });
    };
    const label = [name, type === "circle" && radius > 0 ? distanceText(radius) : ""]
      .filter(Boolean)
      .join(" · ");
    const isSketch = drawing === this.#preview.drawing && !this.#preview.instead;
    const dots = type === "pin" ? [] : type === "circle" || isSketch ? points : [];
    return [
      ...dots.map((point) => mark(point, element("span", "drawn-dot"))),
      ...(type === "pin" ? [mark(points[0], element("span", "drawn-pin"))] : []),
      ...(label ? [mark(labelPlace(drawing), element("span", `drawn-name of-${type}`, label))] : []),
    ];
  }
}
