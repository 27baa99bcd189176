import assert from "node:assert/strict";
import { after, afterEach, before, describe } from "node:test";
import { findingChecks, linkChecks } from "./checks/finding_checks.js";
import { inputChecks } from "./checks/input_checks.js";
import { buildIsland } from "./sites/island.js";
import { useChromium } from "./support/browsers.js";
import { fromFile } from "./support/hosts.js";
import { Player, desktop, phone } from "./support/player.js";

describe("the island in Chromium", () => {
  before(() => buildIsland());
  const chromium = useChromium();
  for (const [name, device] of Object.entries({ desktop, phone })) {
    describe(`on a ${name}`, () => {
      let player;
      before(async () => {
        const animated = { ...device, deviceScaleFactor: 1, reducedMotion: "no-preference" };
        player = await Player.open(chromium.browser, animated, "island", (await fromFile("island")).url);
      });
      afterEach(() => assert.deepEqual(player.problems.splice(0), []));
      after(() => player.page.close());
      for (const checks of [findingChecks, linkChecks, inputChecks]) checks(() => player);
    });
  }
});
