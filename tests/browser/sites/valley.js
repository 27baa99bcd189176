// A map of 1000 m with something of every sort on it.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { scratch, tilewright, writeFiles, writePicture } from "../support/scratch.js";

export const markup = `<img src=x onerror="document.title='run'"></script>`;
export const title = `</title>${markup} & {{attribution}} é`;
export const attribution = `© ${markup}`;
export const ground = [0, 100, 0];

/** A plane, so that the height between samples is known too. */
export const altitudeAt = (x, z) => 20 + x / 10 - z / 50;

const cache = (name, x, z, more) => ({ kind: "supply-cache", name, x, z, ...more });
const points = [
  cache("Barn", 530, 540, { amount: 1750, height: 2.5 }),
  cache("Mill", 440, 420, { suppliesAvailable: -1 }),
  cache("", 500, 640),
  cache("Pier 1", 200, 800),
  cache("Pier 2", 206, 800),
  cache("Pier 3", 200, 808),
  { mapLocationType: "VEHICLE_REFUEL", name: "Pump", x: 850, z: 600 },
  { mapLocationType: "RADIO_RELAY", name: "Mast", x: 850, z: 600 },
  { kind: markup, name: markup, x: 1030, z: 400, [markup]: markup },
  { kind: "city", name: "Saint-Étienne", x: 300, z: 330 },
  ...Array.from({ length: 12 }, (_, i) => ({
    kind: "village",
    name: `Hamlet ${i + 1}`,
    x: 270 + 20 * (i % 4),
    z: 300 + 20 * Math.floor(i / 4),
  })),
  { kind: "village", name: `${markup} Cross`, x: 700, z: 850 },
];

const yard = [
  [600, 100],
  [800, 100],
  [800, 300],
  [600, 300],
];

function heightsGrid() {
  const row = (z) => Array.from({ length: 101 }, (_, i) => altitudeAt(10 * i, z).toFixed(1)).join(" ");
  const rows = Array.from({ length: 101 }, (_, i) => row(1000 - 10 * i));
  return `ncols 101\nnrows 101\nxllcenter 0\nyllcenter 0\ncellsize 10\n${rows.join("\n")}\n`;
}

/** Makes `site-archive` from a site of loose tiles. */
export function archiveTwin(site, ...options) {
  cpSync(join(scratch, site), join(scratch, `${site}-archive`), { recursive: true });
  tilewright("export", "site", `${site}-archive`, "--archive", ...options);
}

export function buildValley() {
  writePicture("valley.png", 1000, () => ground);
  writeFiles({
    "points.json": points,
    "zone.json": { name: `Yard ${markup}`, vertices: yard },
    "track.csv": "t,x,z\n0,420,250\n5,560,250\n",
    "heights.asc": heightsGrid(),
  });
  tilewright("check", "track", "track.csv", "--extent", "1000", "-o", "track.geojson");
  const page = ["--points", "points.json", "--zones", "zone.json", "--overlay", "track.geojson"];
  page.push("--heights", "heights.asc", "--title", title, "--attribution", attribution);
  const tiles = ["--extent", "1000", "--tile-size", "250", "--format", "png", "--background", "#c8c8c8"];
  tilewright("build", "valley.png", "valley", ...tiles, ...page);
  archiveTwin("valley", ...page);
}
