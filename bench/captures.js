// The captures that the benchmarks work on.
import { linkSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { cleared, measure, scratch, screenshotsIn, tilewright } from "./measure.js";

/**
 * Runs `vips OPERATION` with each list of arguments, two at a time.
 * @param {string} operation
 * @param {string[][]} jobs
 * @returns {import("./measure.js").Cost}
 */
export function vipsTwoAtATime(operation, jobs) {
  const xargs = ["xargs", "-0", "-P2", `-n${jobs[0].length}`];
  return measure(["env", "VIPS_CONCURRENCY=1", ...xargs, "vips", operation], jobs.flat().join("\0"));
}

/**
 * Our own PNGs use the cheapest filter, which would flatter us, so libvips writes them again with Paeth.
 * @param {number} [step] The capture covers 1,200 m along each side.
 * @returns {string}
 */
export function simulatedCapture(step = 100) {
  const [raw, shots] = [join(scratch, "raw"), join(scratch, `shots-${step}`)];
  tilewright(
    "capture",
    "simulate",
    raw,
    ...`--grid ${1200 / step}x${1200 / step} --step ${step} --size 2560x1440 --altitude 1009 --grain 1.1`.split(
      " ",
    ),
  );
  mkdirSync(shots);
  vipsTwoAtATime(
    "copy",
    screenshotsIn(raw).map((file) => [file, `${join(shots, basename(file))}[filter=paeth,compression=3]`]),
  );
  cleared(raw);
  return shots;
}

/** @returns {{shots: string, files: string[]}} The folder on the command line, or else a simulated capture. */
export function fullSizeCapture() {
  const shots = process.argv[2] ?? simulatedCapture();
  const files = screenshotsIn(shots);
  const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
  console.log(`${files.length} screenshots of ${(bytes / files.length / 1e6).toFixed(1)} MB`);
  return { shots, files };
}

/**
 * @param {string[]} files A whole rectangle of screenshots.
 * @param {number} side
 * @param {{step?: number, rows?: number}} [shape] The capture is square unless it has fewer `rows`.
 * @returns {string} A capture of hard links, in which the given one repeats.
 */
export function repeatedCapture(files, side, { step = 100, rows = side } = {}) {
  const placed = files.map((file) => ({
    file,
    place: basename(file).split(/[_.]/).slice(-3, -1).map(Number),
  }));
  placed.sort((a, b) => a.place[0] - b.place[0] || a.place[1] - b.place[1]);
  const high = placed.filter(({ place }) => place[0] === placed[0].place[0]).length;
  const shots = join(scratch, `repeated-${side}x${rows}-${step}`);
  for (let x = 0; x < side; x++) {
    const column = join(shots, String(step * (x + 0.5)));
    mkdirSync(column, { recursive: true });
    for (let z = 0; z < rows; z++) {
      const { file } = placed[(x * high + (z % high)) % placed.length];
      linkSync(realpathSync(file), join(column, `map_${step * (x + 0.5)}_${step * (z + 0.5)}.png`));
    }
  }
  return shots;
}
