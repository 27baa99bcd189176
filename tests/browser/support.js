import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const scratch = mkdtempSync(join(tmpdir(), "tilewright test #"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function tilewright(...args) {
  execFileSync(process.env.TILEWRIGHT, [...args, "--quiet"], { cwd: scratch, stdio: "inherit" });
}

export function launchChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on PATH; run scripts/setup --test, or set CHROMIUM");
  return chromium.launch({ executablePath });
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

/** Opens a site from file://. `problems` collects console errors, failed requests and requests to any host. */
export async function openSite(browser, site, viewport = { width: 800, height: 600 }) {
  const page = await browser.newPage({ viewport });
  const problems = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on(
    "requestfailed",
    (request) => request.failure().errorText.includes("ABORTED") || problems.push(request.url()),
  );
  page.on("request", (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
  await page.goto(pathToFileURL(join(scratch, site, "index.html")).href);
  return { page, problems };
}

/** Centres the map on a world position, and waits until its tiles have loaded and faded in. */
export async function show(page, { x, z }, zoom) {
  await page.evaluate(
    (view) => void window.tilewright.map.setView([view.z, view.x], view.zoom, { animate: false }),
    { x, z, zoom },
  );
  await page.waitForFunction(() =>
    [...document.querySelectorAll("img.leaflet-tile")].every(
      (tile) => tile.complete && tile.style.opacity === "1",
    ),
  );
}

export async function screenOf(page) {
  return PNG.sync.read(await page.screenshot());
}
