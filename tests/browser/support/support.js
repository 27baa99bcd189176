import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const scratch = mkdtempSync(join(tmpdir(), "tilewright test #"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function tilewright(...args) {
  return execFileSync(process.env.TILEWRIGHT, [...args, "--quiet"], {
    cwd: scratch,
    stdio: "pipe",
    encoding: "utf8",
  });
}

/** The program that `variable` names, or else the first of `names` on PATH. */
export function browserPath(variable, names) {
  const folders = process.env.PATH.split(delimiter);
  const path =
    process.env[variable] ??
    folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH; run scripts/setup --test, or set ${variable}`);
  return path;
}

export function launchChromium() {
  return chromium.launch({
    executablePath: browserPath("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: ["--disable-gpu"], // Emulating one takes most of the tests' time.
  });
}

/** Writes screenshots of flat ground, whose colour at each world position `colourAt` gives. */
export function writeCapture(folder, { xs, zs, pitch, width, height }, colourAt) {
  mkdirSync(join(scratch, folder));
  for (const x of xs) {
    for (const z of zs) {
      const png = new PNG({ width, height });
      for (let i = 0; i < width * height; i++) {
        const east = (((i % width) + 0.5 - width / 2) * 100) / pitch;
        const north = ((height / 2 - Math.floor(i / width) - 0.5) * 100) / pitch;
        png.data.set([...colourAt(x + east, z + north), 255], 4 * i);
      }
      writeFileSync(join(scratch, folder, `eden_${x}_${z}.png`), PNG.sync.write(png));
    }
  }
}

/** Writes a square picture of ground, a pixel to the metre. */
export function writePicture(name, side, colourAt) {
  const png = new PNG({ width: side, height: side });
  for (let i = 0; i < side * side; i++)
    png.data.set([...colourAt((i % side) + 0.5, side - Math.floor(i / side) - 0.5), 255], 4 * i);
  writeFileSync(join(scratch, name), PNG.sync.write(png));
}

/** Writes texts as they are, and anything else as JSON. */
export function writeFiles(files) {
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(scratch, name), typeof content === "string" ? content : JSON.stringify(content));
}

export function assertNear(found, expected, tolerance, what = "the value") {
  assert.ok(
    Math.abs(found - expected) <= tolerance,
    `${what}: ${found} is not within ${tolerance} of ${expected}`,
  );
}

/** Tries until `check` stops throwing, for what the page does in its own time. */
export async function eventually(check) {
  for (const deadline = Date.now() + 20_000; ; await new Promise((resolve) => setTimeout(resolve, 20))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export function numbersIn(text) {
  return text.match(/-?\d+(\.\d+)?/g).map(Number);
}
