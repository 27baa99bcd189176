import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { buildIsland, side } from "./sites/island.js";
import { eventually } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import {
  loseTiles,
  overlap,
  pixelNow,
  pressKeys,
  pressOn,
  shown,
  still,
  typeInSearch,
} from "./support/gestures.js";
import { fromFile } from "./support/hosts.js";
import { Player } from "./support/player.js";

const controls = "#search, #tools button, #dock .card, #layers, #notice, #readout, #scale > *, #attribution";
const popup = ".leaflet-popup-content-wrapper";

/** The longest words are German, Russian and French, so the sizes take turns with them. */
const screens = [
  [802, 293, "en"],
  [640, 280, "de"],
  [667, 375, "fr"],
  [700, 481, "ru"],
  [375, 553, "en"],
  [375, 700, "de"],
  [320, 568, "ru"],
];

/** Buttons and figures whose text is wider than they are, or that reach out of their card. */
function cutShort() {
  const parts = document.querySelectorAll(
    ":is(.panel, .popup) :is(.text-button, .tab, .icon-button, .figures dd, .figures dt), #readout",
  );
  return [...parts]
    .filter((part) => {
      const [own, holder] = [part, part.closest(".panel, .popup")].map((each) =>
        each.getBoundingClientRect(),
      );
      return own.width > 0 && (part.scrollWidth > part.clientWidth + 1 || own.right > holder.right + 1);
    })
    .map((part) => part.textContent || part.title);
}

function assertTidy(player, wanted) {
  return eventually(async () => {
    await still(player);
    assert.equal((await shown(player, wanted)).length, 1, `${wanted} is shown`);
    const parts = await shown(player, `${controls}, ${popup}, .grid-numbers span`);
    const nameOf = ({ text, title }) => title || text.slice(0, 30);
    parts.forEach((a, i) => {
      const isOnScreen = a.left >= 0 && a.top >= 0 && a.right <= player.width && a.bottom <= player.height;
      assert.ok(isOnScreen, `"${nameOf(a)}" is on the screen`);
      for (const b of parts.slice(0, i))
        assert.ok(!overlap(a, b), `"${nameOf(a)}" and "${nameOf(b)}" overlap`);
    });
    assert.deepEqual(await player.page.evaluate(cutShort), []);
  });
}

async function assertWholeMapIsClear(player) {
  await still(player);
  const [[left, top], [right, bottom]] = [await pixelNow(player, 0, side), await pixelNow(player, side, 0)];
  assert.ok(left >= 0 && top >= 0 && right <= player.width && bottom <= player.height, "it is all in sight");
  assert.ok(right - left >= 120, `it is ${right - left} pixels wide`);
  const covers = (await shown(player, controls)).filter((box) => overlap(box, { left, top, right, bottom }));
  assert.deepEqual(covers, []);
}

describe("on a small screen", () => {
  before(() => buildIsland());
  const chromium = useChromium();

  for (const [width, height, locale] of screens) {
    describe(`of ${width}×${height}, in ${locale}`, () => {
      let player;
      before(async () => {
        const device = { viewport: { width, height }, hasTouch: true, isMobile: true, locale };
        player = await Player.open(chromium.browser, device, "island", (await fromFile("island")).url);
      });
      after(() => player.page.close());

      test("the whole map is clear of the controls, at first and beside a card", async () => {
        await assertTidy(player, "#readout");
        await assertWholeMapIsClear(player);
        await player.look(4000, 4000, 1, "&pin=4000,4000");
        await pressOn(player, "#tools button", "(0)");
        await assertWholeMapIsClear(player);
      });

      test("the nearest card, popups and the search's results cover nothing", async () => {
        await player.look(4000, 4000, 1, "&pin=4000,4000");
        await assertTidy(player, "#nearest");
        for (const name of ["Cellar", "Shed"]) {
          await pressOn(player, "#nearest .row", name);
          await assertTidy(player, popup);
          const covers = await shown(player, `${controls}, ${popup}`);
          for (const mark of await shown(player, ".picked, .chosen .badge"))
            assert.deepEqual(
              covers.filter((cover) => overlap(cover, mark)),
              [],
              "over the pin or the cache",
            );
          await pressKeys(player, "Escape");
        }
        await pressOn(player, "#nearest .row", "Shed");
        await pressOn(player, ".popup .actions button:last-child");
        await assertTidy(player, "#ruler");
        await eventually(async () => {
          const [ends, covers] = [await shown(player, ".handle"), await shown(player, controls)];
          const isClear = (end) => end.top > 0 && !covers.some((cover) => overlap(cover, end));
          assert.deepEqual(ends.map(isClear), [true, true], "the ends of a route measured from a popup");
        });
        await player.look(4000, 4000, 1);
        await typeInSearch(player, "e");
        await assertTidy(player, "#search-results");
        await typeInSearch(player, "cape");
        await pressOn(player, "#search-results li");
        await assertTidy(player, popup);
      });

      test("the layers, the ruler and each planning tool cover nothing", async () => {
        await player.look(4000, 4000, 1, "&pin=4000,4000");
        await pressOn(player, "#tools button", "(L)");
        await assertTidy(player, "#layers");
        await pressOn(player, "#tools button", "(R)");
        await assertTidy(player, "#ruler");
        await player.follow("at=4000,4000&zoom=3&ruler=3000,3000;4000,4200;7000,7100");
        await assertTidy(player, "#ruler");
        await pressOn(player, "#tools button", "(P)");
        await assertTidy(player, "#plan");
        for (const tab of await player.texts("#plan .tab")) {
          await pressOn(player, "#plan .tab", tab);
          await assertTidy(player, "#plan .card-body > *");
        }
        await pressKeys(player, "Escape");
      });

      test("a notice of failed tiles covers nothing, with or without a card", async () => {
        await loseTiles(player);
        await assertTidy(player, "#notice");
        await player.look(1000, 7000, 1, "&pin=1000,7000");
        await assertTidy(player, "#nearest");
        await pressOn(player, "#nearest .row");
        await assertTidy(player, popup);
      });
    });
  }
});
