import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { buildPlain } from "./sites/planning_site.js";
import { eventually } from "./support/assertions.js";
import { seriousFaults } from "./support/axe.js";
import { useChromium } from "./support/browsers.js";
import { fromFile } from "./support/hosts.js";
import { Player, desktop, phone } from "./support/player.js";

const link =
  "#ruler=1300,1300;1700,1300;1700,1700&draw=circle:3fa9ff:Mortar:600,2000,300&sight=1300,1300&range=100";
const sizes = [
  [802, 293],
  [640, 280],
  [667, 375],
  [375, 553],
  [320, 568],
];

/** Calls `check` with the ruler's card open, and with each tab of the other. */
async function forEachCard({ page }, check) {
  await page.waitForSelector(".verdict.blocked");
  await check("the ruler");
  await page.keyboard.press("p");
  for (const [i, part] of [".types", ".sight-result .headline", ".sheet"].entries()) {
    await page.locator("#plan .tab").nth(i).click();
    await page.waitForSelector(part);
    await check(part);
  }
}

describe("the planning tools' cards", () => {
  before(buildPlain);
  const chromium = useChromium();
  const open = async (device, fragment, prepare) =>
    Player.open(chromium.browser, device, "plain", (await fromFile("plain")).url + fragment, prepare);

  test("load nothing before they are used", async () => {
    const requests = [];
    const player = await open(desktop, "", (page) =>
      page.on("request", (request) => requests.push(request.url())),
    );
    await player.screen();
    const toolFiles = () => requests.flatMap((url) => /tool-\w+|heights\//.exec(url)?.[0] ?? []);
    assert.deepEqual(toolFiles(), []);
    await player.page.keyboard.press("p");
    await player.page.waitForSelector(".types");
    assert.deepEqual(toolFiles(), ["tool-planning"]);
  });

  test("fit small screens, in the language with the longest words", async () => {
    const player = await open({ ...phone, deviceScaleFactor: 1, locale: "ru" }, link);
    await player.page.waitForSelector(".drawn-name");
    await eventually(async () => {
      const [card] = await player.boxes("#ruler");
      for (const { x, y, text } of await player.boxes(".ruler-point, .drawn-dot"))
        assert.ok(
          x > 0 && x < player.width && y > 0 && y < card.top,
          `the link's route and drawing show: ${text}`,
        );
    });
    await forEachCard(player, async (name) => {
      for (const [width, height] of sizes) {
        await player.page.setViewportSize({ width, height });
        await eventually(async () => {
          const [card, ...others] = await player
            .boxes("#dock .card:not([hidden])")
            .then(async (cards) => [...cards, ...(await player.boxes("#search, #tools > *, .sheet"))]);
          const where = `${name} at ${width}x${height}`;
          assert.ok(card.left >= 0 && card.top >= 0 && card.right <= width && card.bottom <= height, where);
          for (const { left, top, right, bottom } of others)
            assert.ok(
              left >= card.right || right <= card.left || top >= card.bottom || bottom <= card.top,
              where,
            );
          const cut = await player.page.$$eval(
            "#dock .card :is(.card-body, .tabs, .text-button, .figures)",
            (parts) =>
              parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className),
          );
          assert.deepEqual(cut, [], where);
        });
      }
    });
    assert.deepEqual(player.problems, []);
  });

  test("have no serious fault of accessibility", async () => {
    const player = await open(desktop, link);
    await forEachCard(player, async (name) =>
      assert.deepEqual(await seriousFaults(player, "#dock"), [], name),
    );
  });
});
