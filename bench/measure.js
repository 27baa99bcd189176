// What the benchmarks share: running commands under GNU time, and printing rows.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @typedef {{seconds: number, megabytes: number}} Cost */

export const program = process.env.TILEWRIGHT ?? "tilewright";
export const scratch = mkdtempSync(join(tmpdir(), "tilewright-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/**
 * @param {string[]} command
 * @param {string} [input]
 * @returns {Cost}
 */
export function measure(command, input) {
  const log = join(scratch, "memory");
  const start = performance.now();
  const result = spawnSync("time", ["-f", "%M", "-o", log, ...command], { input, encoding: "utf8" });
  const seconds = (performance.now() - start) / 1000;
  if (result.status !== 0) throw new Error(`${command.join(" ")} failed: ${result.stderr ?? result.error}`);
  return { seconds, megabytes: (Number(readFileSync(log, "utf8")) * 1024) / 1e6 };
}

/**
 * @param {string[]} args
 * @returns {Cost}
 */
export function tilewright(...args) {
  return measure([program, ...args, "--quiet"]);
}

/**
 * Removes a site and its work folder, and lets the disk catch up.
 * @param {string} site
 * @returns {string}
 */
export function cleared(site) {
  for (const folder of [site, `${site}.work`]) rmSync(folder, { recursive: true, force: true });
  execFileSync("sync");
  return site;
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
export function screenshotsIn(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => name.endsWith(".png"))
    .sort()
    .map((name) => join(folder, name));
}

/**
 * @param {string} folder
 * @returns {number}
 */
export function megabytesIn(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = names.map((name) => statSync(join(folder, name))).filter((status) => status.isFile());
  return files.reduce((sum, file) => sum + file.size, 0) / 1e6;
}

/**
 * @param {number[]} values
 * @returns {number}
 */
export function median(values) {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];
}

/**
 * Prints the median and the range, and fails the run if the median misses its target.
 * @param {string} what
 * @param {number[]} values
 * @param {string} unit
 * @param {{atLeast?: number, under?: number}} [target]
 * @returns {void}
 */
export function report(what, values, unit, { atLeast, under } = {}) {
  const middle = median(values);
  const digits = middle < 20 ? 2 : 0;
  const range =
    values.length > 1
      ? ` (${Math.min(...values).toFixed(digits)} to ${Math.max(...values).toFixed(digits)})`
      : "";
  const met = middle >= (atLeast ?? -Infinity) && middle < (under ?? Infinity);
  const goal = atLeast ? `at least ${atLeast}` : under ? `under ${under}` : "";
  console.log(
    `${what.padEnd(58)} ${`${middle.toFixed(digits)} ${unit}${range}`.padEnd(28)} ${goal && `${goal}: ${met ? "met" : "MISSED"}`}`.trimEnd(),
  );
  if (!met) process.exitCode = 1;
}
