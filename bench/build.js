// The whole build beside `vips crop` making only the crops, in alternating runs on two cores.
// Usage: bench/run build [SHOTS], where SHOTS holds 2560x1440 screenshots with a pitch near 542 px.
import { linkSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { cleared, measure, report, scratch, screenshotsIn, tilewright } from "./measure.js";

const rounds = 5;

/**
 * Runs `vips OPERATION` with each list of arguments, two at a time.
 * @param {string} operation
 * @param {string[][]} jobs
 * @returns {import("./measure.js").Cost}
 */
function vipsTwoAtATime(operation, jobs) {
  const xargs = ["xargs", "-0", "-P2", `-n${jobs[0].length}`];
  return measure(["env", "VIPS_CONCURRENCY=1", ...xargs, "vips", operation], jobs.flat().join("\0"));
}

/**
 * Our own PNGs use the cheapest filter, which would flatter us, so libvips writes them again with Paeth.
 * @returns {string}
 */
function simulatedCapture() {
  const [raw, shots] = [join(scratch, "raw"), join(scratch, "shots")];
  tilewright(
    "capture",
    "simulate",
    raw,
    "--grid",
    "12x12",
    "--size",
    "2560x1440",
    "--altitude",
    "1009",
    "--grain",
    "1.1",
  );
  mkdirSync(shots);
  vipsTwoAtATime(
    "copy",
    screenshotsIn(raw).map((file) => [file, `${join(shots, basename(file))}[filter=paeth,compression=3]`]),
  );
  cleared(raw);
  return shots;
}

/**
 * @param {string[]} files
 * @param {number} columns
 * @param {number} rows
 * @returns {string} A capture of hard links, in which the given one repeats.
 */
function repeatedCapture(files, columns, rows) {
  const placed = files.map((file) => ({
    file,
    place: basename(file).split(/[_.]/).slice(-3, -1).map(Number),
  }));
  placed.sort((a, b) => a.place[0] - b.place[0] || a.place[1] - b.place[1]);
  const high = placed.filter(({ place }) => place[0] === placed[0].place[0]).length;
  const shots = join(scratch, `repeated-${columns}`);
  mkdirSync(shots);
  for (let x = 0; x < columns; x++) {
    for (let z = 0; z < rows; z++) {
      const { file } = placed[(x * high + (z % high)) % placed.length];
      linkSync(realpathSync(file), join(shots, `map_${100 * x}_${100 * z}.png`));
    }
  }
  return shots;
}

const shots = process.argv[2] ?? simulatedCapture();
const files = screenshotsIn(shots);
const [site, crops] = [join(scratch, "site"), join(scratch, "crops")];
const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
console.log(`${files.length} screenshots of ${(bytes / files.length / 1e6).toFixed(1)} MB, ${rounds} rounds`);

const runs = Array.from({ length: rounds + 1 }, () => {
  mkdirSync(cleared(crops));
  return {
    peer: vipsTwoAtATime(
      "crop",
      files.map((file, i) => [file, join(crops, `${i}.jpg`), "1009", "449", "542", "542"]),
    ),
    given: tilewright("build", shots, cleared(site), "--jobs", "2", "--pitch", "542"),
    measured: tilewright("build", shots, cleared(site), "--jobs", "2"),
    relief: tilewright("build", shots, cleared(site), "--jobs", "2", "--relief", "auto"),
    balanced: tilewright("build", shots, cleared(site), "--jobs", "2", "--relief", "auto", "--balance"),
  };
}).slice(1); // The first round warms the cache.

/** @typedef {keyof (typeof runs)[number]} Kind */
const seconds = (/** @type {Kind} */ kind) => runs.map((run) => run[kind].seconds);
const ratios = (/** @type {Kind} */ over, /** @type {Kind} */ under) =>
  runs.map((run) => run[over].seconds / run[under].seconds);

/** @type {[Kind, string, number | undefined][]} */
const rows = [
  ["given", "build --pitch 542", 3.5],
  ["measured", "build with the pitch measured", undefined],
  ["relief", "build --relief auto", undefined],
  ["balanced", "build --relief auto --balance", undefined],
];
report("vips crop, the crops alone", seconds("peer"), "s");
for (const [kind, name, atLeast] of rows) {
  report(name, seconds(kind), "s");
  report("  times faster than vips crop", ratios("peer", kind), "x", { atLeast });
  if (kind === "relief")
    report("  times as long as the plain build", ratios(kind, "measured"), "x", { under: 4 });
  report(
    "  peak memory",
    runs.map((run) => run[kind].megabytes),
    "MB",
    { under: 250 },
  );
}

const large = tilewright(
  "build",
  repeatedCapture(files, 38, 38),
  cleared(site),
  "--jobs",
  "2",
  "--pitch",
  "542",
);
report("build --pitch 542 of 1,444 screenshots", [large.seconds], "s");
report("  peak memory", [large.megabytes], "MB", { under: 250 });

const corrected = ["--jobs", "2", "--pitch", "542", "--relief", "auto"];
const wide = tilewright("build", repeatedCapture(files, 128, 8), cleared(site), ...corrected);
report("build --relief auto of 128 columns and 8 rows", [wide.seconds], "s");
report("  peak memory", [wide.megabytes], "MB", { under: 1000 });
