import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { launchChromium, openSite, scratch, screenOf, show, tilewright, writeCapture } from "./support.js";

const markup = `<img src=x onerror="document.title='run'"></script>`;
const centre = { x: 200, z: 150 };
const twoPixelsAMetre = 3;

describe("the overlays", () => {
  let browser;
  let site;

  /** The colour on screen at a world position, while the view is that of `before`. */
  async function colourAt(x, z) {
    const { width, data } = await screenOf(site.page);
    const at = 4 * ((300 - 2 * (z - centre.z)) * width + 400 + 2 * (x - centre.x));
    return [...data.subarray(at, at + 3)];
  }

  before(async () => {
    const capture = { xs: [50, 150, 250], zs: [50, 150, 250], pitch: 100, width: 100, height: 100 };
    writeCapture("shots", capture, () => [0, 100, 0]);
    const files = {
      "points.json": JSON.stringify([
        { kind: "supply-cache", name: markup, x: 120, z: 200, amount: 750 },
        { kind: markup, x: 330, z: 100 },
      ]),
      "zone.json": JSON.stringify({
        name: "Yard",
        vertices: [
          [150, 50],
          [250, 50],
          [250, 120],
          [150, 120],
        ],
      }),
      "track.csv": "t,x,z\n0,50,270\n5,250,270\n",
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(scratch, name), content);
    tilewright("check", "track", "track.csv", "--extent", "300", "-o", "track.geojson");
    const overlays = ["--points", "points.json", "--zones", "zone.json", "--overlay", "track.geojson"];
    tilewright("build", "shots", "site", "--pitch", "100", "--extent", "300", "--format", "png", ...overlays);
    browser = await launchChromium();
    site = await openSite(browser, "site");
    await show(site.page, centre, twoPixelsAMetre);
  });
  after(() => browser.close());

  test("draw each thing at its world position", async () => {
    assert.deepEqual(await colourAt(120, 200), [0xff, 0x9d, 0x1a], "the cache");
    assert.deepEqual(await colourAt(300, 200), [0xff, 0x5a, 0x4d], "the boundary");
    assert.deepEqual(await colourAt(200, 50), [0xff, 0xe1, 0x4d], "the zone");
    assert.deepEqual(await colourAt(100, 270), [0x4d, 0xff, 0xe1], "the track");
    assert.deepEqual(await colourAt(60, 150), [0, 100, 0], "bare ground");
  });

  test("list every kind, with users' text as text", async () => {
    const labels = await site.page.locator(".leaflet-control-layers-overlays label").allTextContents();
    const expected = [
      "Boundary",
      "Paradrop areas (4)",
      "Town area",
      "Zones",
      "Tracks",
      "Zone markers (68)",
      "Supply caches",
      markup,
      "Tile numbers",
    ];
    assert.deepEqual(
      labels.map((label) => label.trim()),
      expected,
    );
  });

  test("open a popup with the name, amount and grid reference, and flag a stray", async () => {
    const popupWith = (text) => site.page.locator(".leaflet-popup-content", { hasText: text });
    await site.page.mouse.click(400 + 2 * 130, 300 + 2 * 50);
    assert.match(await popupWith("003 001").textContent(), /Off the map/);
    await site.page.reload(); // The popup may have panned the map.
    await show(site.page, centre, twoPixelsAMetre);
    await site.page.hover(".leaflet-control-layers");
    await site.page.getByLabel("Paradrop areas").check(); // They cover this small map.
    await site.page.mouse.click(400 - 2 * 80, 300 - 2 * 50);
    const popup = popupWith("amount");
    assert.equal(await popup.locator("strong").textContent(), markup);
    assert.deepEqual(await popup.locator("dd").allTextContents(), ["001 002", "750"]);
    assert.equal(await site.page.title(), "Map");
    assert.deepEqual(site.problems, []);
  });

  test("leave no hairline between tiles at a fractional zoom", async () => {
    tilewright("build", "shots", "plain", "--pitch", "100", "--format", "png", "--background", "#ffffff");
    const { page } = await openSite(browser, "plain");
    for (const zoom of [1.75, 2.25, 3.75]) {
      await show(page, { x: 150, z: 150 }, zoom);
      const { width, data } = await screenOf(page);
      const reach = Math.min(200, Math.floor(140 * 2 ** (zoom - 2)));
      for (let i = -reach; i < reach; i++) {
        const at = 4 * ((300 + i) * width + 400 + i);
        assert.ok(
          data[at] < 3 && Math.abs(data[at + 1] - 100) < 3,
          `zoom ${zoom}: ${data.subarray(at, at + 3)} at ${i}`,
        );
      }
    }
  });
});
