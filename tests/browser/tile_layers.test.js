import assert from "node:assert/strict";
import { appendFileSync, copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { PNG } from "pngjs";
import { assertNear, eventually } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import { fromFile, served } from "./support/hosts.js";
import { Player, desktop, phone } from "./support/player.js";
import { scratch, tilewright, writeFiles } from "./support/scratch.js";

const [dark, pale, blue, red] = [
  [0, 100, 0],
  [240, 240, 220],
  [0, 0, 160],
  [255, 0, 0],
];
/** Every base layer has a red square here. Its edges are whole pixels of each. */
const mark = { west: 280, south: 400, east: 320, north: 440 };
const bare = "&hide=grid-lines&hide=town-area&hide=boundary";

/** Writes a picture of a square of ground, and returns the options that place it. */
function writeGround(name, { origin: [west, south], metres, pixels }, colourAt) {
  const png = new PNG({ width: pixels, height: pixels });
  const size = metres / pixels;
  for (let i = 0; i < pixels * pixels; i++) {
    const [x, z] = [
      west + ((i % pixels) + 0.5) * size,
      south + metres - (Math.floor(i / pixels) + 0.5) * size,
    ];
    png.data.set([...colourAt(x, z), 255].slice(0, 4), 4 * i);
  }
  writeFileSync(join(scratch, name), PNG.sync.write(png));
  return ["--extent", String(metres), `--origin=${west},${south}`, "--format", "png"];
}

const marked = (colour) => (x, z) =>
  mark.west < x && x < mark.east && mark.south < z && z < mark.north ? red : colour;

function buildLayers() {
  const layer = (name, place, colourAt, ...options) =>
    tilewright("build", `${name}.png`, "layered", ...writeGround(`${name}.png`, place, colourAt), ...options);
  const whole = { origin: [0, 0], metres: 800, pixels: 400 };
  writeFiles({ "places.json": [{ kind: "town", name: "Mill", x: 300, z: 480 }] });
  layer("first", whole, marked(dark), "--tile-size", "100", "--points", "places.json");
  const paper = { origin: [40, 120], metres: 600, pixels: 750 };
  layer("paper", paper, marked(pale), "--layer", "paper", "--tile-size", "128", "--layout", "enfusion");
  const coarse = { origin: [200, 200], metres: 400, pixels: 300 };
  layer("night", coarse, marked(blue), "--layer", "night", "--tile-size", "64", "--archive");
  const stripe = (x) => (x > 360 && x < 380 ? [255, 255, 0, 255] : [0, 0, 0, 0]);
  layer(
    "stripe",
    whole,
    stripe,
    "--layer",
    "stripe",
    "--tile-size",
    "400",
    "--layout",
    "enfusion",
    "--levels",
    "1",
  );
  // Only `topo` makes a transparent layer. This one tile stands in for its lines, whose pixels are not known.
  const site = join(scratch, "layered");
  copyFileSync(join(scratch, "stripe.png"), join(site, "layers/stripe/LODS/0/0/0/tile.png"));
  appendFileSync(join(site, "viewer/map.js"), "tilewrightManifest.layers[2].transparent = true;");
}

async function assertColour(player, x, z, expected) {
  const [left, top] = player.pixelOf(x, z);
  const found = (await player.screen({ x: left, y: top, width: 1, height: 1 })).data.subarray(0, 3);
  expected.forEach((level, i) => assertNear(found[i], level, 12, `the colour ${[...found]} at ${x}, ${z}`));
}

/** Looks just inside and just outside two opposite corners of the mark. */
async function assertMarkInPlace(player, around) {
  const near = 2 + 2 / player.view.scale;
  await assertColour(player, mark.west + near, mark.north - near, red);
  await assertColour(player, mark.east - near, mark.south + near, red);
  await assertColour(player, mark.west - near, mark.north + near, around);
  await assertColour(player, mark.east + near, mark.south - near, around);
}

const linkOf = (player) => new URLSearchParams(new URL(player.page.url()).hash.slice(1));

describe("layers of tiles", () => {
  before(buildLayers);
  const chromium = useChromium();

  async function visit(context, device, host = served, prepare) {
    const server = await host("layered");
    const player = await Player.open(chromium.browser, device, "layered", server.url, prepare);
    context.after(() => player.page.context().close().finally(server.stop));
    if (await player.page.isVisible("#layers")) await player.pressButton("Close the layers");
    return player;
  }

  for (const [name, device] of Object.entries({ desktop, phone })) {
    test(`of any step, origin, size and layout show the same ground on a ${name}`, async (context) => {
      const player = await visit(context, device);
      for (const [fields, colour, scale] of [
        ["", dark, 2],
        ["&layer=paper", pale, 0.7],
        ["&layer=paper", pale, 3],
        ["&layer=night", blue, 2.3],
        ["&layer=lost&fade=paper:x&fade=lost:5", dark, 1],
      ]) {
        await player.look(330, 460, scale, bare + fields);
        await assertMarkInPlace(player, colour);
        await assertColour(player, 370, 430, [255, 255, 0]);
      }
      assert.deepEqual(player.problems, []);
    });

    test(`are chosen and faded in the panel, and the link keeps that on a ${name}`, async (context) => {
      const player = await visit(context, device);
      const { page } = player;
      await player.look(330, 380, 1, bare);
      const lightnessOfName = () =>
        page.$eval(".label-text", (label) => {
          const paint = document.createElement("canvas").getContext("2d");
          paint.fillStyle = getComputedStyle(label).color;
          paint.fillRect(0, 0, 1, 1);
          return paint.getImageData(0, 0, 1, 1).data[1];
        });
      assert.ok((await lightnessOfName()) > 200);

      await player.pressButton("Layers");
      await player.press(page.getByRole("radio", { name: "Paper" }));
      assert.ok((await lightnessOfName()) < 60);
      await page.getByRole("slider", { name: "Imagery" }).fill("25");
      await player.press(page.getByRole("checkbox", { name: "Stripe" }));
      await eventually(() => assert.deepEqual(linkOf(player).getAll("fade"), ["imagery:25", "stripe:0"]));
      assert.equal(linkOf(player).get("layer"), "paper");

      await page.reload();
      if (await page.isVisible("#layers")) await player.pressButton("Close the layers");
      await assertColour(player, 370, 430, [180, 205, 165]);
      await player.look(330, 380, 1, bare);
      await assertColour(player, 340, 430, dark);
      assert.deepEqual(player.problems, []);
    });

    test(`that failed are tried again, under a notice, on a ${name}`, async (context) => {
      let isDown = true;
      const player = await visit(context, device, served, (page) =>
        page.route(/tiles[/.]/, (route) => (isDown ? route.abort() : route.continue())),
      );
      for (const [fields, colour] of [
        ["", dark],
        ["&layer=night", blue],
      ]) {
        isDown = true;
        await player.look(330, 380, 2, bare + fields);
        await player.page.waitForSelector(".tile-failed");
        await player.page.waitForSelector("#notice");
        isDown = false;
        await player.page.waitForSelector("#notice", { state: "hidden" });
        assert.equal(await player.page.locator(".tile-failed").count(), 0);
        await assertMarkInPlace(player, colour);
      }
    });
  }

  test("keep their place through an animated zoom, which goes as far as the finest needs", async (context) => {
    const player = await visit(context, { ...desktop, reducedMotion: "no-preference" });
    await player.look(330, 460, 1, `${bare}&layer=paper`);
    await player.pressButton("Zoom in");
    player.view.scale = 2;
    await eventually(() => assertMarkInPlace(player, pale));
    // Eight times the 1.25 pixels a metre of the paper. The first layer alone would stop at 4.
    const closest = await player.page.evaluate(() => {
      const { map } = window.tilewright;
      return map.project([0, 1], map.getMaxZoom()).x - map.project([0, 0], map.getMaxZoom()).x;
    });
    assertNear(closest, 10, 1e-6);
  });

  test("that failed show stripes, and no sign of a broken picture", async (context) => {
    const player = await visit(context, desktop, served, (page) =>
      page.route(/tiles\//, (route) => route.abort()),
    );
    await player.look(400, 400, 1, bare);
    await player.page.waitForSelector(".tile-failed");
    const [x, y] = player.pixelOf(400, 400);
    const { data } = PNG.sync.read(await player.page.screenshot({ clip: { x, y, width: 50, height: 50 } }));
    const greens = data.filter((_, i) => i % 4 === 1);
    const [darkest, lightest] = [Math.min(...greens), Math.max(...greens)];
    assert.ok(lightest - darkest > 30 && lightest < 150, `from ${darkest} to ${lightest}`);
  });

  test("that are pale give the lines to the nearest points a dark edge", async (context) => {
    const player = await visit(context, desktop);
    const strokes = () =>
      player.page.$$eval(".leaflet-lines-pane path[stroke-dasharray]", (paths) =>
        paths.map((path) => path.getAttribute("stroke")),
      );
    await player.look(330, 380, 1, `${bare}&pin=330,380`);
    assert.deepEqual(await strokes(), ["#f4f1e8"]);
    await player.pressButton("Layers");
    await player.press(player.page.getByRole("radio", { name: "Paper" }));
    assert.deepEqual(await strokes(), ["#1d2226", "#f4f1e8"]);
  });

  test("in an archive need HTTP only while they are shown", async (context) => {
    const player = await visit(context, desktop, fromFile);
    await player.look(330, 380, 1, "&layer=night");
    await player.reads("#notice:not([hidden]) h2", ["This map needs HTTP"]);
    await player.look(330, 380, 1, "&layer=paper");
    assert.equal(await player.page.isVisible("#notice"), false);
  });

  test("are reached with L, chosen with the arrows, and left with L or Escape", async (context) => {
    const { page } = await visit(context, desktop);
    const focused = () =>
      page.evaluate(() => document.activeElement.closest("#layers label, #map").id || "panel");
    for (const closer of ["l", "Escape"]) {
      await page.keyboard.press("l");
      assert.equal(await focused(), "panel");
      await page.keyboard.press("ArrowDown");
      await page.keyboard.press(closer);
      assert.deepEqual([await page.isVisible("#layers"), await focused()], [false, "map"]);
    }
    await eventually(() => assert.match(page.url(), /layer=(night|paper)/));
  });
});
