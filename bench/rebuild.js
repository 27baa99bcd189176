// Rebuilds of 16,384 small screenshots, and a build from a tile tree of as many. No peer does the same work.
import { copyFileSync, linkSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cleared, report, scratch, tilewright } from "./measure.js";

const side = 128;
const [shots, site] = [join(scratch, "shots"), join(scratch, "site")];
const build = () => tilewright("build", shots, site, "--pitch", "32", "--jobs", "2");

/**
 * @param {(round: number) => import("./measure.js").Cost} run
 * @returns {number[]}
 */
function secondsOfRounds(run) {
  return Array.from({ length: 7 }, (_, round) => run(round).seconds);
}

/** @returns {string} A tree of 542 px JPEG tiles, as hard links to a few dozen. */
function largeTileTree() {
  const [few, tree] = [join(scratch, "few"), join(scratch, "tree")];
  tilewright("capture", "simulate", few, "--grid", "6x6", "--size", "640x640", "--altitude", "448.5");
  tilewright("build", few, cleared(site), "--pitch", "542", "--layout", "enfusion");
  for (let i = 0; i < side * side; i++) {
    const [x, z] = [i % side, Math.floor(i / side)];
    mkdirSync(join(tree, `0/${x}/${z}`), { recursive: true });
    linkSync(join(site, `LODS/0/${x % 6}/${z % 6}/tile.jpg`), join(tree, `0/${x}/${z}/tile.jpg`));
  }
  return tree;
}

tilewright("capture", "simulate", shots, "--grid", `${side}x${side}`, "--size", "96x64", "--altitude", "760");
await sleep(2000); // Younger files are read on every run.
report("16,384 screenshots: first build", [build().seconds], "s");
report("  nothing to do", secondsOfRounds(build), "s", { under: 1 });

const inland = (/** @type {number} */ z) => join(shots, "6450", `island_6450_${z}.png`);
const reshootAndBuild = (/** @type {number} */ round) => {
  copyFileSync(inland(6850 + 100 * round), inland(6450)); // A neighbour's view would be refused as a repeat.
  return build();
};
report("  one changed screenshot", secondsOfRounds(reshootAndBuild), "s", { under: 2 });

const fromTree = tilewright("build", largeTileTree(), join(scratch, "from-tree"), "--jobs", "2");
report("A tree of 16,384 tiles of 542 px: first build", [fromTree.seconds], "s");
report("  peak memory", [fromTree.megabytes], "MB", { under: 300 });
