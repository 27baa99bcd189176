import { iconFrom } from "../ui/icons.js";

/** Strokes in a square of 24, like those of ui/icons.js. They are here so that they load with the tools. */
const paths = {
  pin: "M12 21s7-6.5 7-11.5a7 7 0 0 0-14 0C5 14.5 12 21 12 21zM12 9.5v.1",
  line: "M3 19l6-9l6 5l6-10",
  arrow: "M4 20L20 4M10 4h10v10",
  area: "M4 9l9-5l7 6l-3 10L6 18z",
  circle: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M12 12h9",
  eye: "M2 12s4-7 10-7s10 7 10 7s-4 7-10 7s-10-7-10-7zM9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  move: "M12 3v18M3 12h18M9 6l3-3l3 3M9 18l3 3l3-3M6 9l-3 3l3 3M18 9l3 3l-3 3",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5l-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
};

/** @typedef {keyof typeof paths} PlanIconName */

/** @type {(name: PlanIconName) => SVGElement} */
export const planIcon = (name) => iconFrom(paths[name]);
