import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { assertNear, eventually, numbersIn } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import { fromFile, served } from "./support/hosts.js";
import { Player, desktop, phone } from "./support/player.js";
import { tilewright, writeFiles, writePicture } from "./support/scratch.js";

const ground = [0, 100, 0];
const bare = "&hide=grid-lines&hide=town-area";
const markup = `<img src=x onerror="document.title='run'">`;

const feature = (type, coordinates, properties) => ({
  type: "Feature",
  geometry: { type, coordinates },
  properties,
});
const across = (z, properties) =>
  feature(
    "LineString",
    [
      [400, z],
      [600, z],
    ],
    properties,
  );
const square = (x, z, side, properties, isClockwise) => {
  const ring = [
    [x, z],
    [x + side, z],
    [x + side, z + side],
    [x, z + side],
    [x, z],
  ];
  return feature("Polygon", [isClockwise ? ring.reverse() : ring], properties);
};

const features = [
  across(600, { kind: "trench", name: "Front" }),
  across(580, { kind: "trench", stroke: "#00f", "stroke-width": 10, "stroke-opacity": 0.5 }),
  across(560, { kind: "trench", stroke: `url(//example.org/a)${markup}`, "stroke-width": "wide" }),
  across(440, { kind: "contour" }),
  across(420, { kind: "path" }),
  square(400, 470, 40, { kind: "building" }),
  square(420, 490, 40, { kind: "building" }, true),
  square(560, 470, 40, { kind: "field", fill: "#ff00ff", "fill-opacity": 1 }),
  feature("Point", [150, 150], {
    kind: "gas",
    radius: 80,
    "marker-color": "#000080",
    fill: "#fff",
    "fill-opacity": 1,
  }),
  feature("Point", [850, 150], { kind: "camp", name: "Camp" }),
  feature("Point", [850, 850], { kind: "loot" }),
  feature("Point", [150, 850], { kind: "secret" }),
  ...Array.from({ length: 60 }, (_, i) =>
    feature(
      "LineString",
      [
        [10 * i, 700],
        [10 * i, 760],
      ],
      { kind: "lane", name: `Lane ${i}` },
    ),
  ),
];

