// Corrected builds of a tenth of Everon's land, from a dense and a sparse capture, beside another release's dense build.
// Usage: bench/run sparse PEER [DENSE SPARSE], where PEER is that release's program, and the folders hold
// captures with steps of 100 m and 200 m.
import { join } from "node:path";
import { repeatedCapture, simulatedCapture } from "./captures.js";
import { cleared, measure, program, report, scratch, screenshotsIn } from "./measure.js";
import { PairedRuns } from "./paired_runs.js";

const [peer, denseShots = simulatedCapture(100), sparseShots = simulatedCapture(200)] = process.argv.slice(2);
const [denseFiles, sparseFiles] = [screenshotsIn(denseShots), screenshotsIn(sparseShots)];

/**
 * @param {string} builder
 * @param {string} shots
 * @param {string[]} options
 * @returns {import("./measure.js").Cost}
 */
function build(builder, shots, ...options) {
  const corrections = "--relief auto --balance --jobs 2 --quiet".split(" ");
  return measure([builder, "build", shots, cleared(join(scratch, "site")), ...corrections, ...options]);
}

// The land takes 6,696 dense screenshots, or 1,995 sparse ones.
const dense = repeatedCapture(denseFiles, 26, { rows: 25 });
const sparse = repeatedCapture(sparseFiles, 14, { step: 200 });
const paired = new PairedRuns(3, {
  peer: () => build(peer, dense),
  dense: () => build(program, dense),
  sparse: () => build(program, sparse, "--tile-step", "100"),
});
report("The peer's build of 650 dense screenshots", paired.costs("peer"), "s");
report("build of the same", paired.costs("dense"), "s");
report("  times as long", paired.ratios("dense", "peer"), "x", { under: 1.25 });
report("build of 196 sparse screenshots", paired.costs("sparse"), "s");
report("  times faster", paired.ratios("peer", "sparse"), "x", { atLeast: 2.5 });

const wide = {
  dense: build(program, repeatedCapture(denseFiles, 128, { rows: 4 })),
  sparse: build(program, repeatedCapture(sparseFiles, 64, { step: 200, rows: 4 }), "--tile-step", "100"),
};
for (const [name, cost] of Object.entries(wide))
  report(`Peak memory at Everon's width, ${name}`, [cost.megabytes], "MB", { under: 1000 });
