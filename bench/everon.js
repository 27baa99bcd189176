// Everon's 128x128 screenshots at full size, and a tenth of them. They are hard links, so the cache is warm.
// Usage: bench/run everon [SHOTS], as for build. It takes about twenty minutes and 12 GB of disk.
import { join } from "node:path";
import { fullSizeCapture, repeatedCapture } from "./captures.js";
import { cleared, megabytesIn, report, scratch, tilewright } from "./measure.js";

const [tenthSide, side] = [40, 128];
const site = join(scratch, "site");
const { files } = fullSizeCapture();
const [tenth, whole] = [repeatedCapture(files, tenthSide), repeatedCapture(files, side)];

for (const options of [[], ["--relief", "auto", "--balance"]]) {
  const [small, large] = [tenth, whole].map((shots) =>
    tilewright("build", shots, cleared(site), "--jobs", "2", ...options),
  );
  report(["128x128 screenshots: build", ...options].join(" "), [large.seconds], "s");
  report("  40x40 of them", [small.seconds], "s");
  const slowing = large.seconds / side ** 2 / (small.seconds / tenthSide ** 2);
  report("  time for each screenshot, against 40x40", [slowing], "x", { under: 1.25 });
  report("  peak memory", [large.megabytes], "MB", { under: options.length > 0 ? 1000 : 250 });
  report("  the work folder", [megabytesIn(`${site}.work`)], "MB");
  report("  the site", [megabytesIn(site)], "MB");
}
