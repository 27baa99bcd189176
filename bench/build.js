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
 * @param {number} side
 * @returns {string} A capture of side x side hard links to the files.
 */
function repeatedCapture(files, side) {
  const shots = join(scratch, "repeated");
  mkdirSync(shots);
  for (let i = 0; i < side * side; i++) {
    linkSync(
      realpathSync(files[i % files.length]),
      join(shots, `map_${100 * (i % side)}_${100 * Math.floor(i / side)}.png`),
    );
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
  };
}).slice(1); // The first round warms the cache.

report(
  "vips crop, the crops alone",
  runs.map((run) => run.peer.seconds),
  "s",
);
report(
  "build --pitch 542",
  runs.map((run) => run.given.seconds),
  "s",
);
report(
  "  times faster than vips crop",
  runs.map((run) => run.peer.seconds / run.given.seconds),
  "x",
  { atLeast: 3.5 },
);
report(
  "  peak memory",
  runs.map((run) => run.given.megabytes),
  "MB",
  { under: 250 },
);
report(
  "build with the pitch measured",
  runs.map((run) => run.measured.seconds),
  "s",
);
report(
  "  times faster than vips crop",
  runs.map((run) => run.peer.seconds / run.measured.seconds),
  "x",
);
report(
  "  peak memory",
  runs.map((run) => run.measured.megabytes),
  "MB",
  { under: 250 },
);

const large = tilewright("build", repeatedCapture(files, 38), cleared(site), "--jobs", "2", "--pitch", "542");
report("build --pitch 542 of 1,444 screenshots", [large.seconds], "s");
report("  peak memory", [large.megabytes], "MB", { under: 250 });
