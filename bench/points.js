// Reading and checking a million points, and a tenth of that, in three forms; and 200,000 against a jagged zone.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { median, program, report, scratch, tilewright } from "./measure.js";

/** @typedef {{x: string, y: string, z: string, name: string}} Row */

/** @type {Record<string, (rows: Row[]) => string>} */
const forms = {
  "engine.json": (rows) => `[\r\n${rows.map(({ x, y, z }) => `  [${x}, ${y}, ${z}],\r\n`).join("")}]\r\n`,
  "table.csv": (rows) =>
    `name,x,z,height\n${rows.map(({ x, y, z, name }) => `${name},${x},${z},${y}\n`).join("")}`,
  "points.geojson": (rows) => {
    const features = rows.map(({ x, y, z, name }) => ({
      type: "Feature",
      geometry: { type: "Point", coordinates: [Number(x), Number(z)] },
      properties: { name, height: Number(y) },
    }));
    return JSON.stringify({ type: "FeatureCollection", features });
  },
};

/**
 * @param {number} count
 * @returns {Row[]}
 */
function scatteredRows(count) {
  const scattered = (/** @type {number} */ turns, /** @type {number} */ range) =>
    (1 + (turns % 1) * range).toFixed(2);
  return Array.from({ length: count }, (_, i) => ({
    x: scattered(i * 0.754877666, 12798),
    y: scattered(i * 0.618033989, 300),
    z: scattered(i * 0.569840291, 12798),
    name: `Cache ${i}`,
  }));
}

/**
 * @param {string} form
 * @param {number} count
 * @returns {number[]}
 */
function secondsToCheck(form, count) {
  const file = join(scratch, form);
  writeFileSync(file, forms[form](scatteredRows(count)));
  return Array.from({ length: 5 }, () => tilewright("check", "points", file, "--map", "everon").seconds);
}

/**
 * Processor time. About half the points are outside, and each of those needs its distance.
 * @param {number} count Of the points, and of the zone's vertices.
 * @returns {number[]}
 */
function secondsAgainstJaggedZone(count) {
  const ring = Array.from({ length: count }, (_, i) => {
    const [angle, radius] = [(2 * Math.PI * i) / count, 5000 + 500 * Math.sin(i * 0.7)];
    return [6400 + radius * Math.cos(angle), 6400 + radius * Math.sin(angle)];
  });
  const [points, zone] = [join(scratch, "points.csv"), join(scratch, "zone.geojson")];
  writeFileSync(points, forms["table.csv"](scatteredRows(count)));
  writeFileSync(zone, JSON.stringify({ type: "Polygon", coordinates: [[...ring, ring[0]]] }));
  return Array.from({ length: 5 }, () => {
    const command = ["-q", "-f", "%U %S", program, "check", "points", points, "--zones", zone];
    const { status, stderr } = spawnSync("time", command, { stdio: ["ignore", "ignore", "pipe"] });
    if (status !== 3) throw new Error(`check points gave ${status}: ${stderr}`);
    const [user, system] = String(stderr).split(" ").map(Number);
    return user + system;
  });
}

report("check points, 200,000 against a zone of 200,000 vertices", secondsAgainstJaggedZone(200_000), "s", {
  under: 3,
});
for (const form of Object.keys(forms)) {
  const [tenth, million] = [secondsToCheck(form, 100_000), secondsToCheck(form, 1_000_000)];
  report(`check points, a million in ${form}`, million, "s", { under: 3 });
  report("  times as long as a tenth of that", [median(million) / median(tenth)], "x", { under: 12 });
}