const styles = `
[style.trench]
title = '''${markup.replaceAll("'", "`")}'''
colour = "red"
width = 8
[style.building]
fill = "#ffffff"
fill-opacity = 1
[style.camp]
icon = "camp.svg"
[style.loot]
min-zoom = 2.5
[style.secret]
starts-on = false
`;

/** The built-in icons, as the program lists them for a name that it lacks. */
function builtInIcons() {
  writeFiles({ "wrong.toml": "[style.a]\nicon = '?'" });
  try {
    tilewright("export", "site", "maps/styled", "--styles", "wrong.toml");
  } catch (error) {
    return /built-in icon: ([a-z, ]+)/.exec(error.stderr)[1].split(", ");
  }
  throw new Error("the icon was accepted");
}

async function colourAt(player, x, z) {
  const [left, top] = player.pixelOf(x, z);
  return [...(await player.screen({ x: left, y: top, width: 1, height: 1 })).data.subarray(0, 3)];
}

async function assertColour(player, x, z, expected) {
  const found = await colourAt(player, x, z);
  expected.forEach((level, i) => assertNear(found[i], level, 3, `the colour ${found} at ${x}, ${z}`));
}

describe("styles", () => {
  before(() => {
    writePicture("ground.png", 1000, () => ground);
    writeFiles({
      "features.geojson": { type: "FeatureCollection", features },
      "styles.toml": styles,
      "camp.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1" onload="top.document.title='run'">
        <script>top.document.title='run'</script><path d="M0 0h1v1H0z" fill="#00ffff"/></svg>`,
      "my.css": "#layers h1 { color: rgb(1, 2, 3); }",
      "my.js": "window.ownZoom = window.tilewright.map.getZoom();",
    });
    const page = ["--overlay", "features.geojson", "--styles", "styles.toml", "--title", "Styled"];
    page.push("--logo", "camp.svg", "--css", "my.css", "--js", "my.js", "--description", markup);
    tilewright(
      "build",
      "ground.png",
      "maps/styled",
      "--extent",
      "1000",
      "--tile-size",
      "250",
      "--format",
      "png",
      ...page,
    );
    tilewright("export", "index", "maps");
  });
  const chromium = useChromium();

  for (const [name, device, host] of [
    ["desktop", desktop, served],
    ["phone", phone, fromFile],
  ]) {
    describe(`on a ${name}`, () => {
      const visit = async (context, site = "maps/styled") => {
        const server = await host(site);
        const player = await Player.open(chromium.browser, device, site, server.url);
        context.after(async () => {
          await player.page.context().close();
          server.stop();
          assert.deepEqual(player.problems, []);
        });
        if (await player.page.isVisible("#layers")) await player.pressButton("Close the layers");
        return player;
      };

      test("draw lines and areas by their kind, unless their own properties say otherwise", async (context) => {
        const player = await visit(context);
        await player.look(500, 530, 1, bare);
        await assertColour(player, 450, 602, [255, 0, 0]);
        await assertColour(player, 450, 607, ground);
        await assertColour(player, 450, 583, [0, 50, 128]);
        await assertColour(player, 450, 562, [255, 0, 0]);
        await assertColour(player, 580, 490, [255, 0, 255]);
        // Two buildings overlap here, and their outlines turn opposite ways.
        await assertColour(player, 430, 500, [255, 255, 255]);

        const swatchOf = (title) =>
          player.page
            .locator("#layers label", { hasText: title })
            .locator(".swatch path:last-child")
            .evaluate((path) =>
              ["stroke", "stroke-width", "fill", "stroke-dasharray"].map((a) =>
                path.style.getPropertyValue(a),
              ),
            );
        assert.deepEqual(await swatchOf("<img src=x"), ["rgb(255, 0, 0)", "8", "none", ""]);
        assert.equal((await swatchOf("Field"))[2], "rgb(255, 0, 255)");
        const [colour, width] = await swatchOf("Contours");
        const [red, green, blue] = numbersIn(colour);
        assert.ok(red > green && green > blue && Number(width) <= 1, "a contour is thin and brown");
        assert.ok((await swatchOf("Paths"))[3], "a path is dashed");
        assert.equal(await player.page.title(), "Styled");

        await player.pick(450, 440);
        await player.page.waitForSelector("#nearest");
        await player.look(305, 730, 2, bare);
        await player.pick(321, 730);
        await player.reads(".popup strong", ["Lane 32"]);
      });

      test("draw a radius in metres, and the owner's icon as an image", async (context) => {
        const player = await visit(context);
        for (const scale of [0.5, 1.5]) {
          await player.look(150, 150, scale, bare);
          const along = (metres) => [150 + metres * Math.SQRT1_2, 150 - metres * Math.SQRT1_2];
          await assertColour(player, ...along(80 - 4 / scale), [255, 255, 255]);
          await assertColour(player, ...along(80 + 4 / scale), ground);
        }
        const badge = player.page.locator('.pin[title^="Gas"] .badge');
        assert.equal(
          await badge.evaluate((disc) => getComputedStyle(disc).backgroundColor),
          "rgb(0, 0, 128)",
        );

        await player.look(800, 200, 1, bare);
        await eventually(() => assertColour(player, 850, 150, [0, 255, 255]));
        assert.equal(await player.page.locator('.pin[title^="Camp"] :is(svg, script)').count(), 0);
        assert.equal(await player.page.title(), "Styled");
      });

      test("show a kind only at its zooms, and start one switched off", async (context) => {
        const player = await visit(context);
        const count = (title) => player.page.locator(`.pin[title^="${title}"]`).count();
        const note = "#layers label:has([title=Loot]) .count";
        await player.follow("at=850,850&zoom=2.4");
        assert.deepEqual([await count("Loot"), await player.texts(note)], [0, ["zoom in"]]);
        await player.follow("at=850,850&zoom=2.5");
        assert.deepEqual([await count("Loot"), await player.texts(note)], [1, ["1"]]);
        await player.look(150, 850, 1);
        assert.equal(await count("Secret"), 0);
        await player.look(150, 850, 1, "&show=secret");
        assert.equal(await count("Secret"), 1);
      });

      test("add the owner's logo, CSS and script, and lead to the front page and back", async (context) => {
        const server = await host("maps");
        const player = await Player.open(chromium.browser, device, "maps/styled", server.url);
        context.after(() => player.page.context().close().finally(server.stop));
        const { page } = player;
        assert.deepEqual(await player.texts("li :is(h2, p)"), ["Styled", markup]);
        assert.equal(await page.$eval("li img", (image) => image.naturalWidth), 640);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
        await player.press(page.locator("li a"));
        await page.waitForFunction(() => Number.isFinite(window.ownZoom));
        assert.equal(await page.$eval("#layers h1", (h1) => getComputedStyle(h1).color), "rgb(1, 2, 3)");
        const [back, logo, box] = await player.boxes("#all-maps, #logo, #search-text");
        assert.ok(back.right <= logo.left && logo.left < logo.right && logo.right <= box.left);
        await player.press(page.getByRole("link", { name: "All maps" }));
        await player.reads("h1", ["Maps"]);
        assert.deepEqual(player.problems, []);
      });
    });
  }

  test("have a drawing for each built-in icon", async () => {
    const icons = builtInIcons();
    assert.ok(icons.length > 30);
    writeFiles({
      "icons.json": icons.map((kind, i) => ({ kind, x: 10 * i, z: 10 })),
      "icons.toml": icons.map((kind) => `[style.${kind}]\nicon = "${kind}"\n`).join(""),
    });
    tilewright(
      "build",
      "ground.png",
      "icons",
      "--extent",
      "1000",
      "--points",
      "icons.json",
      "--styles",
      "icons.toml",
    );
    const { page } = await Player.open(chromium.browser, desktop, "icons", (await fromFile("icons")).url);
    const drawings = await page.$$eval("#layers .badge path", (paths) =>
      paths.map((path) => path.getAttribute("d")),
    );
    assert.equal(new Set(drawings.filter((drawing) => drawing.startsWith("M"))).size, icons.length);
    await page.context().close();
  });
});
