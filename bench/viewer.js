// The page with 10,000 points: its time to load, and its frames while a player drags and zooms.
// Usage: bench/run viewer [PEER], where PEER is another release's program, whose page is played in turn with ours.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { chromiumPath } from "../tests/browser/support/browser_paths.js";
import { measure, program, report, scratch } from "./measure.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

const side = 12_800;
const kinds = [
  "supply-cache",
  "supply-cache",
  "supply-cache",
  "vehicle",
  "vehicle-refuel",
  "capture-point",
  "village",
];
/** @type {Record<string, BrowserContextOptions>} */
const devices = {
  desktop: { viewport: { width: 1366, height: 768 } },
  phone: { viewport: { width: 412, height: 800 }, deviceScaleFactor: 2.625, hasTouch: true, isMobile: true },
};

/**
 * The points are spread evenly, which fills the screen with the most icons.
 * @param {string} builder
 * @param {string} name
 * @returns {string} The page's URL.
 */
function buildSite(builder, name) {
  const points = Array.from({ length: 10_000 }, (_, i) => ({
    kind: kinds[i % kinds.length],
    name: `Point ${i}`,
    x: 1 + ((i * 0.754877666) % 1) * (side - 2),
    z: 1 + ((i * 0.569840291) % 1) * (side - 2),
    amount: i,
  }));
  const [site, picture, file] = [name, "ground.png", "points.json"].map((each) => join(scratch, each));
  writeFileSync(file, JSON.stringify(points));
  if (!existsSync(picture)) measure(["vips", "gaussnoise", picture, "4096", "4096", "--sigma", "8"]);
  measure([builder, "build", picture, site, "--extent", String(side), "--points", file]);
  return pathToFileURL(join(site, "index.html")).href;
}

/**
 * @param {Page} page
 * @param {() => Promise<void>} action
 * @returns {Promise<number[]>} The milliseconds between frames, shortest first.
 */
async function framesDuring(page, action) {
  const times = await page.evaluateHandle(() => {
    const record = { times: /** @type {number[]} */ ([]), isOver: false };
    const note = (/** @type {number} */ time) => {
      record.times.push(time);
      if (!record.isOver) requestAnimationFrame(note);
    };
    requestAnimationFrame(note);
    return record;
  });
  await action();
  const all = await times.evaluate((record) => Object.assign(record, { isOver: true }).times);
  return all
    .slice(1)
    .map((time, i) => time - all[i])
    .sort((a, b) => a - b);
}

/**
 * @param {Page} page
 * @param {number} steps
 * @returns {Promise<void>}
 */
function zoomBy(page, steps) {
  return page.evaluate(async (count) => {
    const { map } = Reflect.get(window, "tilewright");
    for (let i = 0; i < Math.abs(count); i++) {
      await new Promise((resolve) => map.once("moveend", resolve).zoomIn(Math.sign(count)));
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }, steps);
}

/**
 * @param {Page} page
 * @returns {Promise<void>}
 */
async function dragAbout(page) {
  for (const [from, to] of [
    [60, 340],
    [60, 340],
    [340, 60],
    [340, 60],
  ]) {
    await page.mouse.move(from, from + 250);
    await page.mouse.down();
    await page.mouse.move(to, to + 250, { steps: 40 });
    await page.mouse.up();
  }
}

/**
 * @param {Browser} browser
 * @param {string} device
 * @param {string} url
 * @returns {Promise<Record<string, number>>} Milliseconds.
 */
async function play(browser, device, url) {
  const page = await browser.newPage(devices[device]);
  await page.goto(url);
  const load = await page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now()))),
  );
  // Releases open at different zooms, which would show different numbers of icons.
  await page.evaluate(
    ({ middle, zoom }) =>
      void Reflect.get(window, "tilewright").map.setView([middle, middle], zoom, { animate: false }),
    { middle: side / 2, zoom: device === "phone" ? -0.5 : 0.5 },
  );
  await page.waitForTimeout(300);
  const zoom = await framesDuring(page, () => zoomBy(page, 4).then(() => zoomBy(page, -2)));
  const drag = await framesDuring(page, () => dragAbout(page));
  await page.context().close();
  /** @type {(frames: number[], share: number) => number} */
  const at = (frames, share) => frames[Math.floor(frames.length * share)];
  return {
    load,
    drag50: at(drag, 0.5),
    drag95: at(drag, 0.95),
    zoom50: at(zoom, 0.5),
    zoom95: at(zoom, 0.95),
  };
}

/** @type {[string, string, number?][]} */
const rows = [
  ["load", "load to the first frame", 1500],
  ["drag50", "median frame while dragging", 20],
  ["drag95", "95th percentile while dragging", 51],
  ["zoom50", "median frame while zooming", 34],
  ["zoom95", "95th percentile while zooming"],
];
const ours = buildSite(program, "ours");
const theirs = process.argv[2] && buildSite(process.argv[2], "theirs");
const browser = await chromium.launch({ executablePath: chromiumPath() });
for (const device of Object.keys(devices)) {
  const rounds = [];
  for (let round = 0; round < 7; round++)
    rounds.push({
      own: await play(browser, device, ours),
      peer: theirs ? await play(browser, device, theirs) : {},
    });
  for (const [name, title, under] of rows) {
    report(
      `${device}: ${title}`,
      rounds.map(({ own }) => own[name]),
      "ms",
      { under },
    );
    if (theirs)
      report(
        "  times the peer's",
        rounds.map(({ own, peer }) => own[name] / peer[name]),
        "x",
      );
  }
}
await browser.close();
