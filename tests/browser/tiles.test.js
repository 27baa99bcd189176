import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { archiveTwin } from "./sites/valley.js";
import { assertNear, eventually, numbersIn } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import { fromFile, served, underPrefix } from "./support/hosts.js";
import { Player, desktop, everywhere, phone } from "./support/player.js";
import { scratch, tilewright, writeCapture, writeFiles } from "./support/scratch.js";

// An odd pitch, negative positions and a grid that is not square.
const capture = {
  xs: [-300, -200, -100, 0, 100, 200],
  zs: [-100, 0, 100, 200],
  pitch: 125,
  width: 200,
  height: 160,
};
const landmark = { x: -137.6, z: 161.6, side: 16 };
const bare = "&hide=grid-lines";

function colourAt(x, z) {
  const onLandmark = Math.max(Math.abs(x - landmark.x), Math.abs(z - landmark.z)) < landmark.side / 2;
  return onLandmark ? [255, 100, 0] : [0, 100, 0];
}

/** The centre and side of the red in a square of the screen. What is white or grey, as controls are, is not red. */
async function findLandmark(player, [x, y], reach) {
  const clip = { x: Math.round(x - reach), y: Math.round(y - reach), width: 2 * reach, height: 2 * reach };
  const { width, height, data } = await player.screen(clip);
  const sum = { red: 0, x: 0, y: 0 };
  for (let i = 0; i < width * height; i++) {
    const red = Math.max(0, data[4 * i] - data[4 * i + 2]) / 255;
    sum.red += red;
    sum.x += red * ((i % width) + 0.5);
    sum.y += red * (Math.floor(i / width) + 0.5);
  }
  const ratio = width / clip.width;
  return {
    x: clip.x + sum.x / sum.red / ratio,
    y: clip.y + sum.y / sum.red / ratio,
    side: Math.sqrt(sum.red) / ratio,
  };
}

async function assertLandmarkInPlace(player, scales) {
  for (const scale of scales) {
    await player.look(landmark.x + 20, landmark.z - 15, scale, bare);
    const [x, y] = player.pixelOf(landmark.x, landmark.z);
    const found = await findLandmark(player, [x, y], 8 * Math.ceil(scale + 0.5));
    // Leaflet rounds the view to whole pixels, and tiles overlap by one.
    assertNear(found.x, x, 1.5 + scale / 2, `x at ${scale}`);
    assertNear(found.y, y, 1.5 + scale / 2, `y at ${scale}`);
    assertNear(found.side, landmark.side * scale, 1, `size at ${scale}`);
  }
}

async function assertTileNumbers(player, expected) {
  await player.look(landmark.x, landmark.z, 1.25, "&show=tile-numbers");
  const [x, y] = player.pixelOf(landmark.x, landmark.z);
  const tiles = await player.boxes(".tile-outline");
  assert.equal(
    tiles.findLast((box) => box.left <= x && x < box.right && box.top <= y && y < box.bottom).text,
    expected,
  );
}

