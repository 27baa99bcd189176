// The mouse, the fingers and the keys on the island, with the map's animations on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { side } from "../sites/island.js";
import { assertNear, eventually } from "../support/assertions.js";
import { assertView, drag, pixelNow, pressKeys, shown, still, viewOf } from "../support/gestures.js";

/** Begins a zoom that would last a minute, so that what follows meets it however slow the machine is. */
async function beginSlowZoom({ page }) {
  await page.evaluate(async () => {
    // The timer of an earlier zoom would end this one.
    await new Promise((resolve) => setTimeout(resolve, 260));
    const style = document.head.appendChild(document.createElement("style"));
    style.textContent = "#map .leaflet-zoom-anim .leaflet-zoom-animated { transition-duration: 60s }";
    const { map } = window.tilewright;
    const setTimer = window.setTimeout;
    window.setTimeout = (action, wait) => (wait === 250 ? 0 : setTimer(action, wait));
    map.getContainer().focus();
    map.once("zoomend", () => {
      style.remove();
      window.setTimeout = setTimer;
    });
    map.zoomIn();
  });
  await eventually(async () => assert.equal((await page.$$(".leaflet-zoom-anim")).length, 1));
}

/** The events carry their own times, since a slow machine would otherwise part the two taps. */
async function doubleTap({ page, isPhone }, x, y) {
  if (!isPhone) return page.mouse.dblclick ? page.mouse.dblclick(x, y) : page.mouse.click(x, y, { count: 2 });
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const [i, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
    const touchPoints = type === "touchStart" ? [{ x, y }] : [];
    await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + 0.06 * i });
  }
  await session.detach();
}

/** A key as another layout sends it. */
function pressAs({ page }, key, code) {
  return page.evaluate(
    (init) =>
      document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true }),
      ),
    { key, code },
  );
}

export function inputChecks(current) {
  test("a double click zooms where the nearest card would open under it", async () => {
    const player = current();
    await player.look(3000, 1000, 1, "&pin=3000,1000");
    const [card] = await shown(player, "#nearest");
    await player.look(3000, 1000, 1);
    const [x, y] = [Math.round(card.x), Math.round(card.y)];
    const place = [3000 + x - player.width / 2, 1000 - y + player.height / 2];
    const { zoom } = await viewOf(player);
    await doubleTap(player, x, y);
    await assertView(player, { zoom: zoom + 1 });
    const [xAfter, yAfter] = await pixelNow(player, ...place);
    assertNear(Math.hypot(xAfter - x, yAfter - y), 0, 3, "the way that the place has moved");
    assert.deepEqual(await shown(player, "#nearest, .popup"), []);
  });

  test("a drag during a zoom moves the map, and picks nothing", async () => {
    const player = current();
    await player.look(3000, 1000, 0.5);
    const { zoom } = await viewOf(player);
    await beginSlowZoom(player);
    const [x, y] = [player.width / 2, player.height / 2];
    await drag(player, [
      [x, y],
      [x - 100, y + 60],
    ]);
    await assertView(player, { x: 3100, z: 1060, zoom: zoom + 1 }, 2);
    assert.deepEqual(await shown(player, "#nearest"), []);
  });

  test("keys during a zoom or a pan all count", async () => {
    const player = current();
    await player.look(3000, 1000, 0.25);
    const { zoom } = await viewOf(player);
    await beginSlowZoom(player);
    await pressKeys(player, "+", "ArrowRight", "ArrowRight", "ArrowUp");
    await assertView(player, { x: 3160, z: 1080, zoom: zoom + 2 }, 2);
  });

  test("the grid's numbers come back after G during a zoom", async () => {
    const player = current();
    await player.look(3000, 1000, 0.5);
    await beginSlowZoom(player);
    await pressKeys(player, "g");
    await still(player);
    assert.deepEqual(await shown(player, ".eastings span"), []);
    await pressKeys(player, "g");
    assert.ok((await shown(player, ".eastings span")).some(({ text }) => text === "030"));
  });

  test("the island cannot be dragged, keyed or linked out of sight", async () => {
    const player = current();
    const { width, height } = player;
    const assertCornerAtQuarter = async (what) => {
      await still(player);
      const [x, y] = await pixelNow(player, side, side);
      assertNear(x, width / 4, 2, `the east edge after ${what}`);
      assertNear(y, (3 * height) / 4, 2, `the north edge after ${what}`);
    };
    await player.look(side, side - 200, 0.2);
    for (let i = 0; i < 2; i++)
      await drag(player, [
        [width - 80, 100],
        [60, height - 100],
      ]);
    await assertCornerAtQuarter("drags");
    await player.look(side, side, 0.2);
    await pressKeys(player, ...Array(4).fill(["ArrowRight", "ArrowUp"]).flat());
    await assertCornerAtQuarter("keys");
    await player.look(90_000, 90_000, 0.2);
    await assertCornerAtQuarter("a link");
  });

  test("the readout and the card never round into the next square", async () => {
    const player = current();
    for (const [x, z, ...expected] of [
      [4799.97, 6899.99, "047 068", "x 4799.9  z 6899.9"],
      [4800, 6900, "048 069", "x 4800.0  z 6900.0"],
      [4791.26, -0.02, "047 999", "x 4791.3  z -0.1"],
    ]) {
      await player.look(x, z, 2);
      await player.page.focus("#map");
      await pressKeys(player, "Enter");
      await player.reads("#nearest h2, #nearest small span:first-child", expected);
      await player.look(x, z, 2);
      await player.reads("#readout :is(.grid, .position)", expected);
    }
  });

  test("shortcuts go by the key's place, and signs by the sign", async () => {
    const player = current();
    await player.look(3000, 1000, 0.5);
    await player.page.focus("#map");
    const { zoom } = await viewOf(player);
    await pressAs(player, "п", "KeyG");
    await player.reads(".eastings span", []);
    await pressAs(player, "к", "KeyR");
    await eventually(async () => assert.equal((await shown(player, "#ruler")).length, 1));
    await pressKeys(player, "Escape");
    // A German keyboard has its minus where a US one has the slash.
    await pressAs(player, "-", "Slash");
    await assertView(player, { zoom: zoom - 1 });
    await pressAs(player, "à", "Digit0");
    await eventually(async () => assert.ok((await pixelNow(player, side, side))[0] < player.width));
    await pressAs(player, ".", "Slash");
    assert.equal(await player.page.evaluate(() => document.activeElement.id), "search-text");
    await pressKeys(player, "Escape");
  });
}
