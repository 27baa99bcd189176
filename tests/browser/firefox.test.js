import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { findingChecks, linkChecks } from "./checks/finding_checks.js";
import { inputChecks } from "./checks/input_checks.js";
import { buildIsland } from "./sites/island.js";
import { eventually } from "./support/assertions.js";
import { useFirefox } from "./support/browsers.js";
import { pressKeys, pressOn } from "./support/gestures.js";
import { fromFile, underPrefix } from "./support/hosts.js";
import { Player, desktop, phone } from "./support/player.js";

describe("the island in Firefox", () => {
  before(() => buildIsland());
  const firefox = useFirefox();

  for (const [name, device, host] of [
    ["a desktop's size, from file://", desktop, fromFile],
    ["a phone's size, from a host", phone, underPrefix],
  ]) {
    describe(`at ${name}`, () => {
      let player, server;
      before(async () => {
        server = await host("island");
        player = await Player.openInFirefox(firefox.browser, device, "island", server.url);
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
