// The page's calculations of sight, on surfaces whose answers follow from geometry. They need no browser.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { surveyRoute } from "../../export/viewer/web/planning/route/route_survey.js";
import { hidden, unknown, viewshed, visible } from "../../export/viewer/web/planning/sight/viewshed.js";
import { assertNear } from "./support/assertions.js";

const noPause = { rest: async () => {} };
const [radius, cell] = [150, 2];
const side = 2 * radius + 1;
const placeOf = (i) => [((i % side) - radius) * cell, (radius - Math.floor(i / side)) * cell];

function gridOf(heightAt) {
  const metres = Float32Array.from({ length: side ** 2 }, (_, i) => heightAt(...placeOf(i)));
  return { columns: side, rows: side, cell: [cell, cell], metres };
}

/** The eye is at 0, 0. */
async function viewOf(groundAt, sighting, obstaclesAt) {
  const relief = { ground: gridOf(groundAt), obstacles: obstaclesAt && gridOf(obstaclesAt) };
  const view = await viewshed(relief, { range: radius * cell, waterLevel: -Infinity, ...sighting }, noPause);
  return view && { ...view, at: (x, z) => view.cells[(radius - z / cell) * side + radius + x / cell] };
}

/** `expected` gives undefined for a cell that is too near an edge to tell. */
function assertCells({ cells }, expected) {
  const judged = [...cells].map((found, i) => ({ at: placeOf(i), found, wanted: expected(...placeOf(i)) }));
  const told = judged.filter(({ wanted }) => wanted !== undefined);
  assert.ok(told.length > 0.9 * judged.length);
  assert.deepEqual(told.filter(({ found, wanted }) => found !== wanted).slice(0, 5), []);
}

describe("a view", () => {
  test("of a tilted plane shows all within range, even from the ground", async () => {
    const view = await viewOf((x, z) => x / 8 - z / 4, { eye: 0.01, target: 0, range: 201 });
    assertCells(view, (x, z) => (Math.hypot(x, z) <= 201 ? visible : unknown));
    assert.equal(view.visibleShare, 1);
  });

  test("of a dome ends at the horizon, and reaches further for a tall target", async () => {
    // On z = -r² / 2R, a height h sees as far as √(2Rh).
    const dome = (x, z) => -(x * x + z * z) / 10_000;
    for (const [target, horizon] of [
      [0, 100],
      [2.25, 250],
    ]) {
      assertCells(await viewOf(dome, { eye: 1, target }), (x, z) => {
        const distance = Math.hypot(x, z);
        if (Math.abs(distance - horizon) < 4) return undefined;
        return distance > 300 ? unknown : distance < horizon ? visible : hidden;
      });
    }
  });

  test("has a wall's shadow, whose length follows from similar triangles", async () => {
    for (const [east, north] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      const wall = (x, z) => (x * east + z * north === 100 && Math.abs(x * north + z * east) <= 40 ? 10 : 0);
      assertCells(await viewOf(wall, { eye: 30, target: 0 }), (x, z) => {
        const [ahead, aside] = [x * east + z * north, Math.abs(x * north + z * east)];
        if (Math.hypot(x, z) > 300) return unknown;
        if (ahead === 150 || Math.abs(aside - 0.41 * ahead) < 4) return undefined;
        return ahead > 100 && ahead < 150 && aside < 0.4 * ahead ? hidden : visible;
      });
    }
  });

  test("is blocked by trees, while the target stays on the ground under them", async () => {
    const wood = (x) => (x >= 100 && x <= 120 ? 15 : NaN);
    const { at } = await viewOf(() => 0, { eye: 2, target: 2 }, wood);
    assert.deepEqual([at(98, 0), at(110, 0), at(250, 0), at(-250, 0)], [visible, hidden, hidden, visible]);
  });

  test("sees a boat over a shore that hides the sea bed", async () => {
    const coast = (x) => (x < 50 ? 0 : -30);
    assert.equal((await viewOf(coast, { eye: 2, target: 1 })).at(200, 0), hidden);
    const view = await viewOf(coast, { eye: 2, target: 1, waterLevel: 0 });
    assert.deepEqual([view.at(200, 0), view.hasDepths], [visible, true]);
  });

  test("passes over a gap in the heights, and does not start in one", async () => {
    const { at } = await viewOf((x) => (x > 50 && x < 100 ? NaN : 0), { eye: 2, target: 0 });
    assert.deepEqual([at(70, 0), at(200, 0)], [unknown, visible]);
    assert.equal(await viewOf((x) => (x < 10 ? NaN : 0), { eye: 2, target: 0 }), undefined);
  });

  test("of hills agrees with a ray marched to each cell", async () => {
    for (const seed of [1, 2, 3]) {
      const hills = (x, z) =>
        14 * Math.sin(x / 47 + seed) * Math.cos(z / 61 - 2 * seed) + 4 * Math.sin((x + seed * z) / 29);
      const eye = hills(0, 0) + 12;
      const isSeen = (x, z) =>
        Array.from({ length: 199 }, (_, i) => (i + 1) / 200).every(
          (share) => hills(x * share, z * share) <= eye + (hills(x, z) + 1 - eye) * share,
        );
      const { cells } = await viewOf(hills, { eye: 12, target: 1 });
      const tried = [...cells.keys()].filter((i) => i % 29 === 0 && cells[i] !== unknown);
      const seen = tried.filter((i) => isSeen(...placeOf(i)));
      assert.ok(seen.length > 0.1 * tried.length && seen.length < 0.9 * tried.length, "the hills hide some");
      const wrong = tried.filter((i) => seen.includes(i) !== (cells[i] === visible));
      assert.ok(wrong.length < 0.005 * tried.length, `${wrong.length} of ${tried.length} differ`);
    }
  });
});

describe("a route", () => {
  function surveyOver(heightAt, xs, eye = 2) {
    const at = async (points) => ({
      ground: Float32Array.from(points, ({ x }) => heightAt(x)),
      basis: "ground",
    });
    const settings = {
      terrain: { cell: async () => 2, at },
      choices: { eye, target: 2 },
      waterLevel: -Infinity,
    };
    return surveyRoute(
      xs.map((x) => ({ x, z: 0 })),
      settings,
      noPause,
    );
  }

  test("climbs each hill, but not the noise of its heights", async () => {
    // Three and a half waves, from a trough to a crest.
    const waves = await surveyOver((x) => -20 * Math.cos((Math.PI * x) / 100), [0, 250, 700]);
    assertNear(waves.climb, 160, 0.01);
    assertNear(waves.descent, 120, 0.01);
    const rough = await surveyOver((x) => x / 100 + 0.2 * (x % 2), [0, 1000]);
    assertNear(rough.climb, 10, 0.25);
  });

  test("has each leg judged from the eye at its start", async () => {
    const wall = (x) => (x === 100 ? 10 : x > 900 ? NaN : 0);
    const { legs } = await surveyOver(wall, [0, 400, 0, 1000], 20);
    // At the wall, the line is 15.5 m high on the way out and 6.5 m on the way back.
    assert.deepEqual(
      legs.map(({ sight }) => sight),
      ["clear", "blocked", "unknown"],
    );
    assert.equal(legs[1].blockedAt.point.x, 100);
  });
});
