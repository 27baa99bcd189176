import assert from "node:assert/strict";
import { copyFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import {
  buildPlain,
  dragGround,
  enter,
  fieldsOf,
  lookClearOfCards,
  markup,
  onBothDevices,
  openTab,
  pressNamed,
} from "./sites/planning_site.js";
import { eventually } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import { drag } from "./support/gestures.js";
import { fromFile } from "./support/hosts.js";
import { Player, desktop } from "./support/player.js";
import { scratch, tilewright } from "./support/scratch.js";

const chromium = useChromium();
const plan = [
  `pin:ff5a4f:${markup} é:&#:1030,1040`,
  "line:ffd23f::900,900;1000,920;1100,900",
  "arrow:4ade6b:Attack:900,960;1100,960",
  "area:3fa9ff::900,1000;980,1000;940,1080",
  "circle:ffffff::1080,1120,50",
];
const linkTo = (drawings) => `&${new URLSearchParams(drawings.map((drawing) => ["draw", drawing]))}`;
const drawingsAre = (player, expected) =>
  eventually(() => assert.deepEqual(fieldsOf(player).getAll("draw"), expected));

async function draw(player, type, colour, ...points) {
  await pressNamed(player, type);
  await pressNamed(player, colour);
  for (const point of points) await player.pick(...point);
}

/** Gives the player some drawings of their own. */
async function startWith(player, drawings) {
  await lookClearOfCards(player, 1000, 1000, 1, linkTo(drawings));
  await openTab(player, "Draw");
  await pressNamed(player, "Add to mine");
  await lookClearOfCards(player, 1000, 1000, 1);
}

async function openFile(player, name, content) {
  const buffer = Buffer.isBuffer(content)
    ? content
    : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  await player.page.setInputFiles("#plan input[type=file]", { name, mimeType: "application/json", buffer });
}

async function save(player) {
  const [download] = await Promise.all([player.page.waitForEvent("download"), pressNamed(player, "Save")]);
  assert.equal(download.suggestedFilename(), "the-plain-plan.geojson");
  return download.path();
}

describe("drawings", () => {
  before(buildPlain);
  onBothDevices(chromium, "plain", (current) => {
    test("are made, undone, and kept in the browser", async () => {
      const player = current();
      await lookClearOfCards(player, 1000, 1000, 1);
      await openTab(player, "Draw");
      await draw(player, "Pin", "Red", [1035, 1044]);
      await enter(player, "Name", `${markup} é:&#`);
      await draw(player, "Line", "Yellow", [900, 900], [1000, 920], [1050, 1000]);
      await pressNamed(player, "Undo");
      await player.pick(1100, 900);
      await pressNamed(player, "Done");
      await draw(player, "Arrow", "Green", [900, 960], [1100, 960], [1100, 960]);
      await enter(player, "Name", "Attack");
      await draw(player, "Area", "Blue", [900, 1000], [980, 1000], [940, 1080]);
      await player.page.keyboard.press("Escape");
      await draw(player, "Circle", "White", [1080, 1120], [1110, 1080]);
      await drawingsAre(player, plan);

      await pressNamed(player, "Delete all");
      await player.reads(".drawn-name", []);
      for (const name of ["Undo", "Undo"]) await pressNamed(player, name);
      await drawingsAre(player, plan.slice(0, -1));
      await pressNamed(player, "Redo");
      for (let i = 0; i < 3; i++) await player.page.keyboard.press("Escape");
      await player.page.goto(player.page.url().replace(/#.*/, ""));
      await player.reads(".drawn-name", [`${markup} é:&#`, "Attack", "50 m"]);
      assert.equal(await player.page.title(), "The plain");
      assert.equal(await player.page.isVisible("#plan"), false);
    });

    test("are reshaped, moved, recoloured and deleted", async () => {
      const player = current();
      await startWith(player, [
        "line:ffd23f::900,900;1100,900",
        "circle:ffffff::950,1020,50",
        "pin:ff5a4f::1100,1100",
      ]);
      const firstIs = (expected) => eventually(() => assert.equal(fieldsOf(player).get("draw"), expected));
      await player.pick(950, 903);
      await dragGround(player, [1000, 900], [1000, 940]);
      await firstIs("line:ffd23f::900,900;1000,940;1100,900");
      await dragGround(player, [1100, 900], [1034, 1035]);
      await firstIs("line:ffd23f::900,900;1000,940;1030,1040");
      await player.pick(950, 920); // A tap between two corners changes nothing.
      await player.page.waitForTimeout(400);
      await player.pick(1000, 940);
      await firstIs("line:ffd23f::900,900;1030,1040");
      const [mover] = await player.boxes(".mover");
      await drag(player, [
        [mover.x, mover.y],
        [mover.x + 40, mover.y - 10],
      ]);
      await pressNamed(player, "Purple");
      await firstIs("line:d58bff::940,910;1070,1050");
      await pressNamed(player, "Delete");

      await player.pick(930, 1020);
      await dragGround(player, [950, 1020], [950, 980]);
      const [, rim] = await player.boxes(".corner");
      await drag(player, [[rim.x, rim.y], player.pixelOf(1030, 980)]);
      await eventually(() =>
        assert.match(fieldsOf(player).get("draw"), /^circle:ffffff::950,980,(79|80|81)$/),
      );
      await enter(player, "Radius (m)", 5000);
      await dragGround(player, [950, 980], [950, 940]); // Its rim is now off the screen.
      await player.pick(1100, 1105);
      await dragGround(player, [1100, 1100], [1060, 1140]);
      await drawingsAre(player, ["circle:ffffff::950,940,5000", "pin:ff5a4f::1060,1140"]);
    });

    test("from a link are shown apart, and never replace one's own", async () => {
      const player = current();
      const [mine, theirs] = ["pin:ff5a4f:Mine:1000,1000", "pin:3fa9ff:Theirs:2400,2400"];
      await startWith(player, [mine]);
      await player.look(1000, 1000, 1, linkTo([theirs, "line:ff5a4f:Cut:1,2;3"]));
      await player.reads("#toast", ["The link is damaged or cut short. Drawings left out: 1"]);
      await player.reads(".received p", ["Drawings from a link: 1"]);
      const shown = (await player.boxes(".drawn-name")).find(({ text }) => text === "Theirs");
      assert.ok(
        shown.x > 0 && shown.x < player.width && shown.y > 0 && shown.y < player.height,
        "it is brought into view",
      );
      await pressNamed(player, "Dismiss");
      await player.reads(".drawn-name", ["Mine"]);
      await drawingsAre(player, [mine]);

      await player.press(player.page.locator(".drawing-list summary"));
      await player.press(player.page.getByLabel("Include them in links"));
      await drawingsAre(player, []);
      await player.page.reload();
      await player.reads(".drawn-name", ["Mine"]);
    });

    test("are saved as GeoJSON, and opened again", async () => {
      const player = current();
      await startWith(player, plan);
      const saved = readFileSync(await save(player), "utf8");
      const [pin, line, arrow, area, circle] = JSON.parse(saved).features;
      assert.deepEqual([pin.geometry.coordinates, pin.properties["marker-color"]], [[1030, 1040], "#ff5a4f"]);
      assert.deepEqual([line.geometry.type, line.properties.stroke], ["LineString", "#ffd23f"]);
      assert.deepEqual(arrow.geometry.coordinates[1][1], [1100, 960], "the head is at the last point");
      assert.deepEqual([area.geometry.coordinates[0].at(-1), area.properties.fill], [[900, 1000], "#3fa9ff"]);
      assert.deepEqual([circle.geometry.type, circle.properties.radius], ["Point", 50]);

      await pressNamed(player, "Delete all");
      await openFile(player, "plan.geojson", Buffer.from(`\ufeff${saved}`, "utf16le"));
      await player.reads(".file-message", ["Drawings read from plan.geojson: 5."]);
      await drawingsAre(player, plan);
    });
  });

  describe("on a desktop", () => {
    const open = async (site = "plain", prepare) =>
      Player.open(chromium.browser, desktop, site, (await fromFile(site)).url, prepare);

    test("a bad file gets a clear message, and changes nothing", async () => {
      const player = await open();
      await startWith(player, plan.slice(1, 2));
      const point = (x) => ({ type: "Point", coordinates: [x, 5] });
      const nested = Array.from({ length: 50 }).reduce(
        (inner) => ({ type: "GeometryCollection", geometries: [inner] }),
        point(1),
      );
      for (const [name, content, expected] of [
        [markup, '{"type": "Feat', /^<img.* is not GeoJSON, or is cut short/],
        ["null.json", "null", /^null.json is not GeoJSON/],
        ["huge.json", " ".repeat(20_000_001), /^huge.json is larger than the limit of 20 MB/],
        ["deep.json", nested, /^deep.json has no valid point, line or polygon/],
        ["far.json", point(1e300), /^far.json has no valid/],
        [
          "many.json",
          { type: "MultiPoint", coordinates: Array.from({ length: 500 }, (_, i) => [i, i]) },
          /at most 500 drawings/,
        ],
      ]) {
        await openFile(player, name, content);
        await eventually(async () => assert.match((await player.texts(".file-message"))[0], expected));
      }
      await player.reads(".drawing-list summary", ["Your drawings (1)"]);

      const ring = (size) => [
        [0, 0],
        [size, 0],
        [0, size],
        [0, 0],
      ];
      const features = [
        {
          type: "Feature",
          properties: { title: 7, stroke: "teal" },
          geometry: { type: "MultiPolygon", coordinates: [[ring(90), ring(9)]] },
        },
        {
          type: "Feature",
          properties: { "marker-color": "url(x)", radius: "25" },
          geometry: { type: "Point", coordinates: [1, 2, 3] },
        },
        { type: "Feature", properties: null, geometry: null },
      ];
      await openFile(player, "other.json", { type: "FeatureCollection", features });
      await player.reads(".file-message", [
        "Drawings read from other.json: 2. Left out, as damaged or over 1,000 points: 1. Lost a hole or the end of a long name: 1.",
      ]);
      await drawingsAre(player, [plan[1], "area:008080:7:0,0;90,0;0,90", "circle:ff5a4f::1,2,25"]);

      const long = (z) => Array.from({ length: 1000 }, (_, i) => [1000.5 + i, z]);
      await openFile(player, "long.json", {
        type: "MultiLineString",
        coordinates: [long(1000.5), long(1100.5), long(1200.5)],
      });
      await player.reads("#plan .warning:not(:empty)", [
        "These drawings are too large for a link. Save them, and share the file.",
      ]);
      await drawingsAre(player, []);
      assert.deepEqual(player.problems, []);
    });

    test("each map has its own, and --overlay shows a saved file in the same colours", async () => {
      const player = await open();
      await startWith(player, plan);
      copyFileSync(await save(player), join(scratch, "plan.geojson"));
      cpSync(join(scratch, "plain"), join(scratch, "other"), { recursive: true });
      tilewright("export", "site", "other", "--overlay", "plan.geojson");
      const probes = [
        [950, 910],
        [1000, 960],
        [940, 1000],
        [1130, 1120],
      ];
      const colours = async () => {
        const { width, data } = await player.screen();
        return probes.map((probe) => {
          const [x, y] = player.pixelOf(...probe);
          return Buffer.from(data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)).toString("hex");
        });
      };
      const expected = ["ffd23f", "4ade6b", "3fa9ff", "ffffff"];
      await eventually(async () => assert.deepEqual(await colours(), expected));
      await player.page.goto((await fromFile("other")).url);
      await lookClearOfCards(player, 1000, 1000, 1);
      await eventually(async () => assert.deepEqual(await colours(), expected));
      await openTab(player, "Draw");
      await player.reads(".drawn-name", []);
    });

    test("two tabs keep each other's work", async () => {
      const context = await chromium.browser.newContext({ ...desktop, reducedMotion: "reduce" });
      const { url } = await fromFile("plain");
      const tabs = [
        await Player.open(context, desktop, "plain", url),
        await Player.open(context, desktop, "plain", url),
      ];
      for (const tab of tabs) await openTab(tab, "Draw");
      for (const [i, tab] of tabs.entries()) {
        await tab.reads(".drawn-pin", Array(i).fill(""));
        await tab.look(1000, 1000, 1);
        await draw(tab, "Pin", "Red", [1100, 900 + 50 * i]);
      }
      for (const tab of tabs) await tab.reads(".drawn-pin", ["", ""]);
    });

    test("a browser that keeps nothing says so", async () => {
      const forbid = () =>
        Object.defineProperty(window, "localStorage", {
          get: () => {
            throw new DOMException("Forbidden", "SecurityError");
          },
        });
      const player = await open("plain", (page) => page.addInitScript(forbid));
      await startWith(player, plan);
      await player.reads("#plan .warning:not(:empty)", [
        "This browser does not keep your drawings. Save them to a file.",
      ]);
      assert.deepEqual(player.problems, []);
    });
  });
});
