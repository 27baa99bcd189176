import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { assertNear, eventually, numbersIn } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import { fromFile } from "./support/hosts.js";
import { Player, desktop } from "./support/player.js";
import { scratch, tilewright, writeFiles, writePicture } from "./support/scratch.js";

describe("heights", () => {
  before(() => {
    writePicture("ground.png", 256, () => [0, 100, 0]);
    tilewright("build", "ground.png", "site", "--extent", "2560", "--tile-size", "128");
  });
  const chromium = useChromium();
  const script = join(scratch, "site", "viewer", "heights.js");

  /** Each probe is x, z and the altitude there, if there is one. The first must have one. */
  async function assertAltitudes(grid, probes, tolerance) {
    writeFiles({ "heights.asc": grid });
    tilewright("export", "site", "site", "--heights", "heights.asc");
    const player = await Player.open(chromium.browser, desktop, "site", (await fromFile("site")).url);
    for (const [x, z, expected] of probes) {
      await player.look(x, z, 0.5);
      await eventually(async () => {
        const [text] = await player.texts("#readout .altitude");
        if (expected === undefined) assert.equal(text, "");
        else assertNear(numbersIn(text)[0], expected, tolerance, `the altitude at ${x}, ${z}`);
      });
    }
    assert.deepEqual(player.problems, []);
  }

  test("keep depths, cliffs and gaps", () => {
    const header = "ncols 4\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 100\nNODATA_value -9999\n";
    const probes = [
      [50, 250, -204.8],
      [150, 250, 8848.1],
      [100, 50, 2],
      [150, 100, 1.5],
      [10, 10, 1],
    ];
    const gaps = [
      [350, 150],
      [300, 150],
      [450, 50],
    ];
    return assertAltitudes(
      `${header}-204.8 8848.1 0 0\n0 0 0 -9999\n1 3 0 7\n`,
      [...probes, ...gaps, [350, 50, 7]],
      0.05,
    );
  });

  test("are thinned to 1,281 a side, and still reach the edges", async () => {
    const hills = (x, z) => 100 + 60 * Math.sin(x / 90) + z;
    const row = (z) => Array.from({ length: 2561 }, (_, x) => hills(x, z).toFixed(2)).join(" ");
    const grid = `ncols 2561\nnrows 40\nxllcenter 0\nyllcenter 0\ncellsize 1\n`;
    const rows = Array.from({ length: 40 }, (_, i) => row(39 - i));
    const probes = [
      [0, 0],
      [777, 13],
      [2560, 39],
    ].map(([x, z]) => [x, z, hills(x, z)]);
    await assertAltitudes(grid + rows.join("\n"), probes, 0.11);
    assert.ok(statSync(script).size < 1281 * 40 * 1.1, "about a byte for each sample that is kept");
  });

  test("leave the site when they are no longer given", () => {
    writeFiles({ "flat.asc": "ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 2560\n5\n" });
    tilewright("export", "site", "site", "--heights", "flat.asc");
    assert.ok(existsSync(script));
    tilewright("export", "site", "site");
    assert.ok(!existsSync(script));
  });
});
