// What a printed sheet has around and over its map: the numbered grid, the scale bar and the north arrow.
import { distanceText } from "../../ui/format.js";
import { linesBetween, numberAlong } from "../../grid_reference.js";
import { svg } from "../../ui/svg.js";
import { numberText, text } from "../../texts/text.js";

/** CSS fixes this, on paper too. */
export const pixelsAMillimetre = 96 / 25.4;
/** A smaller square has no room for its number. */
const leastSquareMillimetres = 9.9;
const leastNumberedPixels = 18;
const longestBarMillimetres = 60;

/**
 * @param {number} scale Such as 25,000.
 * @returns {number} The side of the grid's squares in metres.
 */
export function gridSideAt(scale) {
  return [10, 100, 1000].find((side) => (1000 * side) / scale >= leastSquareMillimetres) ?? 10_000;
}

/**
 * The squares along one axis, in pixels from the map's west or north edge.
 * @param {"x" | "z"} axis
 * @param {[number, number]} ground What the map shows along that axis, the lower first.
 * @param {number} side
 * @param {(metres: number) => number} pixelOf
 */
function squaresAlong(axis, [low, high], side, pixelOf) {
  return linesBetween(low, high, side, axis).map((start) => {
    const [from, to] = [Math.max(start, low), Math.min(start + side, high)];
    const middle = (from + to) / 2;
    const number = numberAlong(axis, middle, side);
    const hasRoom = Math.abs(pixelOf(to) - pixelOf(from)) >= leastNumberedPixels;
    return {
      line: start >= low ? pixelOf(start) : undefined,
      middle: pixelOf(middle),
      number: hasRoom ? number : "",
    };
  });
}

/**
 * The grid over a map, with its squares numbered on all four sides.
 * @param {number[]} ground Its west, south, east and north edges.
 * @param {number} scale Pixels a metre.
 * @param {number} side
 * @returns {{lines: SVGElement, frame: SVGElement}} The frame has the numbers.
 */
export function numberedGrid([west, south, east, north], scale, side) {
  const [width, height] = [Math.max(0, east - west) * scale, Math.max(0, north - south) * scale];
  const columns = squaresAlong("x", [west, east], side, (x) => (x - west) * scale);
  const rows = squaresAlong("z", [south, north], side, (z) => (north - z) * scale);
  const [xs, ys] = [columns, rows].map((squares) => squares.flatMap(({ line }) => line ?? []));
  const lines = [...xs.map((x) => `M${x} 0V${height}`), ...ys.map((y) => `M0 ${y}H${width}`)].join("");
  const ticks = [
    ...xs.map((x) => `M${x} 0v-7M${x} ${height}v7`),
    ...ys.map((y) => `M0 ${y}h-7M${width} ${y}h7`),
  ];
  /** @type {(number: string, x: number, y: number, anchor: string) => SVGElement} */
  const label = (number, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, number);
  const canvas = { class: "sheet-grid", width, height, "aria-hidden": "true" };
  const frame = svg(
    "svg",
    canvas,
    svg("path", { class: "frame", d: `M0 0H${width}V${height}H0z${ticks.join("")}` }),
    ...columns.flatMap(({ middle, number }) =>
      [-5, height + 14].map((y) => label(number, middle, y, "middle")),
    ),
    ...rows.flatMap(({ middle, number }) => [
      label(number, -4, middle + 4, "end"),
      label(number, width + 4, middle + 4, "start"),
    ]),
  );
  return {
    frame,
    lines: svg("svg", canvas, ...["casing", "lines"].map((name) => svg("path", { class: name, d: lines }))),
  };
}

/**
 * @param {number} scale
 * @returns {SVGElement} Drawn in millimetres.
 */
export function scaleBar(scale) {
  const most = (longestBarMillimetres * scale) / 1000;
  const power = 10 ** Math.floor(Math.log10(most));
  const leading = [5, 2, 1].find((digit) => digit * power <= most) ?? 1;
  const [metres, parts] = [leading * power, leading === 5 ? 5 : 4];
  const [inset, length] = [2, (1000 * metres) / scale];
  const part = length / parts;
  const marks = Array.from({ length: parts }, (_, i) => [
    svg("rect", { x: inset + i * part, y: 4, width: part, height: 1.6, class: i % 2 === 0 ? "filled" : "" }),
    svg("text", { x: inset + i * part, y: 3 }, numberText((i * metres) / parts, undefined, false)),
  ]);
  const width = length + inset + 8;
  return svg(
    "svg",
    { class: "scale-bar", width: `${width}mm`, height: "6mm", viewBox: `0 0 ${width} 6` },
    ...marks.flat(),
    svg("text", { x: inset + length + 2, y: 3 }, distanceText(metres)),
  );
}

/** @returns {SVGElement} */
export function northArrow() {
  return svg(
    "svg",
    { class: "north-arrow", width: "8mm", height: "16mm", viewBox: "0 0 8 16" },
    svg("text", { x: 4, y: 3.4 }, text("print.north")),
    svg("path", { d: "M4 4.5l3 11l-3-2.5l-3 2.5z" }),
    svg("path", { d: "M4 4.5v8.5l-3 2.5z", class: "filled" }),
  );
}
