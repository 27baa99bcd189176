// Heights and features of about Everon's kind and number, for a machine that lacks Everon's own.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./measure.js";

/** @typedef {{vertices: number, cell: number, scale: number, offset: number}} Grid */

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/**
 * Waves from 4 km down to 30 m long, on a dome that sinks into the sea.
 * @param {Grid} grid
 * @returns {Buffer} A 16-bit PGM.
 */
function heightsPicture({ vertices, cell, scale, offset }) {
  const waves = Array.from({ length: 16 }, (_, i) => {
    const [length, angle] = [4000 / 1.39 ** i, random() * 7];
    const phases = (/** @type {number} */ share) =>
      Float64Array.from({ length: vertices }, (_, at) => (at * cell * share * 2 * Math.PI) / length + i);
    const across = phases(Math.cos(angle));
    return {
      sin: across.map(Math.sin),
      cos: across.map(Math.cos),
      down: phases(Math.sin(angle)),
      size: length / 85,
    };
  });
  const samples = Buffer.alloc(2 * vertices ** 2);
  for (let y = 0; y < vertices; y++) {
    const row = Float64Array.from(
      { length: vertices },
      (_, x) => 130 - 900 * ((x / vertices - 0.5) ** 2 + (y / vertices - 0.5) ** 2),
    );
    for (const { sin, cos, down, size } of waves) {
      const [a, b] = [size * Math.cos(down[y]), size * Math.sin(down[y])];
      for (let x = 0; x < vertices; x++) row[x] += a * sin[x] + b * cos[x];
    }
    row.forEach((height, x) =>
      samples.writeUInt16BE(Math.max(0, Math.round((height - offset) / scale)), 2 * (y * vertices + x)),
    );
  }
  return Buffer.concat([Buffer.from(`P5\n${vertices} ${vertices}\n65535\n`), samples]);
}

/**
 * @param {number} side
 * @param {number} share
 * @returns {object[]}
 */
function features(side, share) {
  const inland = () => side * (0.25 + random() / 2);
  const road = (/** @type {string} */ kind) => {
    let [x, z, heading] = [inland(), inland(), random() * 7];
    const coordinates = Array.from({ length: 50 }, () => {
      heading += (random() - 0.5) / 2;
      return [(x += 10 * Math.cos(heading)), (z += 10 * Math.sin(heading))];
    });
    return { type: "Feature", properties: { kind }, geometry: { type: "LineString", coordinates } };
  };
  const area = (/** @type {string} */ kind, /** @type {number} */ radius, /** @type {number} */ corners) => {
    const [x, z] = [inland(), inland()];
    const ring = Array.from({ length: corners }, (_, i) => {
      const [reach, angle] = [radius * (1 + random() / 10), (2 * Math.PI * i) / corners];
      return [x + reach * Math.cos(angle), z + reach * Math.sin(angle)];
    });
    return {
      type: "Feature",
      properties: { kind },
      geometry: { type: "Polygon", coordinates: [[...ring, ring[0]]] },
    };
  };
  return [
    ...Array.from({ length: 900 * share }, (_, i) => road(["road", "dirt-road", "path"][i % 3])),
    ...Array.from({ length: 4000 * share }, () => area("building", 7, 4)),
    ...Array.from({ length: 330 * share }, () => area("forest", 130, 150)),
  ];
}

/**
 * @param {Grid} grid
 * @param {number} share Of the number of Everon's features.
 * @returns {string[]} The paths of the heights and of the features.
 */
export function generatedIsland(grid, share = 1) {
  const [plain, heights, geojson] = ["island.pgm", "island.png", "island.geojson"].map((name) =>
    join(scratch, name),
  );
  writeFileSync(plain, heightsPicture(grid));
  execFileSync("gdal_translate", ["-q", "-of", "PNG", plain, heights]);
  const all = features((grid.vertices - 1) * grid.cell, share);
  writeFileSync(geojson, JSON.stringify({ type: "FeatureCollection", features: all }));
  return [heights, geojson];
}