describe("tiles", () => {
  before(() => {
    writeCapture("shots", capture, colourAt);
    rmSync(join(scratch, "shots", "eden_200_200.png"));
    const options = ["--pitch", "125", "--format", "png", "--background", "#ffffff"];
    tilewright("build", "shots", "field", ...options);
    tilewright("build", "shots", "enfusion", "--layout", "enfusion", ...options);
    archiveTwin("field");
  });
  const chromium = useChromium();

  async function visit(host, site, device, check) {
    const server = await host(site);
    let player;
    try {
      player = await Player.open(chromium.browser, device, site, server.url);
      await check(player);
    } finally {
      await player?.page
        .context()
        .close()
        .catch(() => {});
      server.stop();
    }
  }

  everywhere(chromium, "field", (current) => {
    test("show a landmark's pixels at its world position", () =>
      assertLandmarkInPlace(current(), [0.625, 1.25, 5]));

    test("are numbered as their paths are", async () => {
      const {
        levels,
        xyz_origin: [west, north],
      } = current().manifest;
      const [column, row] = [landmark.x - west, north - landmark.z].map((metres) => Math.floor(metres / 100));
      await assertTileNumbers(current(), `${levels - 1}/${column}/${row}`);
    });

    test("have no hairline between them at any zoom", async () => {
      const player = current();
      for (const scale of [0.77, 1.25, 3.1]) {
        // Four tiles meet here. The strip is clear of the phone's crosshair, and the background is white.
        await player.look(-50 - 60 / scale, 50, scale, bare);
        const [x, y] = player.pixelOf(-50, 50);
        const { data } = await player.screen({ x: x - 24, y: y - 24, width: 48, height: 48 });
        const stray = data.findIndex((level, i) => Math.abs(level - [0, 100, 0, 255][i % 4]) > 2);
        assert.equal(stray, -1, `level ${data[stray]} at a scale of ${scale}`);
      }
    });

    test("are not asked for where there are none", async () => {
      const player = current();
      await player.look(200, 200, 2.5, bare);
      const [x, y] = player.pixelOf(180, 180);
      assert.deepEqual(
        [...(await player.screen({ x, y, width: 1, height: 1 })).data.subarray(0, 3)],
        [255, 255, 255],
      );
      assert.equal(await player.page.isVisible("#notice"), false);
    });
  });

  test("are in place in the enfusion layout too", () =>
    visit(fromFile, "enfusion", desktop, async (player) => {
      await assertLandmarkInPlace(player, [0.3125, 1.25, 5]);
      await assertTileNumbers(player, "0/-1/2");
      assert.deepEqual(player.problems, []);
    }));

  test("follow an animated zoom, with the readout", () =>
    visit(served, "field-archive", { ...desktop, reducedMotion: "no-preference" }, async (player) => {
      await player.look(landmark.x, landmark.z, 0.625, bare);
      await player.pressButton("Zoom in");
      await eventually(async () =>
        assertNear((await findLandmark(player, [500, 350], 24)).side, 16 * 1.25, 0.5),
      );
      await player.page.mouse.move(600, 350);
      assertNear(numbersIn((await player.texts("#readout .position"))[0])[0], landmark.x + 100 / 1.25, 1);
      assert.deepEqual(player.problems, []);
    }));

  test("grow on a double tap, which picks nothing", () =>
    visit(fromFile, "field", phone, async (player) => {
      await player.page.clock.install({ time: 0 });
      await player.page.clock.pauseAt(3_600_000);
      await player.look(0, 50, 0.625);
      for (const wait of [100, 1000]) {
        await player.pick(0, 0);
        await player.page.clock.runFor(wait);
      }
      assert.equal(
        await player.page.evaluate(() => window.tilewright.map.getZoom()),
        player.manifest.levels - 1,
      );
      assert.equal(await player.page.isVisible("#nearest"), false);
    }));

  test("come from the coarsest level that an archive has", () => {
    tilewright("build", "shots", "shallow", "--pitch", "125", "--format", "png", "--background", "#006400");
    archiveTwin("shallow");
    const script = join(scratch, "shallow-archive", "viewer", "map.js");
    writeFiles({
      "shallow-archive/viewer/map.js": `${readFileSync(script)}tilewrightManifest.coverage.splice(0, 2, [], []);`,
    });
    return visit(served, "shallow-archive", desktop, async (player) => {
      await assertLandmarkInPlace(player, [0.2]);
      assert.deepEqual(player.problems, []);
    });
  });

  test("that an archive cannot give are reported, until it gives some again", () => {
    cpSync(join(scratch, "field-archive"), join(scratch, "broken"), { recursive: true });
    const archive = join(scratch, "broken", "tiles.pmtiles");
    const whole = readFileSync(archive);
    rmSync(archive);
    return visit(served, "broken", desktop, async (player) => {
      await player.reads("#notice p", ["tiles.pmtiles could not be read. The host answered 404."]);
      writeFileSync(archive, whole);
      await assertLandmarkInPlace(player, [1.25]);
      assert.equal(await player.page.isVisible("#notice"), false);
    });
  });

  for (const [name, device] of Object.entries({ desktop, phone })) {
    test(`in an archive need HTTP with Range, as the page says on a ${name}`, async () => {
      assert.ok(!readdirSync(join(scratch, "field-archive")).includes("tiles"));
      for (const [host, heading] of [
        [fromFile, "This map needs HTTP"],
        [underPrefix, "This host ignores Range requests"],
      ]) {
        await visit(host, "field-archive", device, async (player) => {
          await player.reads("#notice :is(h2, code)", [heading, "tilewright serve SITE"]);
          assert.equal(await player.page.isVisible("#notice"), true);
          assert.deepEqual(player.problems, []);
        });
      }
    });
  }
});
