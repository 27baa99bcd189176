import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import axe from "axe-core";
import { loseTiles, pressKeys, pressOn, shown, still, typeInSearch } from "./support/gestures.js";
import { fromFile } from "./support/hosts.js";
import { buildIsland } from "./sites/island.js";
import { Player, desktop, phone, useChromium } from "./support/player.js";
import { eventually, writeFiles } from "./support/support.js";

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

async function seriousFaults(player, selector) {
  await eventually(async () => assert.notEqual((await shown(player, selector)).length, 0, selector));
  await still(player);
  if (!(await player.page.evaluate(() => "axe" in window))) await player.page.evaluate(axe.source);
  const { violations } = await player.page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `with ${selector}: ${id} at ${target}`));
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
        faults.push(...(await seriousFaults(player, selector)));
      }
      for (const tab of (await player.texts("#plan .tab")).reverse()) {
        await pressOn(player, "#plan .tab", tab);
        await eventually(async () => assert.equal((await shown(player, "#plan .card-body > *")).length, 1));
        await player.page.focus("#map");
        await pressKeys(player, "Enter");
        faults.push(...(await seriousFaults(player, "#plan")));
      }
      await loseTiles(player);
      faults.push(...(await seriousFaults(player, "#notice")));
      assert.deepEqual(faults, []);
      await player.page.close();
    });
  }
});
