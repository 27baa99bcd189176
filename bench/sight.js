// What can be seen from a place: how long the page takes, and how well it agrees with gdal_viewshed.
// Usage: bench/run sight [HEIGHTS.png SCALE OFFSET]
// The heights are 6,401 vertices a side over 12,800 m, as Everon's are. Without a file, hills are made up.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { chromiumPath } from "../tests/browser/support/browser_paths.js";
import { measure, megabytesIn, report, scratch, tilewright } from "./measure.js";

/** @import { Page } from "playwright-core" */
/** @typedef {{x: number, z: number}} Place */
/** @typedef {{name: string, eye: number, target: number, sea: boolean}} Sighting */

const [side, samples, range, slowdown] = [12_800, 6401, 2000, 4];
const cell = side / (samples - 1);
const [hidden, visible] = [1, 2];
/** @type {Sighting[]} */
const sightings = [
  { name: "eye 1.7 m, target 1.7 m", eye: 1.7, target: 1.7, sea: false },
  { name: "eye 30 m, target on the ground", eye: 30, target: 0, sea: false },
  { name: "eye 1.7 m, target 1.7 m, with the sea", eye: 1.7, target: 1.7, sea: true },
];
/** @type {(program: string, args: string[]) => string} Quietly: GDAL complains of a map that is on no globe. */
const gdal = (program, args) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });
const inScratch = (/** @type {string} */ name) => join(scratch, name);

/** @returns {string[]} A file of heights, its scale and its offset. */
function madeUpHeights() {
  const levels = new Uint16Array(samples ** 2);
  for (let octave = 0; octave < 7; octave++) {
    const [length, height] = [260 / 2.1 ** octave, 2400 / 2.3 ** octave];
    const wave = (/** @type {number} */ phase) =>
      Float32Array.from({ length: 2 * samples }, (_, i) =>
        Math.sin(i / length + phase + Math.sin(i / length / 2.7)),
      );
    const [across, slanted] = [wave(octave), wave(3 * octave + 1)];
    for (let row = 0, i = 0; row < samples; row++)
      for (let column = 0; column < samples; column++)
        levels[i++] += height * (1 + across[octave % 2 ? row : column] * slanted[row + column]);
  }
  writeFileSync(inScratch("hills.r16"), levels);
  writeFileSync(
    inScratch("hills.hdr"),
    `ENVI\nsamples = ${samples}\nlines = ${samples}\nbands = 1\ndata type = 12\nbyte order = 0\n`,
  );
  return [inScratch("hills.r16"), "0.03125", "-90"];
}

/**
 * Gives GDAL the heights in metres, as they are and with the sea bed raised to the sea's surface.
 * @param {string[]} heights
 * @returns {Float32Array}
 */
function prepareForGdal([file, scale, offset]) {
  const corners = [-cell / 2, side + cell / 2, side + cell / 2, -cell / 2].map(String);
  const units = ["-ot", "Float32", "-scale", "0", "1", offset, String(Number(offset) + Number(scale))];
  gdal("gdal_translate", ["-q", "-of", "ENVI", ...units, "-a_ullr", ...corners, file, inScratch("bed.raw")]);
  const metres = new Float32Array(readFileSync(inScratch("bed.raw")).buffer);
  writeFileSync(
    inScratch("sea.raw"),
    metres.map((height) => Math.max(height, 0)),
  );
  writeFileSync(inScratch("sea.hdr"), readFileSync(inScratch("bed.hdr")));
  return metres;
}

/**
 * @param {Float32Array} metres
 * @returns {Place[]} Ten on land, evenly scattered, and each with its whole range on the map.
 */
function tenPlaces(metres) {
  const along = (/** @type {number} */ share) =>
    cell * Math.round((range + 10 + (share % 1) * (side - 2 * range - 20)) / cell);
  return Array.from({ length: 500 }, (_, i) => ({
    x: along(i * 0.754877666 + 0.5),
    z: along(i * 0.569840291 + 0.5),
  }))
    .filter(({ x, z }) => metres[((side - z) / cell) * samples + x / cell] > 1)
    .slice(0, 10);
}

