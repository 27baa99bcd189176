import { svg } from "./svg.js";

/** Strokes in a square of 24. */
const paths = {
  crate: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5l8-4.5M12 12v9",
  crates: "M3 13h9v8H3zM12 13h9v8h-9zM7.5 4h9v9h-9z",
  warehouse: "M3 20V9l9-5l9 5v11M8 20v-8h8v8M8 16h8",
  truck:
    "M4 16H2V6h12v10h-4M14 9h4l4 4v3h-1M5 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0M16 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  wrench: "M3.5 17.5l7-7a5.5 5.5 0 0 1 6.5-7l-3 3.5l3 3l3.5-3a5.5 5.5 0 0 1-7 6.5l-7 7z",
  fuel: "M4 21V4h10v17M2.5 21h13M4 11h10M14 14h3v3a2 2 0 0 0 4 0V9l-3-3",
  star: "M12 3l2.6 6.2l6.7.6l-5.1 4.4l1.5 6.5L12 17.2l-5.7 3.5l1.5-6.5l-5.1-4.4l6.7-.6z",
  flag: "M6 21V4h13l-3 4.5l3 4.5H6",
  target: "M4 12a8 8 0 1 0 16 0a8 8 0 1 0-16 0M10.5 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0",
  antenna: "M8 21l4-12l4 12M9.5 17h5M7.5 4.5a6 6 0 0 0 0 8M16.5 4.5a6 6 0 0 1 0 8",
  shield: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9c-4.5-1.5-8-4.5-8-9V6z",
  alert: "M12 4v10M12 19v.5",
  diamond: "M12 5l7 7l-7 7l-7-7z",
  buildings: "M3 20V10l5-4l5 4v10zM13 20h8V12h-8M8 20v-4",
  house: "M4 11l8-7l8 7M6 10v10h12V10",
  name: "M5 19L12 4l7 15M8 14h8",
  hill: "M2 18c4 0 5-9 10-9s6 9 10 9z",
  peak: "M2 19l7-14l5 9l2.5-3.5L22 19z",
  plane: "M12 3v17M3 15l9-6l9 6M8.5 21l3.5-2l3.5 2",
  anchor: "M10 5a2 2 0 1 0 4 0a2 2 0 1 0-4 0M12 7v14M8 11h8M4 14a8 7 0 0 0 16 0",
  church: "M12 2v7M9.5 4.5h5M6 21v-8l6-4l6 4v8zM12 21v-4",
  cross: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  drop: "M12 3l5.5 8.5a6.3 6.3 0 1 1-11 0z",
  eye: "M2 12q10-13 20 0q-10 13-20 0M10 12a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  hazard: "M12 3l10 17H2zM12 10v4M12 17v.2",
  helipad: "M7 5v14M17 5v14M7 12h10",
  person: "M8.5 7a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M5 21a7 7 0 0 1 14 0",
  tent: "M2 20L13.5 3M22 20L10.5 3M2 20h20M9 20l3-6l3 6",
  tower: "M6 3h12v6H6zM9 9L6 21M15 9l3 12M7.5 16h9",
  tree: "M12 2l5 7h-2.5l5 8h-15l5-8H7zM12 17v5",
  square: "M4 4h16v16H4z",
  parachute: "M3 11a9 8 0 0 1 18 0zM3 11l9 10l9-10M12 11v10",
  circle: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
  polygon: "M4 9l9-5l7 6l-3 10L6 18z",
  chevron: "M5 16l7-8l7 8",
  route: "M3 19l6-9l6 5l6-10",
  grid: "M3 8.5h18M3 15.5h18M8.5 3v18M15.5 3v18",
  tiles: "M4 4h16v16H4zM12 4v16M4 12h16",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L21 21",
  layers: "M12 3l9 5l-9 5l-9-5zM3 12.5l9 5l9-5M3 16.5l9 5l9-5",
  ruler: "M2.5 16.5l14-14l5 5l-14 14zM6 13l2 2M9.5 9.5l2.5 2.5M13 6l2 2",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  back: "M20 12H4M10 6l-6 6l6 6",
  arrow: "M12 20V4M6 10l6-6l6 6",
  crosshair: "M12 2v6M12 16v6M2 12h6M16 12h6",
};

/** @typedef {keyof typeof paths} IconName */

/**
 * @param {string} strokes An SVG path in a square of 24.
 * @returns {SVGElement}
 */
export function iconFrom(strokes) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: strokes }),
  );
}

/** @type {(name: IconName) => SVGElement} */
export const icon = (name) => iconFrom(paths[name]);
