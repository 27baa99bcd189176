import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { archiveTwin } from "./sites/valley.js";
import { assertNear, eventually } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import { pixelNow } from "./support/gestures.js";
import { everywhere } from "./support/player.js";
import { tilewright, writeFiles, writePicture } from "./support/scratch.js";

describe("a centred map whose northings count from the top", () => {
  before(() => {
    writePicture("centred.png", 1000, () => [0, 100, 0]);
    writeFiles({
      "maps.json": [
        { name: "centred", extent: [1000, 1000], origin: [-500, -500], grid: { northing_from: "north" } },
      ],
      "mill.csv": "name,x,z\nMill,-320,-410\n",
    });
    const map = ["--maps", "maps.json", "--map", "centred", "--tile-size", "100"];
    tilewright(
      "build",
      "centred.png",
      "centred",
      ...map,
      "--points",
      "mill.csv",
      "--region=-400,-500,-200,-300",
    );
    archiveTwin("centred");
  });

  everywhere(useChromium(), "centred", (current) => {
    const assertCentre = (x, z) =>
      eventually(async () => {
        const centre = await current().centre();
        assertNear(centre.x, x, 2, "x");
        assertNear(centre.z, z, 2, "z");
      });

    test("opens on the region that was built", async () => {
      const { width, height } = current();
      const [[left, top], [right, bottom]] = [
        await pixelNow(current(), -400, -300),
        await pixelNow(current(), -200, -500),
      ];
      assert.ok(left >= 0 && top >= 0 && right <= width && bottom <= height, "it is all in sight");
      assert.ok(right - left > 0.7 * Math.min(width, height), "it fills most of the screen");
    });

    test("gives a point the grid reference that the commands give it", async () => {
      const player = current();
      const choice = ["--maps", "maps.json", "--map", "centred"];
      const [mill] = JSON.parse(
        tilewright("query", "nearest", "mill.csv", "--from", "0,0", ...choice, "--json"),
      ).features;
      await player.page.fill("#search-text", mill.properties.grid);
      await player.reads("#search-results .name", ["Grid 001 009"]);
      await player.press(player.page.locator("#search-results li").first());
      await assertCentre(-350, -450);
    });
  });
});
