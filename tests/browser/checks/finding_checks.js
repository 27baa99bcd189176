// How a player finds things on the island: the search, the nearest caches, zones and popups.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, eventually } from "../support/assertions.js";
import {
  assertView,
  overlap,
  pixelNow,
  pressKeys,
  pressOn,
  shown,
  still,
  typeInSearch,
} from "../support/gestures.js";

/** Nothing may lie over the middle of the element. Marks that take no clicks count as the map under them. */
async function assertInSight(player, selector) {
  await still(player);
  const [mark] = await shown(player, selector);
  assert.ok(mark && mark.x > 0 && mark.y > 0 && mark.x < player.width && mark.y < player.height, selector);
  const covers = await shown(player, ".panel, .leaflet-popup-content-wrapper");
  const middle = { left: mark.x - 2, right: mark.x + 2, top: mark.y - 2, bottom: mark.y + 2 };
  assert.deepEqual(
    covers.filter((cover) => overlap(cover, middle)),
    [],
    `over ${selector}`,
  );
}

export function findingChecks(current) {
  test("the search takes keys that come before it has loaded", async () => {
    const player = current();
    await player.page.$eval("#search-text", (input) => {
      input.focus();
      input.value = "belvignac";
      input.dispatchEvent(new Event("input"));
      for (const key of ["ArrowDown", "Enter"]) input.dispatchEvent(new KeyboardEvent("keydown", { key }));
    });
    await player.reads(".popup strong", ["Belvignac Hill"]);
  });

  test("the search forgives slips, and puts a town above a hill", async () => {
    const player = current();
    for (const [typed, ...expected] of [
      ["belvignak", "Belvignac", "Belvignac Hill"],
      ["chantion", "Chantoin"],
      ["chntoin", "Chantoin"],
      ["deuxponts", "Deux Ponts", "DeuxPonts Ridge"],
      ["st aubin", "Saint Aubin", "St Aubin Hill"],
      ["saint aubin h", "St Aubin Hill"],
      ["aubin", "Saint Aubin", "St Aubin Hill"],
      ["lakowo", "Łąkowo"],
      ["sonder", "Søndervik"],
      ["grossheide", "Großheide"],
      ["xylophone"],
    ]) {
      await typeInSearch(player, typed);
      await player.reads("#search-results .name", expected);
    }
  });

  test("the search reads a grid square however it is written", async () => {
    const player = current();
    for (const [typed, ...expected] of [
      ...["047,069", "047-069", "Grid 047 069", "047, 069", "047/069", "grid 047069"].map((form) => [
        form,
        "Grid 047 069",
      ]),
      ["4750,6950", "x 4750.0  z 6950.0"],
      ["47,69", "x 47.0  z 69.0", "Grid 047 069"],
      ["4750,5 6950,5", "x 4750.5  z 6950.5"],
      ["4750,31.5,6950", "x 4750.0  z 6950.0"],
      ["47 -69", "x 47.0  z -69.0"],
    ]) {
      await typeInSearch(player, typed);
      await player.reads("#search-results .name", expected);
    }
    await typeInSearch(player, "047,069");
    await pressKeys(player, "Enter");
    await player.reads("#nearest h2, #nearest small span:first-child", ["047 069", "x 4750.0  z 6950.0"]);
    await assertInSight(player, ".picked");
  });

  test("a chosen cache has its own icon, and the pin, the distance and the bearing stay", async () => {
    const player = current();
    await player.look(4000, 4000, 0.3, "&pin=4000,4000");
    await player.reads('.cluster[title$="3"]', ["3"]);
    await pressOn(player, "#nearest .row", "Shed");
    // A triangle of 240, 320 and 400 m, whose smaller angle is 36.87 degrees.
    await player.reads(".popup strong, .popup .way b", ["Shed", "400 m  143°"]);
    await assertInSight(player, ".picked");
    await assertInSight(player, '.pin.chosen[title^="Shed"]');
    await player.reads(".cluster", ["2"]);
    const [[icon], [x, y]] = [await player.boxes(".pin.chosen"), await pixelNow(player, 4240, 3680)];
    assertNear(Math.hypot(icon.x - x, icon.y - y), 0, 1.5, "the icon's way from the cache");

    await pressOn(player, ".popup button", "Close");
    await player.reads("#nearest [aria-current] :is(.distance, .bearing)", ["400 m", "143°"]);
    assert.equal((await shown(player, "#nearest, .pin.chosen")).length, 2);
    await pressOn(player, "#nearest header button");
    await player.reads(".cluster, .pin.chosen", ["3"]);
  });

  test("a zone's details open from inside it, from the search and by Tab", async () => {
    const player = current();
    const assertOpen = async () => {
      await player.reads(".popup strong, .popup .facts div:nth-child(2)", ["Old quarry", "Area0.20 km²"]);
      await pressKeys(player, "Escape");
      await player.reads(".popup", []);
    };
    await player.look(5100, 3100, 0.5);
    await still(player);
    await player.pick(5100, 3100);
    await pressOn(player, "#nearest button", "In Old quarry");
    await assertOpen();

    await player.look(1000, 1000, 0.5);
    await typeInSearch(player, "quary");
    await pressOn(player, "#search-results li");
    // Halfway across the L's upright arm, and not in the corner that it leaves out.
    await player.reads(".popup .facts div:last-child dd", ["x 5100.0  z 3300.0"]);
    await assertOpen();

    await player.look(5300, 3300, 0.2);
    await player.page.focus("#map");
    await pressKeys(player, "Tab");
    await player.reads("#map :focus", ["Old quarry"]);
    await pressKeys(player, "Enter");
    await assertOpen();
    await player.reads("#map :focus", ["Old quarry"]);
  });

  test("a popup hides ids, and keeps other fields", async () => {
    const player = current();
    await player.look(4030, 4040, 1);
    await player.pick(4030, 4040);
    await player.reads(".popup dt", ["Grid", "Ground", "Position", "Valid", "Guard"]);
  });

  test("Escape closes one thing at a time, the last opened first", async () => {
    const player = current();
    const assertOpen = (expected) =>
      eventually(async () => {
        const counts = await Promise.all([".popup", ".picked", "#layers"].map((part) => shown(player, part)));
        assert.deepEqual(
          counts.map(({ length }) => length),
          expected,
        );
      });
    await player.look(4000, 4000, 1, "&pin=4000,4000");
    await pressOn(player, "#nearest .row", "Cellar");
    await assertOpen([1, 1, 0]);
    await pressKeys(player, "Escape");
    await assertOpen([0, 1, 0]);
    await pressKeys(player, "l");
    await assertOpen([0, 1, 1]);
    await pressKeys(player, "/", "Escape");
    await assertOpen([0, 1, 1]);
    await pressKeys(player, "Escape");
    await assertOpen([0, 1, 0]);
    await pressKeys(player, "Escape");
    await assertOpen([0, 0, 0]);
  });
}

