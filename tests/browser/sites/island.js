// A map of 8000 m with names that are easy to mistype, caches that lie close together, and zones.
import { execFileSync } from "node:child_process";
import { scratch, tilewright, writeFiles, writePicture } from "../support/scratch.js";

export const side = 8000;

const place = (kind, name, x, z) => ({ kind, name, x, z });
const cache = (name, x, z, more) => ({ kind: "supply-cache", name, x, z, ...more });
const points = [
  // Hills come first, so that no test passes by the order of the file.
  place("hill", "Belvignac Hill", 1500, 6500),
  place("hill", "St Aubin Hill", 6500, 6500),
  place("hill", "DeuxPonts Ridge", 6500, 1500),
  place("town", "Belvignac", 1000, 6000),
  place("town", "Saint Aubin", 6000, 6000),
  place("town", "Deux Ponts", 6000, 1000),
  place("village", "Chantoin", 2000, 2000),
  place("village", "Łąkowo", 2000, 3000),
  place("village", "Søndervik", 2000, 4000),
  place("village", "Großheide", 2000, 5000),
  cache("Cellar", 4030, 4040, {
    id: "cache-17",
    entityID: 4711,
    osm_id: 9,
    prefab: "{0123456789ABCDEF}Prefabs/Crate.et",
    valid: true,
    guard: "Two men",
  }),
  cache("Shed", 4240, 3680),
  cache("Loft", 4244, 3680),
  cache("Well", 4240, 3675),
  cache("Cape", 7990, 7990),
];

/** An L of 600 m by 600 m, less 400 m by 400 m. The middle of the square around it is outside it. */
const quarry = [
  [5000, 3000],
  [5600, 3000],
  [5600, 3200],
  [5200, 3200],
  [5200, 3600],
  [5000, 3600],
];

export function buildIsland(...options) {
  const colourAt = (x, z) => (Math.hypot(x - 125, z - 125) < 120 ? [60, 110, 50] : [20, 50, 80]);
  writePicture("sketch.png", 250, colourAt);
  execFileSync("vips", ["zoom", "sketch.png", "island.png", "8", "8"], { cwd: scratch });
  const row = Array.from({ length: 41 }, (_, i) => 10 + 5 * i).join(" ");
  writeFiles({
    "island.json": points,
    "quarry.json": { name: "Old quarry", vertices: quarry },
    "island.asc": `ncols 41\nnrows 41\nxllcenter 0\nyllcenter 0\ncellsize 200\n${`${row}\n`.repeat(41)}`,
  });
  // At zoom 5 a metre is a pixel.
  const tiles = ["--extent", String(side), "--tile-size", "250"];
  const page = ["--points", "island.json", "--zones", "quarry.json", "--heights", "island.asc"];
  tilewright(
    "build",
    "island.png",
    "island",
    ...tiles,
    ...page,
    "--attribution",
    "Imagery © The Makers of Games",
    ...options,
  );
}
