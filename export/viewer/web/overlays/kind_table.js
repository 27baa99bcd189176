// How the kinds that we know look unless a style says otherwise. texts/table.js has their names.

/** @import { IconName } from "../ui/icons.js" */
/** @import { Look } from "./kinds.js" */

export const cacheKind = "supply-cache";
export const zoneMarkerKind = "marker";

const paper = "#f4f1e8";
const earth = "#e6d3a8";
const ink = "#1d2226";
const contourBrown = "#c4864a";

/** @type {(colour: string, width: number, more?: Partial<Look>) => Partial<Look>} */
const ground = (colour, width, more) => ({ colour, width, isGround: true, thins: true, ...more });

/** @type {[string, IconName, Partial<Look>][]} In the order of the legend. The last is drawn lowest. */
export const kindTable = [
  [cacheKind, "crate", { colour: "#ffb02e" }],
  ["campaign-supplies", "crates", { colour: "#ffe066" }],
  ["resource-depot", "warehouse", { colour: "#e0b589" }],
  ["vehicle", "truck", { colour: "#6cc7ff" }],
  ["vehicle-repair", "wrench", { colour: "#5fe0c8" }],
  ["vehicle-refuel", "fuel", { colour: "#ff8a75" }],
  ["mob-spawn", "star", { colour: "#ffffff" }],
  ["base", "shield", { colour: "#a9b8ff" }],
  ["capture-point", "flag", { colour: "#a5e56b" }],
  ["control-point", "target", { colour: "#ff9ed2" }],
  ["radio-relay", "antenna", { colour: "#cfa6ff" }],
  ["event", "alert", { colour: "#ff7be9" }],
  ["contaminated-area", "hazard", { colour: "#d4e84a" }],
  ["capital", "buildings", { colour: paper, rank: 0.95 }],
  ["city", "buildings", { colour: paper, rank: 0.85 }],
  ["town", "buildings", { colour: paper, rank: 0.7 }],
  ["village", "house", { colour: paper, rank: 0.55 }],
  ["place", "name", { colour: paper, rank: 0.55 }],
  ["airport", "plane", { colour: paper, rank: 0.55 }],
  ["settlement", "house", { colour: paper, rank: 0.45 }],
  ["locality", "name", { colour: paper, rank: 0.4 }],
  ["peak", "peak", { colour: earth, rank: 0.35 }],
  ["hill", "hill", { colour: earth, rank: 0.3 }],
  ["zone", "polygon", { colour: "#ffe14d" }],
  [zoneMarkerKind, "chevron", { colour: "#ffe14d" }],
  ["track", "route", { colour: "#4dffe1", width: 3 }],
  ["boundary", "square", { colour: "#ff5a4d", width: 1.5, fillOpacity: 0 }],
  ["paradrop", "parachute", { colour: "#8fd3ff", dash: [6, 6], fillOpacity: 0.15 }],
  ["town-area", "circle", { colour: "#e6c8ff", dash: [2, 7], fillOpacity: 0 }],
  ["power-line", "tower", ground("#d9dde0", 1, { onPale: ink, dash: [10, 3, 1, 3] })],
  ["building", "house", ground(ink, 0.5, { fill: "#b9a79b", fillOpacity: 0.85 })],
  ["wall", "route", ground("#b5b0a8", 1.2, { onPale: "#55504a" })],
  ["railway", "route", ground("#f4f1e8", 1.2, { casing: ink })],
  ["main-road", "route", ground("#f08a3c", 3.5, { casing: ink })],
  ["road", "route", ground("#ffd966", 2.5, { casing: ink })],
  ["dirt-road", "route", ground("#e8dcc2", 1.6, { casing: "#4a3a26" })],
  ["path", "route", ground("#ead9b0", 1.3, { onPale: "#4a3a26", dash: [4, 4] })],
  ["runway", "plane", ground("#c3c8cc", 5, { casing: ink, fillOpacity: 0.6 })],
  ["index-contour", "hill", ground(contourBrown, 1.4, { opacity: 0.85, fillOpacity: 0 })],
  ["contour", "hill", ground(contourBrown, 0.7, { opacity: 0.7, fillOpacity: 0 })],
  ["water", "drop", ground("#4a9fe0", 1.5, { fillOpacity: 0.45 })],
  ["forest", "tree", ground("#4c9a4a", 0.6, { opacity: 0.7, fillOpacity: 0.25 })],
];

/** Other tools' words for the kinds above. They look alike, and keep their own names. */
export const kindsAlike = new Map([
  ["highway", "main-road"],
  ["street", "road"],
  ["trail", "path"],
  ["footpath", "path"],
  ["powerline", "power-line"],
  ["house", "building"],
  ["fence", "wall"],
  ["contour-line", "contour"],
  ["river", "water"],
  ["stream", "water"],
  ["lake", "water"],
  ["wood", "forest"],
]);
