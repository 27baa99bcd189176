import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { launchChromium, openSite, scratch, screenOf, show, tilewright, writeCapture } from "./support.js";

// An odd pitch, negative positions and a grid that is not square.
const capture = {
  xs: [-300, -200, -100, 0, 100, 200],
  zs: [-100, 0, 100, 200],
  pitch: 125,
  width: 200,
  height: 160,
};
const landmark = { x: -137.6, z: 161.6, side: 16 };

function colourAt(x, z) {
  const onLandmark = Math.max(Math.abs(x - landmark.x), Math.abs(z - landmark.z)) < landmark.side / 2;
  return onLandmark ? [255, 100, 0] : [0, 100, 0];
}

/** The centre and side of the red in the middle of the screen, clear of the controls. */
function findLandmark({ width, data }) {
  const sum = { red: 0, x: 0, y: 0 };
  for (let y = 100; y < 500; y++) {
    for (let x = 100; x < 700; x++) {
      const red = data[4 * (y * width + x)] / 255;
      sum.red += red;
      sum.x += red * (x + 0.5);
      sum.y += red * (y + 0.5);
    }
  }
  return { x: sum.x / sum.red, y: sum.y / sum.red, side: Math.sqrt(sum.red) };
}

function assertNear(found, expected, tolerance, what) {
  assert.ok(
    Math.abs(found - expected) <= tolerance,
    `${what}: ${found} is not within ${tolerance} of ${expected}`,
  );
}

describe("the viewer", () => {
  let browser;
  const finestZoomOf = (site) => JSON.parse(readFileSync(join(scratch, site, "map.json"))).levels - 1;

  before(async () => {
    writeCapture("shots", capture, colourAt);
    for (const layout of ["xyz", "enfusion"]) {
      tilewright(
        "build",
        "shots",
        layout,
        "--pitch",
        "125",
        "--layout",
        layout,
        "--format",
        "png",
        "--background",
        "#006400",
      );
    }
    browser = await launchChromium();
  });
  after(() => browser.close());

  for (const layout of ["xyz", "enfusion"]) {
    test(`shows a landmark's pixels at its world position in the ${layout} layout`, async () => {
      const { page, problems } = await openSite(browser, layout);
      const centre = { x: landmark.x + 20, z: landmark.z - 15 };
      for (const pastFinest of [-2, -1, 0, 2]) {
        const pixelsPerMetre = (capture.pitch / 100) * 2 ** pastFinest;
        await show(page, centre, finestZoomOf(layout) + pastFinest);
        const found = findLandmark(await screenOf(page));
        // Leaflet rounds the view to whole pixels.
        assertNear(found.x, 400 - 20 * pixelsPerMetre, 1, `x at ${pastFinest}`);
        assertNear(found.y, 300 - 15 * pixelsPerMetre, 1, `y at ${pastFinest}`);
        assertNear(found.side, landmark.side * pixelsPerMetre, 0.5, `size at ${pastFinest}`);

        await page.mouse.move(Math.round(found.x), Math.round(found.y));
        const [x, z] = (await page.textContent(".cursor-readout")).match(/-?[\d.]+/g).map(Number);
        assertNear(x, landmark.x, 1 / pixelsPerMetre, "the cursor's x");
        assertNear(z, landmark.z, 1 / pixelsPerMetre, "the cursor's z");

        const scale = page.locator(".leaflet-control-scale-line");
        const metres = Number((await scale.textContent()).match(/^(\d+) m$/)[1]);
        assertNear((await scale.boundingBox()).width, metres * pixelsPerMetre, 1, "the scale bar");
      }
      assert.deepEqual(problems, []);
    });

    test(`numbers each tile as its path does in the ${layout} layout`, async () => {
      const { page } = await openSite(browser, layout);
      await page.hover(".leaflet-control-layers");
      await page.getByLabel("Tile numbers").check();
      await show(page, landmark, finestZoomOf(layout));
      const atCentre = (selector) =>
        page.$$eval(selector, (tiles) => {
          const tile = tiles.findLast((element) => {
            const box = element.getBoundingClientRect();
            return box.left <= 400 && box.right > 400 && box.top <= 300 && box.bottom > 300;
          });
          return tile.getAttribute("src") ?? tile.textContent;
        });
      const numbers = await atCentre(".tile-outline");
      assert.equal(
        await atCentre("img.leaflet-tile"),
        layout === "xyz" ? `tiles/${numbers}.png` : `LODS/${numbers}/tile.png`,
      );
      if (layout === "enfusion") assert.equal(numbers, "0/-1/2");
    });
  }

  test("asks for no tile that was not captured, and keeps the title as text", async () => {
    const title = `</title><img src=x onerror="alert(1)"> & {{title}} é`;
    tilewright("build", "shots", "sparse", "--pitch", "125", "--extent", "1000", "--title", title);
    const { page, problems } = await openSite(browser, "sparse");
    await show(page, { x: 250, z: 250 }, finestZoomOf("sparse"));
    assert.equal(await page.title(), title);
    assert.deepEqual(problems, []);
  });
});
