import L from "leaflet";
import { controlBoxes, controlsMoved, grown, overlap } from "../ui/clear_area.js";
import { element } from "../ui/dom.js";
import { linesBetween, numberAlong } from "../grid_reference.js";
import { rendererIn } from "../map_view.js";
import { pixelsPerMetre } from "../world.js";

/** @typedef {import("../ui/clear_area.js").Box & {digits: string}} Numbered */

/** The sides of the squares in metres, finest first, and the pixels that each needs to be drawn and numbered. */
const steps = [
  { side: 10, pixels: 72 },
  { side: 100, pixels: 38 },
  { side: 1000, pixels: 24 },
  { side: 10_000, pixels: 0 },
];
/** A number needs this much of its square on the screen. */
const numberPixels = 22;
const [digitPixels, linePixels] = [7, 16];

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

/**
 * @param {Numbered} number
 * @returns {HTMLElement}
 */
function elementFor({ digits, left, top, right }) {
  const number = element("span", "", digits);
  Object.assign(number.style, { left: `${left}px`, top: `${top}px`, width: `${right - left}px` });
  return number;
}

/** The game's grid over the map's ground. Its squares are numbered along the top and the left of the screen. */
export class GridLayer extends L.Layer {
  #map;
  #ground;
  #eastings = element("div", "grid-numbers eastings");
  #northings = element("div", "grid-numbers northings");
  #fine;
  #coarse;
  /** @type {import("../ui/clear_area.js").Box[]} */
  #controls = controlBoxes();

  /**
   * @param {L.Map} map
   * @param {L.LatLngBounds} ground
   */
  constructor(map, ground) {
    super();
    this.#map = map;
    this.#ground = ground;
    const line = { renderer: rendererIn("grid"), interactive: false, color: "#fff", weight: 1 };
    this.#fine = L.polyline([], { ...line, className: "grid-lines fine", opacity: 0.2 });
    this.#coarse = L.polyline([], { ...line, className: "grid-lines", opacity: 0.5 });
    controlsMoved.listen(() => {
      this.#controls = controlBoxes();
      if (map.hasLayer(this)) this.#number();
    });
  }

  /** @override */
  getEvents() {
    return {
      move: () => this.#number(),
      moveend: () => this.#draw(),
      // They would be at their new places before the lines are.
      zoomanim: () => this.#setHidden(true),
      // A popup has its size and place a moment after it opens.
      popupopen: () => queueMicrotask(() => this.#number()),
      popupclose: () => queueMicrotask(() => this.#number()),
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

  /** @param {boolean} isHidden */
  #setHidden(isHidden) {
    for (const edge of [this.#eastings, this.#northings]) edge.hidden = isHidden;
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
    this.#setHidden(false);
    this.#number();
  }

  /** A number that a control, a popup or another number would touch is left out. */
  #number() {
    const [view, side, scale] = [this.#map.getBounds(), this.#side, pixelsPerMetre(this.#map)];
    const [west, south, east, north] = overlapOf(this.#ground, view);
    const popup = this.#map.getPane("popupPane")?.lastElementChild?.getBoundingClientRect();
    const taken = [...this.#controls, ...(popup ? [popup] : [])];
    const across = (/** @type {number} */ x) => Math.round((x - view.getWest()) * scale);
    const down = (/** @type {number} */ z) => Math.round((view.getNorth() - z) * scale);

    /** @type {(axis: "x" | "z", low: number, high: number, edge: number) => Numbered[]} */
    const row = (axis, low, high, edge) =>
      linesBetween(low, high, side, axis).flatMap((start) => {
        const [from, to] = [Math.max(start, low), Math.min(start + side, high)];
        if ((to - from) * scale < numberPixels) return [];
        const middle = (from + to) / 2;
        const digits = numberAlong(axis, middle, side);
        const width = digits.length * digitPixels + 6;
        const [left, top] =
          axis === "x"
            ? [
                Math.max(0, Math.min(across(middle) - width / 2, this.#map.getSize().x - width)),
                Math.max(3, edge - linePixels - 3),
              ]
            : [Math.max(3, edge - width - 3), down(middle) - linePixels / 2];
        const number = { digits, left, top, right: left + width, bottom: top + linePixels };
        return taken.some((other) => overlap(grown(number, 1), other)) ? [] : [number];
      });
    /** @type {(axis: "x" | "z", low: number, high: number, edge: number) => HTMLElement[]} */
    const numbers = (axis, low, high, edge) => {
      // They keep to the map's edge when that is on the screen, unless far more have room at the screen's.
      const [atMap, atScreen] = [row(axis, low, high, edge), edge > 0 ? row(axis, low, high, 0) : []];
      const chosen = atMap.length < 0.7 * atScreen.length ? atScreen : atMap;
      taken.push(...chosen);
      return chosen.map(elementFor);
    };
    const isInView = west < east && south < north;
    this.#eastings.replaceChildren(...(isInView ? numbers("x", west, east, down(north)) : []));
    this.#northings.replaceChildren(...(isInView ? numbers("z", south, north, across(west)) : []));
  }
}
