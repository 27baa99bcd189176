import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { before, describe, test } from "node:test";
import { buildPlain, enter, landmarks, markup, onBothDevices, openTab } from "./sites/planning_site.js";
import { assertNear, eventually } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import { fromFile } from "./support/hosts.js";
import { Player, desktop } from "./support/player.js";
import { bandsOf, dotsAnInchOf, isInk, readSheet } from "./support/printed_sheet.js";
import { scratch, tilewright, writePicture } from "./support/scratch.js";

/** Presses Print, and makes the PDF when the page asks the browser to print. */
async function print(player) {
  await player.page.evaluate(() => {
    window.wasPrinted = false;
    window.print = () => (window.wasPrinted = true);
  });
  await player.press(player.page.locator("#plan .done"));
  await player.page.waitForFunction(() => window.wasPrinted);
  await player.page.pdf({ path: `${scratch}/sheet.pdf`, preferCSSPageSize: true });
  return readSheet();
}

const isMagenta = (red, green, blue) => red > 220 && green < 60 && blue > 220;
const isDrawnBlue = (red, green, blue) => red < 90 && green > 150 && green < 190 && blue > 235;

describe("print", () => {
  before(buildPlain);
  const chromium = useChromium();
  onBothDevices(chromium, "plain", (current) => {
    test("at 1:25,000, a kilometre is 40 mm, and the sheet has all its parts", async () => {
      const player = current();
      await player.look(1200, 1200, 0.2, "&hide=boundary&draw=line:3fa9ff:Phase+line:800,1400;1600,1400");
      await openTab(player, "Print");
      await player.page.getByLabel("Paper").selectOption("A4");
      await player.page.getByLabel("Scale").selectOption("1:25,000");
      await enter(player, "Title", markup);
      const { pages, millimetres, text, picture } = await print(player);
      assert.equal(pages, 1);
      millimetres.forEach((length, i) => assertNear(length, [210, 297][i], 0.5, "the paper"));

      // The map is 2,560 m wide, and its edges are lines too.
      const [columns, [, ...rows]] = bandsOf(picture, isInk, 90);
      assert.deepEqual([columns.length, rows.length], [4, 3], `the lines are at ${columns} and ${rows}`);
      for (const lines of [columns.slice(0, 3), rows])
        lines.forEach((line, i) => assertNear(line - lines[0], 40 * i, 0.5, `${i} km of the grid`));
      // The imagery is at the same scale, and in its place: each landmark is 700 m east and north of a line.
      const [easts, souths] = bandsOf(picture, isMagenta, 1);
      assert.equal(easts.length, landmarks.length);
      for (const east of easts) assertNear((east - columns[0]) % 40, 28, 0.5, "a landmark's easting");
      for (const south of souths) assertNear((south - rows[0]) % 40, 12, 0.5, "a landmark's northing");
      const [, drawn] = bandsOf(picture, isDrawnBlue, 25);
      assertNear(drawn[0] - souths[0], 12, 0.5, "the drawing, 300 m south of a landmark");

      for (const part of [
        "<img src=x",
        "1:25,000",
        "N 0 250 500 750 1000 m",
        "Supply caches",
        "Phase line",
        "01",
      ])
        assert.ok(text.includes(part), `${part} is in ${text}`);
      assert.doesNotMatch(text, /Paper|Portrait|Name, grid|alt /);
      for (const dots of dotsAnInchOf(320)) assert.ok(dots >= 200, `a tile has ${dots} dpi`);
    });

    test("takes another paper and scale, shows only what is on, and gives the map back", async () => {
      const player = current();
      await player.look(1200, 1200, 0.5, "&hide=grid-lines&hide=boundary&hide=supply-cache");
      await openTab(player, "Print");
      await player.page.getByLabel("Paper").selectOption("Letter");
      await player.page.getByLabel("Orientation").selectOption("Landscape");
      await player.page.getByLabel("Scale").selectOption("1:10,000");
      const { pages, millimetres, text, picture } = await print(player);
      assert.equal(pages, 1);
      millimetres.forEach((length, i) => assertNear(length, [279.4, 215.9][i], 0.5, "the paper"));
      const [easts] = bandsOf(picture, isMagenta, 2);
      assertNear(easts[1] - easts[0], 100, 0.5, "a kilometre");
      assert.match(text, /\b012\b/);
      assert.doesNotMatch(text, /Supply caches/);

      await player.page.keyboard.press("Escape");
      await eventually(async () => {
        const [dot] = await player.boxes(".place-dot");
        const [x, y] = player.pixelOf(930, 1120);
        assertNear(Math.hypot(dot.x - x, dot.y - y), 0, 2, "the village's place on the screen");
      });
    });
  });

  test("the legend has the symbols and the contours of the topographic level that is printed", async () => {
    const slope = Array.from({ length: 11 }, (_, row) => `${10 + 20 * row} `.repeat(11)).join("\n");
    writeFileSync(
      `${scratch}/slope.asc`,
      `ncols 11\nnrows 11\nxllcenter 0\nyllcenter 0\ncellsize 256\n${slope}`,
    );
    const features = ["road", "wall"].map((kind, i) => ({
      type: "Feature",
      properties: { kind },
      geometry: { type: "LineString", coordinates: [500, 2000].map((x) => [x, 1000 + 200 * i]) },
    }));
    writeFileSync(`${scratch}/lines.geojson`, JSON.stringify({ type: "FeatureCollection", features }));
    writeFileSync(`${scratch}/styles.toml`, '[style.road]\ncolour = "#ff00ff"\n');
    const inputs = ["--heights", "slope.asc", "--features", "lines.geojson", "--styles", "styles.toml"];
    tilewright("topo", "drawn", ...inputs, "--extent", "2560", "--resolution", "4", "--contours", "7");
    const player = await Player.open(chromium.browser, desktop, "drawn", (await fromFile("drawn")).url);
    await openTab(player, "Print");
    await player.page.getByLabel("Scale").selectOption("1:25,000");
    const entries = player.page.locator(".sheet-legend li");
    assert.deepEqual(await entries.allTextContents(), ["Contours: 7 m", "Road", "Wall", "Boundary"]);
    assert.equal(await entries.nth(1).locator("path").last().getAttribute("stroke"), "#ff00ffff");
    // Walls are left out at 8 m a pixel, which is enough for this scale.
    await player.page.getByLabel("Scale").selectOption("1:75,000");
    assert.deepEqual((await entries.allTextContents()).slice(1), ["Road", "Boundary"]);
    assert.deepEqual(player.problems, []);
  });

  test("shows the chosen layer, at the level of its own that has 200 dpi", async () => {
    // Its levels have 2.5, 5 and 10 m a pixel, which at 1:25,000 is 254, 127 and 64 dpi.
    writePicture("pale.png", 1024, (x) => (Math.abs(x - 512) < 20 ? [255, 0, 255] : [245, 245, 240]));
    const tiles = ["--extent", "2560", "--tile-size", "256", "--format", "png"];
    tilewright("build", "pale.png", "plain", "--layer", "pale", ...tiles);
    const player = await Player.open(chromium.browser, desktop, "plain", (await fromFile("plain")).url);
    await player.look(1280, 1280, 0.2, "&layer=pale&hide=grid-lines");
    await openTab(player, "Print");
    await player.page.getByLabel("Scale").selectOption("1:25,000");
    const [stripes] = bandsOf((await print(player)).picture, isMagenta, 1);
    assert.equal(stripes.length, 1);
    for (const dots of dotsAnInchOf(256)) assertNear(dots, 254, 5);
    await player.press(player.page.getByLabel("Larger contour numbers"));
    await print(player);
    for (const dots of dotsAnInchOf(256)) assertNear(dots, 127, 5);
    assert.deepEqual(player.problems, []);
  });
});
