// Altis's 308x308 grid of small screenshots, and a tenth of it, with no more than 64 files open at once.
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { repeatedCapture } from "./captures.js";
import { cleared, measure, program, report, scratch, screenshotsIn, tilewright } from "./measure.js";

/** @import { Cost } from "./measure.js" */

const [tenthSide, side] = [98, 308];
const [few, site] = [join(scratch, "few"), join(scratch, "site")];

/**
 * @param {string[]} args
 * @returns {Cost}
 */
function withFewFiles(...args) {
  return measure(["prlimit", "--nofile=64", program, ...args, "--jobs", "2", "--quiet"]);
}

/**
 * @param {string} shots
 * @param {string[]} map
 * @returns {Record<string, Cost>}
 */
function wholeJob(shots, map) {
  const build = (/** @type {string[]} */ ...options) =>
    withFewFiles("build", shots, site, "--pitch", "40", ...map, ...options);
  const reshoot = (/** @type {string} */ from) => {
    const file = join(shots, "2050", "map_2050_2050.png");
    rmSync(file); // It is a link.
    copyFileSync(join(shots, from, `map_${from}_2450.png`), file);
  };
  const corrected = ["--balance"];
  cleared(site);
  /** @type {Record<string, Cost>} */
  const costs = { "capture status": withFewFiles("capture", "status", shots, ...map), build: build() };
  costs["build with nothing to do"] = build();
  reshoot("2450");
  costs["build with one changed"] = build();
  costs["build --skip-sea from the masters"] = build("--skip-sea");
  // The system may have dropped the larger site from its cache, and not the smaller.
  withFewFiles("check", "site", site);
  costs["check site"] = withFewFiles("check", "site", site);
  costs["export pmtiles"] = withFewFiles("export", "pmtiles", site, "-o", join(scratch, "site.pmtiles"));
  cleared(site);
  costs["build --balance"] = build(...corrected);
  reshoot("2650");
  costs["the same with one changed"] = build(...corrected);
  return costs;
}

tilewright(
  "capture",
  "simulate",
  few,
  ..."--grid 14x14 --size 160x96 --altitude 911.5 --exposure 0.05".split(" "),
);
const [tenth, whole] = [tenthSide, side].map((count) => repeatedCapture(screenshotsIn(few), count));
await sleep(2000); // Younger files are read on every run.
const small = wholeJob(tenth, ["--extent", String(100 * tenthSide)]);
const large = wholeJob(whole, ["--map", "altis"]);
for (const [name, cost] of Object.entries(large)) {
  report(`308x308 screenshots: ${name}`, [cost.seconds], "s");
  // Anything quadratic would give ten.
  const slowing = cost.seconds / side ** 2 / (small[name].seconds / tenthSide ** 2);
  report("  time for each screenshot, against 98x98", [slowing], "x", { under: 2 });
  report("  peak memory", [cost.megabytes], "MB", { under: 1000 });
}
