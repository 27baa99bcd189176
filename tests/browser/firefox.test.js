// Playwright needs a Firefox of its own making, so Puppeteer drives the system's, over WebDriver BiDi.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import puppeteer from "puppeteer-core";
import { findingChecks, linkChecks } from "./checks/finding_checks.js";
import { pressKeys, pressOn } from "./support/gestures.js";
import { fromFile, underPrefix } from "./support/hosts.js";
import { inputChecks } from "./checks/input_checks.js";
import { buildIsland } from "./sites/island.js";
import { Player, desktop, phone } from "./support/player.js";
import { browserPath, eventually, scratch } from "./support/support.js";

async function openIn(browser, viewport, url) {
  const page = await browser.newPage();
  const manifest = JSON.parse(readFileSync(join(scratch, "island", "map.json")));
  const player = Object.assign(new Player(), { page, manifest, isPhone: false, ...viewport });
  page.on("pageerror", (error) => player.problems.push(error.message));
  await page.setViewport(viewport);
  await page.goto(url);
  return player;
}

describe("the island in Firefox", () => {
  let browser;
  before(async () => {
    buildIsland();
    const executablePath = browserPath("FIREFOX", ["firefox-esr", "firefox"]);
    browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  });
  after(() => browser?.close());

  for (const [name, { viewport }, host] of [
    ["a desktop's size, from file://", desktop, fromFile],
    ["a phone's size, from a host", phone, underPrefix],
  ]) {
    describe(`at ${name}`, () => {
      let player, server;
      before(async () => {
        server = await host("island");
        player = await openIn(browser, viewport, server.url);
      });
      afterEach(() => assert.deepEqual(player.problems.splice(0), []));
      after(async () => {
        await player?.page.close();
        server.stop();
      });
      for (const checks of [findingChecks, linkChecks, inputChecks]) checks(() => player);

      test("tiles load, and the ruler measures", async () => {
        await player.look(3000, 1000, 1);
        await eventually(async () => assert.notEqual((await player.boxes(".leaflet-tile-loaded")).length, 0));
        await pressOn(player, "#tools button", "Ruler");
        await player.pick(3040, 1100);
        await player.pick(3100, 1180);
        await player.reads("#ruler .figures:first-child dd", ["100 m", "036.9°", "0655"]);
        await pressKeys(player, "Escape", "Escape");
      });
    });
  }
});