export function linkChecks(current) {
  const back = ({ page }) => page.evaluate(() => history.back());

  test("Back returns to the opening view, from a link and from a search", async () => {
    const player = current();
    const { page } = player;
    await page.goto(page.url().replace(/#.*/, ""));
    const opening = await page.evaluate(() => {
      const { map } = window.tilewright;
      return { x: map.getCenter().lng, z: map.getCenter().lat, zoom: map.getZoom() };
    });
    await page.evaluate(() => void (location.hash = "at=1000,2000&zoom=5&pin=1000,2000&hide=grid-lines"));
    await assertView(player, { zoom: 5 });
    await back(player);
    await assertView(player, opening);
    assert.equal((await shown(player, "#nearest")).length, 0);
    assert.notEqual((await shown(player, ".eastings span")).length, 0);

    await typeInSearch(player, "chantoin");
    await pressOn(player, "#search-results li");
    await player.reads(".popup strong", ["Chantoin"]);
    await back(player);
    await assertView(player, opening);
  });

  test("a link may have a zoom alone", async () => {
    const player = current();
    await player.follow("zoom=4");
    await assertView(player, { x: 4000, z: 4000, zoom: 4 });
  });

  test("a reload straight after a change keeps it, and keeps a pin that is out of sight", async () => {
    const player = current();
    const { page } = player;
    await player.follow("at=4000,4000&zoom=5&pin=4000,4000");
    await still(player);
    await page.evaluate(() => {
      window.isOld = true;
      window.tilewright.map.setView([2000, 6000], 5, { animate: false });
      for (const [key, code] of [
        ["g", "KeyG"],
        ["+", "Equal"],
      ])
        dispatchEvent(new KeyboardEvent("keydown", { key, code }));
      setTimeout(() => location.reload());
    });
    await eventually(async () =>
      assert.ok(await page.evaluate(() => !window.isOld && Boolean(window.tilewright))),
    );
    await assertView(player, { x: 6000, z: 2000, zoom: 6 });
    await player.reads("#nearest h2, .eastings span", ["040 040"]);
  });
}
