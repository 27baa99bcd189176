// The scratch folder, the inputs that tests write into it, and the program that runs there.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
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
