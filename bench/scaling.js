// Each kind of source, and the topographic map, at one size and at ten times its area.
import { linkSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { generatedIsland } from "./generated_island.js";
import { cleared, measure, report, scratch, screenshotsIn, tilewright } from "./measure.js";

/** @import { Cost } from "./measure.js" */

/** Pictures along each side. The squares of these are 1 to 10. */
const sides = [19, 60];
const [pixels, overlap, repeats] = [256, 32, 4];
const site = join(scratch, "site");
const ground = join(scratch, "ground.png");

/** @type {(source: string, ...options: string[]) => Cost} */
const build = (source, ...options) => tilewright("build", source, cleared(site), "--jobs", "2", ...options);

/** @type {(file: string, width: number) => void} Fills a square with the ground, repeated. */
const spread = (file, width) =>
  void measure(["vips", "embed", ground, file, "0", "0", String(width), String(width), "--extend", "repeat"]);

/**
 * @param {string} name
 * @param {number} side
 * @param {number} margin By how many pixels neighbours overlap.
 * @param {(column: number, row: number) => string} pathOf
 * @returns {string} A folder of hard links to a few pictures, which fit together.
 */
function grid(name, side, margin, pathOf) {
  const [folder, wide] = [join(scratch, `${name}-${side}`), join(scratch, "wide.v")];
  const piece = (/** @type {number} */ i) => `${folder}-${i}.png`;
  spread(wide, (repeats + 1) * pixels);
  for (let i = 0; i < repeats ** 2; i++) {
    const window = [
      (i % repeats) * pixels,
      Math.floor(i / repeats) * pixels,
      pixels + margin,
      pixels + margin,
    ];
    measure(["vips", "crop", wide, piece(i), ...window.map(String)]);
  }
  for (let i = 0; i < side ** 2; i++) {
    const [column, row] = [i % side, Math.floor(i / side)];
    const path = join(folder, pathOf(column, row));
    mkdirSync(dirname(path), { recursive: true });
    linkSync(piece((column % repeats) + repeats * (row % repeats)), path);
  }
  return folder;
}

/**
 * @param {number} side
 * @returns {Record<string, Cost>}
 */
function costsAt(side) {
  const extent = ["--extent", String(side * pixels)];
  const padded = (/** @type {number} */ number) => String(number).padStart(3, "0");
  const screens = grid("screens", side, overlap, (column, row) => `screen_r${row}_c${column}.png`);
  const satellite = grid(
    "satellite",
    side,
    overlap,
    (column, row) => `S_${padded(column)}_${padded(row)}_lco.png`,
  );
  const tree = grid("tree", side, 0, (column, row) => `6/${column}/${row}.png`);
  const [picture, archive] = [`picture-${side}.tif`, `archive-${side}.pmtiles`].map((name) =>
    join(scratch, name),
  );
  spread(picture, side * pixels);
  /** @type {Record<string, Cost>} */
  const costs = {
    "Pictures by column and row": build(screens, ...extent),
    "The same with --balance": build(screens, ...extent, "--balance"),
    "Satellite tiles": build(satellite, ...extent),
    "A tile tree": build(tree, "--extent", String(64 * pixels)),
    "One large picture": build(picture, ...extent, "--tile-size", String(pixels)),
  };
  tilewright("export", "pmtiles", site, "-o", archive);
  costs["An archive"] = build(archive);

  const terrain = { vertices: 100 * side + 1, cell: 2, scale: 0.03125, offset: -200 };
  const [heights, features] = generatedIsland(terrain, (side / 64) ** 2);
  const units = [
    "--height-scale",
    String(terrain.scale),
    `--height-offset=${terrain.offset}`,
    "--extent",
    String(200 * side),
  ];
  costs["The topographic map"] = tilewright(
    "topo",
    cleared(site),
    "--heights",
    heights,
    ...units,
    "--features",
    features,
    "--resolution",
    "1",
    "--jobs",
    "2",
  );
  return costs;
}

const few = join(scratch, "few");
tilewright(
  "capture",
  "simulate",
  few,
  "--grid",
  "2x2",
  "--size",
  "1024x1024",
  "--altitude",
  "1500",
  "--grain",
  "1",
);
measure(["vips", "copy", screenshotsIn(few)[0], ground]);
const [small, large] = sides.map(costsAt);
const area = (sides[1] / sides[0]) ** 2;
for (const [name, cost] of Object.entries(large)) {
  report(`${name}, at the larger size`, [cost.seconds], "s");
  // Anything quadratic would give ten.
  report("  time for each area, against the smaller", [cost.seconds / small[name].seconds / area], "x", {
    under: 2,
  });
  report("  peak memory", [cost.megabytes], "MB");
  report(
    "  memory for each area, against the smaller",
    [cost.megabytes / small[name].megabytes / area],
    "x",
    { under: 1 },
  );
}
