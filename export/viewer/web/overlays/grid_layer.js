import L from "leaflet";
import { element } from "../ui/dom.js";
import { gridReference, siteGrid } from "../grid_reference.js";
import { rendererIn } from "../map_view.js";
import { pixelsPerMetre } from "../world.js";

/** The sides of the squares in metres, finest first, and the pixels that each needs to be drawn and numbered. */
const steps = [
  { side: 10, pixels: 72 },
  { side: 100, pixels: 38 },
  { side: 1000, pixels: 24 },
  { side: 10_000, pixels: 0 },
];
/** A number needs this much of its square on the screen. */
const numberPixels = 22;

/**
 * @param {number} low
 * @param {number} high
 * @param {number} side
 * @param {"x" | "z"} axis
 * @returns {number[]} The grid's lines from the last at or below `low`, up to `high`.
 */
function linesBetween(low, high, side, axis) {
  const corner = siteGrid().corner[axis];
  const first = Math.floor((low - corner) / side);
  return Array.from(
    { length: Math.max(0, Math.floor((high - corner) / side) - first + 1) },
    (_, i) => corner + (first + i) * side,
  );
}

/**
 * @param {L.LatLngBounds} a
 * @param {L.LatLngBounds} b
 * @returns {number[]} West, south, east and north of what they share. The first two are the greater if nothing.
 */
function overlapOf(a, b) {
  return [
    Math.max(a.getWest(), b.getWest()),
    Math.max(a.getSouth(), b.getSouth()),
    Math.min(a.getEast(), b.getEast()),
    Math.min(a.getNorth(), b.getNorth()),
  ];
}

/** The game's grid over the map's ground. Its squares are numbered along the top and the left of the screen. */
export class GridLayer extends L.Layer {
  #map;
  #ground;
  #eastings = element("div", "grid-numbers eastings");
  #northings = element("div", "grid-numbers northings");
  #fine;
  #coarse;

  /**
   * @param {L.Map} map
   * @param {L.LatLngBounds} ground
   */
  constructor(map, ground) {
    super();
    this.#map = map;
    this.#ground = ground;
    const line = { renderer: rendererIn("grid"), interactive: false, color: "#fff", weight: 1 };
    this.#fine = L.polyline([], { ...line, className: "grid-lines", opacity: 0.2 });
    this.#coarse = L.polyline([], { ...line, className: "grid-lines", opacity: 0.5 });
  }

  /** @override */
  getEvents() {
    const setZooming = (/** @type {boolean} */ isZooming) => {
      for (const edge of [this.#eastings, this.#northings]) edge.hidden = isZooming;
    };
    return {
      move: () => this.#number(),
      moveend: () => this.#draw(),
      // They would be at their new places before the lines are.
      zoomanim: () => setZooming(true),
      zoomend: () => setZooming(false),
    };
  }

  /** @override */
  onAdd() {
    this.#map.addLayer(this.#fine).addLayer(this.#coarse);
    this.#map.getContainer().append(this.#eastings, this.#northings);
    this.#draw();
    return this;
  }

  /** @override */
  onRemove() {
    for (const part of [this.#fine, this.#coarse, this.#eastings, this.#northings]) part.remove();
    return this;
  }

  get #side() {
    const scale = pixelsPerMetre(this.#map);
    return steps.find(({ side, pixels }) => side * scale >= pixels)?.side ?? Infinity;
  }

  #draw() {
    const [west, south, east, north] = overlapOf(this.#ground, this.#map.getBounds().pad(1));
    const linesEvery = (/** @type {number} */ side) => [
      ...linesBetween(west, east, side, "x").flatMap((x) =>
        x < west ? [] : [[L.latLng(south, x), L.latLng(north, x)]],
      ),
      ...linesBetween(south, north, side, "z").flatMap((z) =>
        z < south ? [] : [[L.latLng(z, west), L.latLng(z, east)]],
      ),
    ];
    const isInView = west < east && south < north;
    this.#fine.setLatLngs(isInView ? linesEvery(this.#side) : []);
    this.#coarse.setLatLngs(isInView ? linesEvery(this.#side * 10) : []);
    this.#number();
  }

  #number() {
    const [view, side, scale] = [this.#map.getBounds(), this.#side, pixelsPerMetre(this.#map)];
    const [west, south, east, north] = overlapOf(this.#ground, view);
    /** @type {(axis: "x" | "z", low: number, high: number, place: (middle: number) => object) => HTMLElement[]} */
    const numbers = (axis, low, high, place) =>
      linesBetween(low, high, side, axis).flatMap((start) => {
        const [from, to] = [Math.max(start, low), Math.min(start + side, high)];
        if ((to - from) * scale < numberPixels) return [];
        const middle = (from + to) / 2;
        const [easting, northing] = gridReference({ x: middle, z: middle }, side).split(" ");
        const number = element("span", "", axis === "x" ? easting : northing);
        Object.assign(number.style, place(middle));
        return [number];
      });
    const pixels = (/** @type {number} */ metres) => `${Math.round(metres * scale)}px`;
    // They keep to the map's edge when that is on the screen.
    this.#eastings.style.top = `max(0px, ${pixels(view.getNorth() - north)} - 23px)`;
    this.#northings.style.left = `max(0px, ${pixels(west - view.getWest())} - ${side < 1000 ? 40 : 25}px)`;
    this.#eastings.replaceChildren(
      ...numbers("x", west, east, (x) => ({ left: pixels(x - view.getWest()) })),
    );
    const belowEastings = Math.min(north, view.getNorth() - numberPixels / scale);
    this.#northings.replaceChildren(
      ...numbers("z", south, belowEastings, (z) => ({ top: pixels(view.getNorth() - z) })),
    );
  }
}
