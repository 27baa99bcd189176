import L from "leaflet";
import { distanceToOutline } from "./figures.js";
import { strokesOf } from "../strokes.js";
import { toWorld } from "../../world.js";

/** @import { Figure } from "./figures.js" */
/** @import { Shape } from "../overlays.js" */
/** @import { WorldPoint } from "../../world.js" */
/** @typedef {(shape: Shape, point: WorldPoint) => void} ChooseShape */

/** In pixels a metre. In a wider view, roads of their full width would hide the ground. */
const fullWidthScale = 0.25;

/** Leaflet moves a polygon's corners to whole pixels and then drops some, which dents a circle. */
class ExactPolygon extends L.Polygon {
  /**
   * @param {L.LatLng[][]} rings
   * @param {L.Point[][]} projected
   * @param {L.Bounds} bounds
   */
  _projectLatlngs(rings, projected, bounds) {
    for (const ring of rings.filter(({ length }) => length > 0)) {
      const corners = ring.map((corner) => this._map.project(corner).subtract(this._map.getPixelOrigin()));
      for (const corner of corners) bounds.extend(corner);
      projected.push(corners);
    }
  }

  _simplifyPoints() {}
}

/** @type {Record<Figure["form"], new (lines: L.LatLng[][], options: L.PathOptions) => L.Polyline<GeoJSON.GeometryObject>>} */
const pathTypes = { line: L.Polyline, area: L.Polygon, circle: ExactPolygon };

/** The paths of some figures that look alike. They hold only the figures that are in or near the view. */
export class Batch {
  /** @type {Figure[]} */
  #near = [];
  #widths;

  /**
   * @param {Figure[]} figures
   * @param {L.Renderer} renderer
   * @param {boolean} isOnPale
   * @param {ChooseShape} choose
   */
  constructor(figures, renderer, isOnPale, choose) {
    const [{ look, form }] = figures;
    /** @type {(options: L.PathOptions) => L.Polyline<GeoJSON.GeometryObject>} Overlapping areas must not cut holes into each other. */
    const path = (options) =>
      new pathTypes[form]([], {
        renderer,
        interactive: false,
        fillRule: "nonzero",
        ...options,
      });
    const { casing, line } = strokesOf(look, form !== "line", isOnPale);
    this.#widths = [casing?.weight ?? 0, line.weight ?? 0];
    this.figures = figures;
    this.casing = casing && path(casing);
    this.line = path(line);
    if (!figures.some(({ shape }) => shape)) return;
    const grip = { interactive: true, bubblingMouseEvents: false, weight: 12, opacity: 0, fill: false };
    this.grip = path(grip).on("click", ({ latlng }) =>
      choose(this.#nearestTo(toWorld(latlng)), toWorld(latlng)),
    );
  }

  /**
   * @param {L.LatLngBounds} view
   * @param {number} scale In pixels a metre.
   */
  fill(view, scale) {
    const near = this.figures.filter(({ bounds }) => view.intersects(bounds));
    if (near.length === 0 && this.#near.length === 0) return;
    this.#near = near;
    if (this.figures[0].look.thins) {
      const share = Math.min(Math.max(Math.sqrt(scale / fullWidthScale), 0.5), 1);
      [this.casing, this.line].forEach((path, i) => path?.setStyle({ weight: share * this.#widths[i] }));
    }
    const lines = near.flatMap((figure) => figure.linesAt(scale));
    this.casing?.setLatLngs(lines);
    this.line.setLatLngs(lines);
    this.grip?.setLatLngs(near.flatMap((figure) => (figure.shape ? figure.linesAt(scale) : [])));
  }

  /** @param {WorldPoint} point */
  #nearestTo(point) {
    const shapes = this.#near.flatMap(({ shape }) => shape ?? []);
    const distances = shapes.map((shape) => distanceToOutline(shape, point));
    return shapes[distances.indexOf(distances.reduce((a, b) => Math.min(a, b)))];
  }
}
