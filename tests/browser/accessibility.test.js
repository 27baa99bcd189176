import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { buildIsland } from "./sites/island.js";
import { eventually } from "./support/assertions.js";
import { seriousFaults } from "./support/axe.js";
import { useChromium } from "./support/browsers.js";
import { loseTiles, pressKeys, pressOn, shown, still, typeInSearch } from "./support/gestures.js";
import { fromFile } from "./support/hosts.js";
import { Player, desktop, phone } from "./support/player.js";
import { writeFiles } from "./support/scratch.js";

/** Each opens something, and names what then shows. */
const states = [
  ["#readout", () => {}],
  ["#search-results", (player) => typeInSearch(player, "e")],
  ["#search-results .nothing", (player) => typeInSearch(player, "xylophone")],
  [
    "#nearest",
    (player) => pressKeys(player, "Escape").then(() => player.look(5100, 3100, 1, "&pin=5100,3100")),
  ],
  [".popup", (player) => pressOn(player, "#nearest .row")],
  ["#layers", (player) => pressOn(player, "#tools button", "Layers")],
  ["#ruler svg[role]", (player) => player.follow("at=4000,4000&zoom=3&ruler=3000,3000;4000,4200;7000,7100")],
  ["#plan .card-body > *", (player) => pressOn(player, "#tools button", "(P)")],
];

async function faultsWith(player, selector) {
  await eventually(async () => assert.notEqual((await shown(player, selector)).length, 0, selector));
  await still(player);
  return (await seriousFaults(player)).map((fault) => `with ${selector}: ${fault}`);
}

describe("axe-core", () => {
  before(() => {
    writeFiles({
      "logo.svg":
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
    });
    buildIsland("--logo", "logo.svg");
  });
  const chromium = useChromium();

  for (const [name, device] of Object.entries({ desktop, phone })) {
    test(`finds no serious fault on a ${name}, with each panel and tool open`, async () => {
      const { url } = await fromFile("island");
      const player = await Player.open(chromium.browser, { ...device, deviceScaleFactor: 1 }, "island", url);
      const faults = [];
      for (const [selector, open] of states) {
        await open(player);
        faults.push(...(await faultsWith(player, selector)));
      }
      for (const tab of (await player.texts("#plan .tab")).reverse()) {
        await pressOn(player, "#plan .tab", tab);
        await eventually(async () => assert.equal((await shown(player, "#plan .card-body > *")).length, 1));
        await player.page.focus("#map");
        await pressKeys(player, "Enter");
        faults.push(...(await faultsWith(player, "#plan")));
      }
      await loseTiles(player);
      faults.push(...(await faultsWith(player, "#notice")));
      assert.deepEqual(faults, []);
      await player.page.close();
    });
  }
});
