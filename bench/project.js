// A project of three layers with nothing to do, beside another release's one layer of as many tiles.
// Usage: bench/run project PEER, where PEER is that release's program.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { measure, program, report, scratch, tilewright } from "./measure.js";
import { PairedRuns } from "./paired_runs.js";

const [peer] = process.argv.slice(2);
if (!peer) throw new Error("Name another release's program.");
const [side, pitch] = [90, 32];
const [shots, peersShots, peersSite, config] = ["shots", "all", "all-site", "tilewright.toml"].map((name) =>
  join(scratch, name),
);

/** @type {(folder: string, count: number) => void} */
const simulate = (folder, count) =>
  void tilewright(
    "capture",
    "simulate",
    folder,
    "--grid",
    `${count}x${count}`,
    "--size",
    "96x64",
    "--altitude",
    "760",
  );

simulate(shots, side);
measure(["vips", "gaussnoise", join(scratch, "paper.png"), String(side * pitch), String(side * pitch)]);
writeFileSync(
  config,
  `source = "shots"
pitch = ${pitch}
extent = 12800
heights = "shots/heights.asc"
[layer.paper]
source = "paper.png"
tile-size = ${pitch}
[layer.topo]
resolution = 2
`,
);
const { lod0_tiles: tiles } = JSON.parse(
  execFileSync(program, ["build", "--config", config, "--json"], { encoding: "utf8", stdio: "pipe" }),
);
simulate(peersShots, Math.floor(Math.sqrt(tiles)));
await sleep(2000); // Younger files are read on every run.

const works = {
  peer: () => measure([peer, "build", peersShots, peersSite, "--pitch", String(pitch), "--quiet"]),
  project: () => tilewright("build", "--config", config),
};
const paired = new PairedRuns(7, works);
report(`The peer's one layer of ${tiles} tiles, with nothing to do`, paired.costs("peer"), "s");
report("A project's three layers of as many, with nothing to do", paired.costs("project"), "s");
report("  times as long", paired.ratios("project", "peer"), "x", { under: 1 });
