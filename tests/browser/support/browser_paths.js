// Finds the system's browsers, for the tests and the benchmarks.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * @param {string} variable
 * @param {string[]} names
 * @returns {string} The program that `variable` names, or else the first of `names` on PATH.
 */
function browserPath(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path =
    process.env[variable] ??
    folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH; run scripts/setup --test, or set ${variable}`);
  return path;
}

export const chromiumPath = () => browserPath("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
export const firefoxPath = () => browserPath("FIREFOX", ["firefox-esr", "firefox"]);
