import { kindOf } from "./overlays.js";

/** @import { CircleMarkerOptions } from "leaflet" */
/** @import { Feature } from "./overlays.js" */
/** @typedef {{label: string, style: Partial<CircleMarkerOptions>}} Look */

/** @type {Map<string, Look>} */
const looks = new Map([
  [
    "boundary",
    { label: "Boundary", style: { color: "#ff5a4d", weight: 2, fill: false, interactive: false } },
  ],
  [
    "paradrop",
    { label: "Paradrop areas", style: { color: "#8fd3ff", weight: 1.5, dashArray: "5 5", fillOpacity: 0 } },
  ],
  [
    "town-area",
    {
      label: "Town area",
      style: { color: "#e6c8ff", weight: 1.5, dashArray: "5 7", fill: false, interactive: false },
    },
  ],
  ["zone", { label: "Zones", style: { color: "#ffe14d", weight: 2, fillOpacity: 0.08 } }],
  [
    "marker",
    { label: "Zone markers", style: { fillColor: "#ffe14d", radius: 2.5, weight: 1, color: "#222" } },
  ],
  ["track", { label: "Tracks", style: { color: "#4dffe1", weight: 3 } }],
  ["event", { label: "Events", style: { fillColor: "#ff3df0" } }],
  ["supply-cache", { label: "Supply caches", style: { fillColor: "#ff9d1a" } }],
  ["place", { label: "Places", style: { fillColor: "#ffffff", radius: 4 } }],
  ["town", { label: "Towns", style: { fillColor: "#ffffff" } }],
]);

const sideColours = new Map([
  ["west", "#3d8bff"],
  ["east", "#ff4040"],
  ["resistance", "#35d04f"],
]);

/** @type {CircleMarkerOptions} */
const dot = { radius: 6, color: "#111", weight: 1.5, fillOpacity: 1 };
const offMap = { color: "#ff2a1a", weight: 3, fillOpacity: 0.3 };

/**
 * @param {string} kind
 * @returns {Look}
 */
export function lookOf(kind) {
  const hue = [...kind].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const label = kind.charAt(0).toUpperCase() + kind.slice(1).replaceAll("-", " ");
  return looks.get(kind) ?? { label, style: { fillColor: `hsl(${hue} 85% 65%)` } };
}

/**
 * @param {Feature} feature
 * @returns {Partial<CircleMarkerOptions>}
 */
export function styleOf(feature) {
  const { style } = lookOf(kindOf(feature));
  if (!feature.geometry.type.endsWith("Point")) return { color: style.fillColor, ...style };
  const side = sideColours.get(String(feature.properties?.side).toLowerCase());
  const isStray = feature.properties?.on_map === false && kindOf(feature) !== "marker";
  return { ...dot, ...style, ...(side && { fillColor: side }), ...(isStray && offMap) };
}
