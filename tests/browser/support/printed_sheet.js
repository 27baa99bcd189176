// Measures a printed sheet.pdf in the scratch folder, with Poppler.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { PNG } from "pngjs";
import { numbersIn } from "./assertions.js";
import { scratch } from "./scratch.js";

const dotsAMillimetre = 5;
const poppler = (program, ...args) => execFileSync(program, args, { cwd: scratch, maxBuffer: 1e8 });

export function readSheet() {
  const info = String(poppler("pdfinfo", "sheet.pdf"));
  return {
    pages: Number(/Pages: +(\d+)/.exec(info)[1]),
    millimetres: numbersIn(/Page size:.*?pts/.exec(info)[0]).map((points) => (points / 72) * 25.4),
    text: String(poppler("pdftotext", "-raw", "sheet.pdf", "-")),
    picture: PNG.sync.read(
      poppler("pdftoppm", "-png", "-singlefile", "-r", String(25.4 * dotsAMillimetre), "sheet.pdf"),
    ),
  };
}

/** The middles, in millimetres, of the runs of columns or rows that have at least `least` millimetres of a colour. */
export function bandsOf({ width, height, data }, isColour, least) {
  const counts = [new Array(width).fill(0), new Array(height).fill(0)];
  for (let i = 0; i < width * height; i++) {
    if (!isColour(data[4 * i], data[4 * i + 1], data[4 * i + 2])) continue;
    counts[0][i % width]++;
    counts[1][Math.floor(i / width)]++;
  }
  return counts.map((along) => {
    const marks = along.map((count) => (count >= least * dotsAMillimetre ? "#" : " ")).join("");
    return [...marks.matchAll(/#+/g)].map((run) => (run.index + run[0].length / 2) / dotsAMillimetre);
  });
}

export const isInk = (red, green, blue) => red + green + blue < 420;

/** The resolution of each tile that is `side` pixels wide. There must be some. */
export function dotsAnInchOf(side) {
  const rows = String(poppler("pdfimages", "-list", "sheet.pdf"))
    .split("\n")
    .map((line) => line.trim().split(/ +/));
  const tiles = rows.filter(([, , type, width]) => type === "image" && Number(width) === side);
  assert.notEqual(tiles.length, 0);
  return tiles.map((row) => Number(row[12]));
}
