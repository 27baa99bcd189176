import { element } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @import { IconName } from "../ui/icons.js" */
/** @import { Spot } from "./overlays.js" */

/**
 * How the features of one kind are shown.
 * @typedef {object} Look
 * @property {string} label The layer's name.
 * @property {string} one What one of them is called.
 * @property {IconName} icon
 * @property {string} colour
 * @property {number} [rank] Only for places, which are written as names. From 0 to 1; the higher gets room first.
 */

export const cacheKind = "supply-cache";
export const zoneMarkerKind = "marker";
export const toolColour = "#d5dde3";

const paper = "#f4f1e8";
const earth = "#e6d3a8";

/** @type {[string, string, string, IconName, string, number?][]} In the order of the list of layers. */
const table = [
  [cacheKind, "Supply caches", "Supply cache", "crate", "#ffb02e"],
  ["campaign-supplies", "Supply sources", "Supply source", "crates", "#ffe066"],
  ["resource-depot", "Resource depots", "Resource depot", "warehouse", "#e0b589"],
  ["vehicle", "Vehicles", "Vehicle", "truck", "#6cc7ff"],
  ["vehicle-repair", "Repair points", "Repair point", "wrench", "#5fe0c8"],
  ["vehicle-refuel", "Fuel points", "Fuel point", "fuel", "#ff8a75"],
  ["mob-spawn", "Main bases", "Main base", "star", "#ffffff"],
  ["base", "Bases", "Base", "shield", "#a9b8ff"],
  ["capture-point", "Capture points", "Capture point", "flag", "#a5e56b"],
  ["control-point", "Control points", "Control point", "target", "#ff9ed2"],
  ["radio-relay", "Radio relays", "Radio relay", "antenna", "#cfa6ff"],
  ["event", "Events", "Event", "alert", "#ff7be9"],
  ["capital", "Capitals", "Capital", "buildings", paper, 0.95],
  ["city", "Cities", "City", "buildings", paper, 0.85],
  ["town", "Towns", "Town", "buildings", paper, 0.7],
  ["village", "Villages", "Village", "house", paper, 0.55],
  ["place", "Places", "Place", "name", paper, 0.55],
  ["airport", "Airports", "Airport", "plane", paper, 0.55],
  ["settlement", "Settlements", "Settlement", "house", paper, 0.45],
  ["locality", "Localities", "Locality", "name", paper, 0.4],
  ["peak", "Peaks", "Peak", "peak", earth, 0.35],
  ["hill", "Hills", "Hill", "hill", earth, 0.3],
  ["zone", "Zones", "Zone", "polygon", "#ffe14d"],
  [zoneMarkerKind, "Zone markers", "Zone marker", "chevron", "#ffe14d"],
  ["track", "Tracks", "Track", "route", "#4dffe1"],
  ["boundary", "Boundary", "Boundary", "square", "#ff5a4d"],
  ["paradrop", "Paradrop areas", "Paradrop area", "parachute", "#8fd3ff"],
  ["town-area", "Town area", "Town area", "circle", "#e6c8ff"],
];

/** @type {Map<string, Look>} */
const looks = new Map(
  table.map(([kind, label, one, icon, colour, rank]) => [kind, { label, one, icon, colour, rank }]),
);

const sideColours = new Map([
  ["west", "#6aa9ff"],
  ["east", "#ff6b61"],
  ["resistance", "#6fd66f"],
]);

/**
 * A kind that we do not know gets a colour from its name.
 * @param {string} kind
 * @returns {Look}
 */
export function lookOf(kind) {
  const known = looks.get(kind);
  if (known) return known;
  const hue = [...kind].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const label = kind.charAt(0).toUpperCase() + kind.slice(1).replaceAll("-", " ");
  return { label, one: label, icon: "diamond", colour: `hsl(${hue} 85% 72%)` };
}

/**
 * @param {string} kind
 * @returns {number} Its place in the list of layers.
 */
export function orderOf(kind) {
  const row = table.findIndex(([known]) => known === kind);
  return row < 0 ? table.length : row;
}

/**
 * @param {Spot} spot
 * @returns {string}
 */
export function colourOf({ kind, properties }) {
  return sideColours.get(String(properties.side).toLowerCase()) ?? lookOf(kind).colour;
}

/**
 * @param {{kind: string, name: string}} feature
 * @returns {string}
 */
export function titleOf({ kind, name }) {
  return name || lookOf(kind).one;
}

/**
 * @param {Pick<Look, "icon" | "colour">} look
 * @param {"badge" | "glyph"} form A badge is the icon on a disc, as the map shows a point.
 * @returns {HTMLElement}
 */
export function symbolOf(look, form = "badge") {
  const symbol = element("span", form, icon(look.icon));
  symbol.style.setProperty("--colour", look.colour);
  return symbol;
}
