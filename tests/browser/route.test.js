import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import {
  buildPlain,
  dragGround,
  enter,
  fieldsOf,
  lookClearOfCards,
  onBothDevices,
  pressNamed,
} from "./sites/planning_site.js";
import { assertNear, eventually, numbersIn } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import { drag } from "./support/gestures.js";

const routeIs = (player, expected) => eventually(() => assert.equal(fieldsOf(player).get("ruler"), expected));

async function pickRoute(player, ...points) {
  await pressNamed(player, "Ruler (R)");
  for (const point of points) await player.pick(...point);
}

describe("a route", () => {
  before(buildPlain);
  onBothDevices(useChromium(), "plain", (current) => {
    test("shows its start, direction, legs and climb, and its ends can be swapped", async () => {
      const player = current();
      await lookClearOfCards(player, 1200, 2200, 0.5);
      await pickRoute(player, [1000, 2100], [1280, 2100], [1400, 2260]);
      await player.reads(".leg-length", ["280 m", "200 m"]);
      await player.reads(".leg-bearing", ["090°", "037°"]);
      await player.reads(".climb", ["Climb 50 m, descent 30 m"]);
      await player.reads(".profile text", ["1", "2", "3", "10 to 60 m", ""]);
      const arrows = () =>
        player.page.$$eval(".leg-arrow", (all) =>
          all.map(({ style }) => Math.round(/[\d.]+/.exec(style.transform))),
        );
      assert.deepEqual(await arrows(), [90, 37]);

      await pressNamed(player, "Done");
      await pressNamed(player, "Swap ends");
      await player.reads(".leg-bearing", ["217°", "270°"]);
      await player.reads(".climb", ["Climb 30 m, descent 50 m"]);
      assert.deepEqual(await arrows(), [217, 270]);
      const [start] = await player.boxes(".handle.start");
      assertNear(
        Math.hypot(start.x - player.pixelOf(1400, 2260)[0], start.y - player.pixelOf(1400, 2260)[1]),
        0,
        1.5,
      );
    });

    test("says whether each leg is clear, by the finer heights and the eye's height", async () => {
      const player = current();
      await player.follow("ruler=1301,1300;1701,1300;1701,1700");
      await eventually(async () => {
        const [blocked, clear] = await player.texts(".verdict");
        assertNear(numbersIn(blocked)[0], 200, 1, blocked);
        assert.equal(clear, "Clear view");
      });
      await player.reads("#ruler .note", ["Bare ground only: trees and buildings are not counted."]);
      await player.press(player.page.locator("#ruler summary"));
      // Halfway, the line is at the mean of the eye and the target, and the wall is 10 m high.
      await enter(player, "Eye (m)", 18.5);
      await player.reads(".verdict", ["Clear view", "Clear view"]);
      await enter(player, "Eye (m)", 18);
      await player.reads(".verdict.blocked", ["Blocked at 200 m"]);
      assert.equal(fieldsOf(player).get("eye"), "18");
    });

    test("is not changed by a stray tap or by any key once it is finished", async () => {
      const player = current();
      const route = "1200,2100;1400,2100";
      await lookClearOfCards(player, 1300, 2150, 0.5);
      await pickRoute(player, [1200, 2100], [1400, 2100]);
      await player.page.keyboard.press("Escape");
      assert.equal(await player.page.isVisible("#ruler"), true, "the first Escape only finishes it");
      await player.page.keyboard.press("Backspace");
      await player.pick(1200, 2100);
      await player.pick(1300, 2250);
      await player.page.waitForSelector("#nearest:not([hidden])");
      for (const key of ["Escape", "Escape", "Escape", "r", "r"]) await player.page.keyboard.press(key);
      await routeIs(player, route);
      await player.reads(".ruler-point", ["1", "2"]);
      assert.equal(await player.page.isVisible("#ruler"), false);

      await player.page.reload();
      await player.press(player.page.locator(".ruler-point").first());
      await pressNamed(player, "Close the ruler");
      await player.reads(".ruler-point", []);
      await pressNamed(player, "Ruler (R)");
      await pressNamed(player, "Undo");
      await routeIs(player, route);
    });

    test("snaps to an icon and to a name's dot, but not to a name's text", async () => {
      const player = current();
      await lookClearOfCards(player, 980, 1080, 1);
      await pickRoute(player, [1036, 1045], [925, 1124]);
      await routeIs(player, "1030,1040;930,1120");
      await dragGround(player, [930, 1120], [900, 1020]);
      await routeIs(player, "1030,1040;900,1020");
      await dragGround(player, [1030, 1040], [934, 1116]);
      await routeIs(player, "930,1120;900,1020");
      await dragGround(player, [900, 1020], [1024, 1036]);
      await routeIs(player, "930,1120;1030,1040");

      const [name] = await player.boxes(".label-text");
      const [dotX] = player.pixelOf(930, 1120);
      const onText = [Math.round(dotX + (name.x >= dotX ? 60 : -60)), Math.round(name.y)];
      assert.ok(name.left < onText[0] && onText[0] < name.right);
      const lastX = () => numbersIn(fieldsOf(player).get("ruler")).at(-2);
      await (player.isPhone ? player.page.touchscreen.tap(...onText) : player.page.mouse.click(...onText));
      await player.reads(".ruler-point", ["1", "2", "3"]);
      assertNear(lastX(), 930 + onText[0] - dotX, 1, "a click on the text");
      await pressNamed(player, "Remove the last point");
      await drag(player, [player.pixelOf(1030, 1040), onText]);
      await eventually(() => assertNear(lastX(), 930 + onText[0] - dotX, 1, "a drag onto the text"));
    });

    test("from a popup starts at the picked place", async () => {
      const player = current();
      await player.look(1000, 1000, 1, "&pin=1000,1000");
      await player.press(player.page.locator('.pin[title^="Barn"]'));
      await pressNamed(player, "Measure");
      await player.reads("#ruler .figures:first-child dd", ["50 m", "036.9°", "0655"]);
    });

    test("is brought into view by its link, but not by a reload", async () => {
      const player = current();
      await player.look(400, 400, 2, "&ruler=1000,1500;2300,2400");
      const [card] = await player.boxes("#ruler");
      await eventually(async () => {
        for (const { x, y } of await player.boxes(".ruler-point")) {
          assert.ok(x > 0 && x < player.width && y > 0 && y < player.height, `${x}, ${y} is on the screen`);
          assert.ok(x > card.right || y < card.top || y > card.bottom, `${x}, ${y} is clear of the card`);
        }
      });
      await player.page.evaluate(
        () => void window.tilewright.map.setView([1500, 1000], 3, { animate: false }),
      );
      await eventually(() => assert.equal(fieldsOf(player).get("at"), "1000,1500"));
      await player.page.reload();
      await player.reads(".leg-length", ["1581 m"]);
      assert.deepEqual(await player.centre(), { x: 1000, z: 1500 });
    });
  });
});
