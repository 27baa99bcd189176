// Bundles the viewer into one classic script and one style sheet, since file:// pages cannot load modules.
// Usage: node bundle_viewer.js FOLDER_WITH_NODE_MODULES OUTPUT_FOLDER
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [packages, output] = process.argv.slice(2);
const modules = resolve(packages, "node_modules");
const bundled = ["leaflet", "supercluster", "kdbush", "rbush", "quickselect", "pmtiles", "fflate"];

/** @type {typeof import("esbuild")} */
const esbuild = createRequire(modules)("esbuild");

esbuild.buildSync({
  entryPoints: { viewer: fileURLToPath(new URL("web/main.js", import.meta.url)) },
  outdir: output,
  nodePaths: [modules],
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2020",
  loader: { ".png": "dataurl" },
  logLevel: "warning",
});

/**
 * @param {string} name
 * @returns {string}
 */
function licenceOf(name) {
  // Its package names its licence but leaves out the text.
  if (name === "pmtiles") return readFileSync(new URL("web/pmtiles_licence.txt", import.meta.url), "utf8");
  return readFileSync(join(modules, name, "LICENSE"), "utf8");
}

const licences = bundled.map((name) => `${name}\n\n${licenceOf(name)}`);
writeFileSync(join(output, "licences.txt"), licences.join("\n\n"));