/**
 * @param {Place} place
 * @param {Sighting} sighting
 * @returns {{seconds: number, at: (place: Place) => number}}
 */
function gdalView({ x, z }, { eye, target, sea }) {
  const where = [
    "-ox",
    x,
    "-oy",
    z,
    "-oz",
    eye,
    "-tz",
    target,
    "-md",
    range,
    "-cc",
    0,
    "-vv",
    visible,
    "-iv",
    hidden,
    "-ov",
    0,
  ];
  const { seconds } = measure([
    "gdal_viewshed",
    "-q",
    ...where.map(String),
    inScratch(sea ? "sea.raw" : "bed.raw"),
    inScratch("view.tif"),
  ]);
  gdal("gdal_translate", ["-q", "-of", "ENVI", inScratch("view.tif"), inScratch("view.raw")]);
  const { size, geoTransform } = JSON.parse(gdal("gdalinfo", ["-json", inScratch("view.tif")]));
  const cells = readFileSync(inScratch("view.raw"));
  const at = (/** @type {Place} */ place) =>
    cells[
      Math.floor((geoTransform[3] - place.z) / cell) * size[0] +
        Math.floor((place.x - geoTransform[0]) / cell)
    ];
  return { seconds, at };
}

/**
 * Asks for a view, in a page that has loaded none of the finer heights yet.
 * @param {Page} page
 * @param {Place} place
 * @param {Sighting} sighting
 * @returns {Promise<{first: number, last: number, longestFrame: number}>} The seconds until the first picture has been
 *   drawn, and until the one from the finest heights has.
 */
function look(page, { x, z }, { eye, target, sea }) {
  const link = `at=${x},${z}&zoom=2&sight=${x},${z}&range=${range}&eye=${eye}&target=${target}${sea ? "" : "&sea=off"}`;
  return page.evaluate(async (fragment) => {
    /** @type {unknown[]} */
    const pictures = [];
    Reflect.set(window, "pictures", pictures);
    Reflect.get(window, "tilewright").map.on("layeradd", (/** @type {any} */ { layer }) => {
      if (layer.getElement?.()?.matches(".sight-picture") && !pictures.includes(layer)) pictures.push(layer);
    });
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
    const times = [await frame()];
    const secondsUntilDrawn = async (/** @type {string} */ selector) => {
      while (!document.querySelector(selector)) times.push(await frame());
      times.push(await frame());
      return (times[times.length - 1] - times[0]) / 1000;
    };
    location.hash = fragment;
    const first = await secondsUntilDrawn(".sight-picture");
    const last = await secondsUntilDrawn(".sight-result[aria-busy=false] .headline");
    return { first, last, longestFrame: Math.max(...times.slice(1).map((time, i) => time - times[i])) };
  }, link);
}

/**
 * Reads a picture that the page has shown, and where Leaflet put it.
 * @param {Page} page
 * @param {number} which 0 for the first, or -1 for the last.
 * @returns {Promise<(place: Place) => number>}
 */
async function shownView(page, which) {
  const { text, width, west, east, north } = await page.evaluate(
    ([index, dark, light]) => {
      // From near by, the picture has a pixel for each cell.
      const map = Reflect.get(window, "tilewright").map.setZoom(5, { animate: false });
      const layer = Reflect.get(window, "pictures").at(index).addTo(map);
      const { width, height } = layer.getElement();
      const { data } = layer.getElement().getContext("2d").getImageData(0, 0, width, height);
      const cells = Uint8Array.from(
        { length: width * height },
        (_, i) => 48 + (data[4 * i + 3] === 0 ? 0 : data[4 * i + 1] > 128 ? light : dark),
      );
      const bounds = layer.getBounds();
      const edges = { west: bounds.getWest(), east: bounds.getEast(), north: bounds.getNorth() };
      return { width, ...edges, text: new TextDecoder().decode(cells) };
    },
    [which, hidden, visible],
  );
  const pixel = (east - west) / width;
  return ({ x, z }) => Number(text[Math.floor((north - z) / pixel) * width + Math.floor((x - west) / pixel)]);
}

