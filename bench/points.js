// Reading and checking a million points, and a tenth of that, in three forms.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { median, report, scratch, tilewright } from "./measure.js";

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
 * @param {string} form
 * @param {number} count
 * @returns {number[]}
 */
function secondsToCheck(form, count) {
  const scattered = (/** @type {number} */ turns, /** @type {number} */ range) =>
    (1 + (turns % 1) * range).toFixed(2);
  const rows = Array.from({ length: count }, (_, i) => ({
    x: scattered(i * 0.754877666, 12798),
    y: scattered(i * 0.618033989, 300),
    z: scattered(i * 0.569840291, 12798),
    name: `Cache ${i}`,
  }));
  const file = join(scratch, form);
  writeFileSync(file, forms[form](rows));
  return Array.from({ length: 5 }, () => tilewright("check", "points", file, "--map", "everon").seconds);
}

for (const form of Object.keys(forms)) {
  const [tenth, million] = [secondsToCheck(form, 100_000), secondsToCheck(form, 1_000_000)];
  report(`check points, a million in ${form}`, million, "s", { under: 3 });
  report("  times as long as a tenth of that", [median(million) / median(tenth)], "x", { under: 12 });
}
