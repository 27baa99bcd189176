// The page with 10,000 points: its time to load, and its frames while a player drags and zooms.
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { measure, report, scratch, tilewright } from "./measure.js";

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
 * @param {number} count
 * @returns {string} The page's URL.
 */
function buildSite(count) {
  const points = Array.from({ length: count }, (_, i) => ({
    kind: kinds[i % kinds.length],
    name: `Point ${i}`,
    x: 1 + ((i * 0.754877666) % 1) * (side - 2),
    z: 1 + ((i * 0.569840291) % 1) * (side - 2),
    amount: i,
  }));
  const [site, picture, file] = [`site-${count}`, "ground.png", "points.json"].map((name) =>
    join(scratch, name),
  );
  writeFileSync(file, JSON.stringify(points));
  if (!existsSync(picture)) measure(["vips", "gaussnoise", picture, "4096", "4096", "--sigma", "8"]);
  tilewright("build", picture, site, "--extent", String(side), "--points", file);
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
 * @param {boolean} hasTargets
 * @returns {Promise<void>}
 */
async function play(browser, device, url, hasTargets) {
  /** @type {Record<string, number[]>} */
  const runs = { load: [], drag50: [], drag95: [], zoom50: [], zoom95: [] };
  for (let run = 0; run < 3; run++) {
    const page = await browser.newPage(devices[device]);
    await page.goto(url);
    runs.load.push(
      await page.evaluate(
        () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now()))),
      ),
    );
    const zoom = await framesDuring(page, () => zoomBy(page, 4).then(() => zoomBy(page, -2)));
    const drag = await framesDuring(page, () => dragAbout(page));
    for (const [name, frames] of Object.entries({ zoom, drag })) {
      for (const percent of [50, 95])
        runs[name + percent].push(frames[Math.floor((frames.length * percent) / 100)]);
    }
    await page.context().close();
  }
  const under = (/** @type {number} */ limit) => (hasTargets ? { under: limit } : {});
  report(`  ${device}: load to the first frame`, runs.load, "ms", under(1500));
  report(`  ${device}: median frame while dragging`, runs.drag50, "ms", under(20));
  report(`  ${device}: 95th percentile while dragging`, runs.drag95, "ms", under(51));
  report(`  ${device}: median frame while zooming`, runs.zoom50, "ms", under(34));
  report(`  ${device}: 95th percentile while zooming`, runs.zoom95, "ms");
}

const folders = (process.env.PATH ?? "").split(delimiter);
const candidates = folders.flatMap((folder) =>
  ["chromium", "chromium-browser"].map((name) => join(folder, name)),
);
const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
if (!executablePath) throw new Error("Chromium is not on PATH; run scripts/setup --test, or set CHROMIUM");
const browser = await chromium.launch({ executablePath });
// One point shows what the tiles and the browser cost by themselves.
for (const count of [1, 10_000]) {
  console.log(count === 1 ? "With one point" : "With 10,000 points");
  const url = buildSite(count);
  for (const device of Object.keys(devices)) await play(browser, device, url, count > 1);
}
await browser.close();
