import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { altitudeAt, buildValley } from "./sites/valley.js";
import { assertNear } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import { everywhere } from "./support/player.js";

const eased = (t) => (t >= 1 ? 1 : 6 * t ** 5 - 15 * t ** 4 + 10 * t ** 3);

// 57 m north of the yard's north edge, which has a marker every 5 m, and over 100 m from its other edges.
const near = { x: 700, z: 357 };
const far = { x: 700, z: 470 };
const xsInReach = Array.from({ length: 41 }, (_, i) => 600 + 5 * i).filter(
  (x) => Math.hypot(x - near.x, 300 - near.z, altitudeAt(x, 300) - altitudeAt(near.x, near.z)) <= 100,
);

function markersOf({ page }) {
  return page.$$eval(".zone-marker", (markers) =>
    markers.map(({ dataset, style }) => ({
      state: dataset.state,
      alpha: Number(style.opacity),
      scale: Number(style.transform.match(/scale\((.*)\)/)[1]),
      heading: Number(style.transform.match(/rotate\((.*?)deg/)[1]),
    })),
  );
}

/** Leaves no marker showing, and the stopped clock at a frame. One is due every 16 ms. */
async function start(player) {
  await player.look(700, 340, 1);
  await player.pointAt(far.x, far.z);
  await player.reads("#readout .altitude", [`alt ${altitudeAt(far.x, far.z).toFixed(1)} m`]);
  await player.page.clock.runFor(1000);
  await player.page.clock.runFor(16 - (await player.page.evaluate(() => performance.now() % 16)));
  assert.deepEqual(await markersOf(player), []);
}

async function moveTo(player, { x, z }) {
  await player.pointAt(x, z);
  await player.reads("#readout .position", [`x ${x}.0  z ${z}.0`]);
}

async function assertAll(player, state, alpha, scale) {
  const markers = await markersOf(player);
  assert.equal(markers.length, xsInReach.length);
  for (const marker of markers) {
    assert.equal(marker.state, state);
    assertNear(marker.alpha, alpha, 0.001, "alpha");
    assertNear(marker.scale, scale, 0.001, "scale");
    assert.equal(marker.heading, 270);
  }
}

describe("zone markers", () => {
  before(buildValley);
  const prepare = async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
  };
  const tests = (current) => {
    test("appear within 100 m of the cursor and go again, with the game's timings and easing", async () => {
      const player = current();
      const { clock } = player.page;
      await start(player);
      await moveTo(player, near);
      let elapsed = 0;
      for (const time of [0, 96, 208, 304, 400, 496, 512]) {
        await clock.runFor(time - elapsed);
        elapsed = time;
        await assertAll(
          player,
          time < 500 ? "appearing" : "visible",
          eased(time / 300),
          0.1 + 0.9 * eased(time / 400),
        );
      }
      const places = (await player.boxes(".zone-marker")).sort((a, b) => a.x - b.x);
      xsInReach.forEach((x, i) => {
        const [column, row] = player.pixelOf(x, 300);
        assertNear(Math.hypot(places[i].x - column, places[i].y - row), 0, 1, `the marker at ${x}`);
      });

      await moveTo(player, far);
      await clock.runFor(64);
      await assertAll(player, "disappearing", 1 - eased(64 / 200), 1);
      await moveTo(player, near);
      await clock.runFor(96);
      await assertAll(player, "appearing", eased(96 / 300), 0.1 + 0.9 * eased(96 / 400));
      await moveTo(player, far);
      await clock.runFor(192);
      assert.equal((await markersOf(player))[0].state, "disappearing");
      await clock.runFor(16);
      assert.deepEqual(await markersOf(player), []);
    });

    test("come and go at once when motion is reduced, and not while their layer is off", async () => {
      const player = current();
      await player.page.emulateMedia({ reducedMotion: "reduce" });
      await start(player);
      await moveTo(player, near);
      await assertAll(player, "visible", 1, 1);
      await moveTo(player, far);
      assert.deepEqual(await markersOf(player), []);
      await player.look(700, 340, 1, "&hide=marker");
      await moveTo(player, near);
      assert.deepEqual(await markersOf(player), []);
    });
  };
  everywhere(useChromium(), "valley", tests, { device: { reducedMotion: "no-preference" }, prepare });
});
