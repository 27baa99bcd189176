import assert from "node:assert/strict";
import { readFileSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { PNG } from "pngjs";
import {
  buildPlain,
  dragGround,
  enter,
  fieldsOf,
  lookClearOfCards,
  onBothDevices,
  openTab,
  pressNamed,
  sightAt,
} from "./sites/planning_site.js";
import { eventually } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import { fromFile, underPrefix } from "./support/hosts.js";
import { Player, desktop } from "./support/player.js";
import { scratch, tilewright } from "./support/scratch.js";

const chromium = useChromium();

describe("what can be seen from a place", () => {
  before(buildPlain);
  onBothDevices(chromium, "plain", (current) => {
    test("follows the eye, the target and the range, and loads only the heights that it needs", async () => {
      const player = current();
      const pieces = [];
      player.page.on("request", (request) =>
        pieces.push(...(/heights\/(.*)\.js/.exec(request.url())?.slice(1) ?? [])),
      );
      await lookClearOfCards(player, 1400, 1300, 0.5);
      await openTab(player, "Sight");
      await enter(player, "Range (m)", 400);
      await enter(player, "Eye (m)", 30);
      await enter(player, "Target (m)", 0);
      assert.deepEqual(pieces, []);
      await player.pick(1300, 1300);
      // The wall is 201 m away and 10 m high, so its shadow ends at 201 × 30 / 20 m, and for a target of 4 m at 201 × 26 / 20.
      const east = (...distances) =>
        sightAt(
          player,
          distances.map((distance) => [1300 + distance, 1300]),
        );
      await eventually(async () =>
        assert.deepEqual(await east(195, 207, 295, 307, 394, 410), [
          "seen",
          "hidden",
          "hidden",
          "seen",
          "seen",
          "nothing",
        ]),
      );
      // Pieces are 512 m wide and count from the north-west, so these are the nine of 25 that the range reaches.
      assert.deepEqual(pieces.sort(), ["1_1", "1_2", "1_3", "2_1", "2_2", "2_3", "3_1", "3_2", "3_3"]);
      await enter(player, "Target (m)", 4);
      assert.deepEqual(await east(255, 267), ["hidden", "seen"]);
      await player.reads(".sight-result .note", [
        "Bare ground only: trees and buildings are not counted. Heights every 1 m.",
      ]);

      await dragGround(player, [1300, 1300], [1600, 1300]);
      await eventually(async () => assert.deepEqual(await east(190, 267), ["hidden", "seen"]));
      await player.page.keyboard.press("Escape");
      await player.page.reload();
      await player.page.waitForSelector(".sight-picture");
      await openTab(player, "Sight");
      assert.deepEqual(await east(190, 267), ["hidden", "seen"], "Escape and a reload keep the view");
      await pressNamed(player, "Remove the view");
      await player.reads(".sight-picture, .sight-eye", []);
      assert.equal(fieldsOf(player).has("sight"), false);
    });

    test("sees the sea's surface, and not its bed", async () => {
      const player = current();
      await player.follow("sight=220,1300&range=200&eye=2&target=1");
      // Over a cliff 20 m away and 10 m high, the eye sees water from 110 m on, and would see the bed from 410 m.
      const west = () =>
        sightAt(player, [
          [120, 1300],
          [90, 1300],
          [30, 1300],
        ]);
      assert.deepEqual(await west(), ["hidden", "seen", "seen"]);
      await player.press(player.page.getByLabel("Ground below 0 m is sea"));
      assert.deepEqual(await west(), ["hidden", "hidden", "hidden"]);
      await player.follow("sight=-500,1300");
      await player.reads(".sight-result", ["The map has no heights here."]);
    });
  });

  test("shows a long view from coarser heights, until the far pieces have loaded", async (t) => {
    const server = await underPrefix("plain");
    t.after(() => server.stop());
    const player = await Player.open(chromium.browser, desktop, "plain", server.url);
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await player.page.route("**/heights/0_2.js", (route) => released.then(() => route.continue()));
    await openTab(player, "Sight");
    await player.look(1400, 1300, 0.5, "&sight=1300,1300&range=1000&eye=30&target=0");
    await player.reads(".sight-result[aria-busy=true] .note", [
      "Bare ground only: trees and buildings are not counted. Finer heights are loading…",
    ]);
    assert.equal(await player.page.locator(".sight-picture").count(), 1);
    release();
    assert.deepEqual(
      await sightAt(player, [
        [1490, 1300],
        [1550, 1300],
      ]),
      ["seen", "hidden"],
    );
    await player.reads(".sight-result .note", [
      "Bare ground only: trees and buildings are not counted. Heights every 1 m.",
    ]);
  });

  test("says when a piece does not load, and check site names it", async () => {
    const piece = join(scratch, "plain", "viewer", "heights", "2_2.js");
    renameSync(piece, `${piece}.away`);
    assert.throws(
      () => tilewright("check", "site", "plain", "--json"),
      ({ stdout }) => stdout.includes("viewer/heights/2_2.js"),
    );
    const player = await Player.open(
      chromium.browser,
      desktop,
      "plain",
      `${(await fromFile("plain")).url}#sight=1300,1300`,
    );
    await player.reads(".sight-result", ["The heights did not load. Try again"]);
    renameSync(`${piece}.away`, piece);
    await pressNamed(player, "Try again");
    assert.deepEqual(await sightAt(player, [[1400, 1300]]), ["seen"]);
  });
});

describe("the surface that --relief auto recovered", () => {
  const build = (site, ...options) => tilewright("build", "shots", site, "--relief", "auto", ...options);
  const withGround = ["--heights", "shots/heights.asc"];
  const datesOf = (site) =>
    Object.fromEntries(
      readdirSync(join(scratch, site, "surface")).map((name) => [
        name,
        statSync(join(scratch, site, "surface", name)).mtimeMs,
      ]),
    );
  before(() => {
    tilewright(
      "capture",
      "simulate",
      "shots",
      "--solid",
      "--grid",
      "4x3",
      "--size",
      "1280x720",
      "--true-map",
    );
    build("island", ...withGround);
  });

  /** The simulator's own record of its trees and roofs. */
  function trueSurface() {
    const { width, height, data } = PNG.sync.read(readFileSync(join(scratch, "shots", "true-surface.png")));
    const scale = width / 400;
    return (x, z) => {
      const at = 4 * (Math.floor(height - z * scale) * width + Math.floor(x * scale));
      return data[at] * 256 + data[at + 1] + data[at + 2] / 256 - 32768;
    };
  }

  function trueGround() {
    const lines = readFileSync(join(scratch, "shots", "heights.asc"), "utf8")
      .trim()
      .split("\n")
      .map((line) => line.trim().split(/\s+/));
    const header = Object.fromEntries(
      lines.filter(({ length }) => length === 2).map(([name, value]) => [name.toLowerCase(), Number(value)]),
    );
    const rows = lines.filter(({ length }) => length > 2).reverse();
    const cellOf = (position, axis) =>
      Math.floor(
        (position - (header[`${axis}llcorner`] ?? header[`${axis}llcenter`] - header.cellsize / 2)) /
          header.cellsize,
      );
    return (x, z) => Number(rows[cellOf(z, "y")][cellOf(x, "x")]);
  }

  test("blocks the view as the true trees and roofs do", async () => {
    const [top, ground] = [trueSurface(), trueGround()];
    const [eye, height] = [[200, 150], 40];
    const places = Array.from({ length: 40 * 30 }, (_, i) => [
      5 + 10 * (i % 40),
      5 + 10 * Math.floor(i / 40),
    ]).filter((place) => ground(...place) > 1);
    const truth = places.map(([x, z]) => {
      const [from, to] = [ground(...eye) + height, ground(x, z) + 1.7];
      const shares = Array.from({ length: 399 }, (_, i) => (i + 1) / 400);
      const isClear = shares.every(
        (share) =>
          top(eye[0] + (x - eye[0]) * share, eye[1] + (z - eye[1]) * share) <= from + (to - from) * share,
      );
      return isClear ? "seen" : "hidden";
    });
    const agreement = async () =>
      (await sightAt(player, places)).filter((found, i) => found === truth[i]).length / places.length;

    const player = await Player.open(
      chromium.browser,
      desktop,
      "island",
      `${(await fromFile("island")).url}#sight=${eye}&range=250&eye=${height}`,
    );
    const withObstacles = await agreement();
    assert.match(
      (await player.texts(".sight-result .note"))[0],
      /^Ground, with the trees and roofs found in the imagery/,
    );
    await player.press(player.page.getByLabel("Trees and roofs block the view"));
    const bare = await agreement();
    assert.match((await player.texts(".sight-result .note"))[0], /^Bare ground only/);
    assert.ok(
      withObstacles > 0.9 && bare < 0.75,
      `agreement is ${withObstacles} with them, and ${bare} without`,
    );
    assert.deepEqual(player.problems, []);
  });

  test("is not written again by a rebuild, is mended by one, and outlasts export site", async () => {
    const dates = datesOf("island");
    assert.deepEqual(Object.keys(dates).sort(), ["0_0.js", "index.js"]);
    build("island", ...withGround);
    assert.deepEqual(datesOf("island"), dates);
    const piece = join(scratch, "island", "surface", "0_0.js");
    const content = readFileSync(piece);
    rmSync(piece);
    assert.throws(() => tilewright("check", "site", "island"));
    build("island", ...withGround);
    assert.deepEqual(readFileSync(piece), content);

    tilewright("export", "site", "island", "--archive", "-o", "archived");
    assert.deepEqual(readFileSync(join(scratch, "archived", "surface", "0_0.js")), content);
    tilewright("export", "site", "island");
    const player = await Player.open(
      chromium.browser,
      desktop,
      "island",
      `${(await fromFile("island")).url}#sight=200,150`,
    );
    await eventually(async () =>
      assert.match((await player.texts(".sight-result .note"))[0], /^The surface found in the imagery/),
    );
  });

  test("leaves the site when the relief comes from a file, which has no trees", () => {
    tilewright("build", "shots", "island", "--relief", "shots/heights.asc");
    assert.ok(!readdirSync(join(scratch, "island")).includes("surface"));
    assert.doesNotMatch(readFileSync(join(scratch, "island", "viewer", "map.js"), "utf8"), /surface/);
  });
});
