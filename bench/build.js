// Each kind of work beside its peer, in alternating runs on two cores.
// Usage: bench/run build [SHOTS], where SHOTS holds 2560x1440 screenshots with a pitch of 542 px.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fullSizeCapture, vipsTwoAtATime } from "./captures.js";
import { cleared, measure, program, report, scratch, tilewright } from "./measure.js";
import { PairedRuns } from "./paired_runs.js";

/** @import { Cost } from "./measure.js" */

const site = join(scratch, "site");

/**
 * @param {string} source
 * @param {string[]} options
 * @returns {Cost}
 */
function build(source, ...options) {
  return tilewright("build", source, cleared(site), "--jobs", "2", ...options);
}

/**
 * With another pitch, the builds that measure it would make other tiles than the one that is given it.
 * @param {string} shots
 * @param {number} side
 * @returns {void}
 */
function requirePitch(shots, side) {
  const { pitch } = JSON.parse(
    execFileSync(program, ["build", shots, site, "--dry-run", "--json", "--quiet"], { encoding: "utf8" }),
  );
  if (Math.round(pitch) !== side) throw new Error(`${shots} has a pitch of ${pitch} px. It must be ${side}.`);
}

/**
 * @param {string} shots
 * @param {string[]} files
 * @returns {void}
 */
function compareScreenshots(shots, files) {
  const crops = join(scratch, "crops");
  const [left, top, side] = [1009, 449, 542];
  requirePitch(shots, side);
  const window = [left, top, side, side].map(String);
  const paired = new PairedRuns(7, {
    peer: () => {
      mkdirSync(cleared(crops));
      return vipsTwoAtATime(
        "crop",
        files.map((file, i) => [file, join(crops, `${i}.jpg`), ...window]),
      );
    },
    floor: () => measure([join(dirname(program), "inflate_only"), String(top + side), ...files]),
    given: () => build(shots, "--pitch", String(side)),
    measured: () => build(shots),
    even: () => build(shots, "--balance"),
    relief: () => build(shots, "--relief", "auto"),
    balanced: () => build(shots, "--relief", "auto", "--balance"),
  });

  report("vips crop, the crops alone", paired.costs("peer"), "s");
  report("Only inflating the rows needed", paired.costs("floor"), "s");
  /** @type {[string, string, number | undefined][]} */
  const rows = [
    ["given", "build --pitch 542", 5],
    ["measured", "build with the pitch measured", undefined],
    ["even", "build --balance", undefined],
    ["relief", "build --relief auto", 1.5],
    ["balanced", "build --relief auto --balance", undefined],
  ];
  for (const [name, title, atLeast] of rows) {
    report(title, paired.costs(name), "s");
    report("  times faster than vips crop", paired.ratios("peer", name), "x", { atLeast });
    if (name === "given")
      report("  times as long as only inflating", paired.ratios(name, "floor"), "x", { under: 2 });
    if (name === "measured")
      report("  times as long as with --pitch", paired.ratios(name, "given"), "x", { under: 1.1 });
    if (name === "even")
      report("  times as long as the plain build", paired.ratios(name, "measured"), "x", { under: 1.6 });
    if (name === "relief")
      report("  times as long as the plain build", paired.ratios(name, "measured"), "x", { under: 4 });
    report("  peak memory", paired.costs(name, "megabytes"), "MB", {
      under: /--relief|--balance/.test(title) ? 1000 : 250,
    });
  }
}

/**
 * @param {string} shots
 * @returns {string} An uncompressed, striped TIFF in which the capture's map repeats.
 */
function largePicture(shots) {
  const [map, picture] = [join(scratch, "map.png"), join(scratch, "large.tif")];
  build(shots, "--pitch", "542", "--format", "png");
  tilewright("export", "mosaic", site, "-o", map);
  measure(["vips", "embed", map, picture, "0", "0", "16384", "16384", "--extend", "repeat"]);
  return picture;
}

/**
 * @param {string} picture
 * @returns {void}
 */
function compareLargePicture(picture) {
  const options =
    "--layout google --tile-size 512 --suffix .jpg[Q=75,optimize_coding,strip] --vips-concurrency 2";
  const paired = new PairedRuns(7, {
    peer: () => measure(["vips", "dzsave", picture, cleared(site), ...options.split(" ")]),
    ours: () => build(picture, "--extent", "16384", "--one-shot", "--quality", "75"),
  });
  report("vips dzsave of a 16384 px TIFF", paired.costs("peer"), "s");
  report("  peak memory", paired.costs("peer", "megabytes"), "MB");
  report("build --one-shot of it", paired.costs("ours"), "s");
  report("  times faster than vips dzsave", paired.ratios("peer", "ours"), "x", { atLeast: 2.5 });
  report("  peak memory", paired.costs("ours", "megabytes"), "MB");
  report("  times the memory of vips dzsave", paired.ratios("ours", "peer", "megabytes"), "x", { under: 1 });
}

/** @returns {void} */
function compareStartUp() {
  const caches = join(scratch, "caches.json");
  writeFileSync(
    caches,
    JSON.stringify(Array.from({ length: 200 }, (_, i) => [(i * 997) % 12800, (i * 643) % 12800])),
  );
  const commands = {
    "--version": ["--version"],
    maps: ["maps"],
    "query nearest": ["query", "nearest", caches, "--from", "4500,10800"],
  };
  const paired = new PairedRuns(41, {
    peer: () => measure(["vips", "--version"]),
    ...Object.fromEntries(
      Object.entries(commands).map(([name, args]) => [name, () => measure([program, ...args])]),
    ),
  });
  report(
    "vips --version",
    paired.costs("peer").map((seconds) => seconds * 1000),
    "ms",
  );
  for (const name of Object.keys(commands))
    report(`  ${name}, times as long`, paired.ratios(name, "peer"), "x", { under: 2 });
}

const { shots, files } = fullSizeCapture();
compareScreenshots(shots, files);
compareLargePicture(largePicture(shots));
compareStartUp();