/**
 * @param {(place: Place) => number} ours
 * @param {(place: Place) => number} theirs
 * @param {Place} eye
 * @returns {{differing: number, overlap: number}} Percentages: of all cells in range, and of those that either sees.
 */
function compare(ours, theirs, eye) {
  let [all, differing, either, both] = [0, 0, 0, 0];
  for (let north = -range; north <= range; north += cell) {
    for (let east = -range; east <= range; east += cell) {
      if (east ** 2 + north ** 2 > range ** 2) continue;
      const place = { x: eye.x + east, z: eye.z + north };
      const [own, other] = [ours(place), theirs(place)];
      all++;
      if (own !== other) differing++;
      if (own === visible || other === visible) either++;
      if (own === visible && other === visible) both++;
    }
  }
  return { differing: (100 * differing) / all, overlap: (100 * both) / either };
}

const [given, ...units] = process.argv.slice(2);
const heights = given ? [resolve(given), ...units] : madeUpHeights();
const places = tenPlaces(prepareForGdal(heights));
const site = inScratch("site");
measure(["vips", "gaussnoise", inScratch("ground.png"), "2048", "2048", "--sigma", "8"]);
const heightOptions = ["--heights", heights[0], "--height-scale", heights[1], "--height-offset", heights[2]];
tilewright("build", inScratch("ground.png"), site, "--extent", String(side), ...heightOptions);
report("The finer heights in the site", [megabytesIn(join(site, "viewer", "heights"))], "MB");

const browser = await chromium.launch({ executablePath: chromiumPath() });
for (const sighting of sightings) {
  const isTimed = sighting === sightings[0];
  const views = [];
  for (const place of places) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    await page.goto(pathToFileURL(join(site, "index.html")).href);
    await page.waitForFunction(() => Reflect.has(window, "tilewrightHeights"));
    await page.keyboard.press("p");
    await page.click("#plan .tab:nth-child(2)");
    await page.waitForSelector(".sight-result");
    await page.evaluate((hash) => (location.hash = hash), `at=${place.x},${place.z}&zoom=2`);
    await page.waitForTimeout(300);
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setCPUThrottlingRate", { rate: isTimed ? slowdown : 1 });
    const times = await look(page, place, sighting);
    await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
    const pictures = [await shownView(page, 0), await shownView(page, -1)];
    await page.context().close();
    const theirs = gdalView(place, sighting);
    const agreement = pictures.map((ours) => compare(ours, theirs.at, place));
    views.push({ ...times, ratio: times.last / theirs.seconds, agreement });
  }
  console.log(`Views of 2 km from ten places: ${sighting.name}`);
  if (isTimed) {
    report(
      `  the first picture, with the processor slowed ${slowdown} times`,
      views.map(({ first }) => first),
      "s",
      { under: 1 },
    );
    report(
      "  the last picture, from the finest heights",
      views.map(({ last }) => last),
      "s",
    );
    report(
      "  that time against gdal_viewshed's, which is not slowed",
      views.map(({ ratio }) => ratio),
      "x",
    );
    report(
      "  the longest frame meanwhile",
      views.map(({ longestFrame }) => longestFrame),
      "ms",
    );
  }
  for (const [i, name] of ["first", "last"].entries()) {
    const differing = views.map(({ agreement }) => agreement[i].differing);
    report(`  the ${name} picture's cells that differ from GDAL's`, differing, "%");
    // The picture whose time counts must be as right as any final one.
    report(
      "    at the worst place",
      [Math.max(...differing)],
      "%",
      isTimed || name === "last" ? { under: 3 } : {},
    );
    report(
      "    cells that both see, of those that either sees",
      views.map(({ agreement }) => agreement[i].overlap),
      "%",
    );
  }
}
await browser.close();
