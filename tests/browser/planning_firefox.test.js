// The planning tools' main paths in the system's Firefox.
import assert from "node:assert/strict";
import { join } from "node:path";
import { afterEach, before, describe, test } from "node:test";
import { buildPlain, dragGround, sightAt } from "./sites/planning_site.js";
import { assertNear, eventually } from "./support/assertions.js";
import { useFirefox } from "./support/browsers.js";
import { pressKeys, pressOn } from "./support/gestures.js";
import { fromFile } from "./support/hosts.js";
import { Player, desktop } from "./support/player.js";
import { bandsOf, isInk, readSheet } from "./support/printed_sheet.js";
import { scratch } from "./support/scratch.js";

describe("planning in Firefox, from file://", () => {
  const firefox = useFirefox();
  let player;
  before(async () => {
    buildPlain();
    player = await Player.openInFirefox(firefox.browser, desktop, "plain", (await fromFile("plain")).url);
  });
  afterEach(() => assert.deepEqual(player.problems.splice(0), []));

  test("a leg and a view are blocked by the wall", async () => {
    await player.follow("ruler=1301,1300;1701,1300");
    await player.reads(".verdict", ["Blocked at 200 m"]);
    await player.look(1300, 1300, 0.5, "&sight=1300,1300&range=400&eye=30&target=0");
    const places = [1495, 1595, 1607].map((x) => [x, 1300]);
    assert.deepEqual(await sightAt(player, places), ["seen", "hidden", "seen"]);
  });

  test("a drawing is made, reshaped and kept", async () => {
    await player.look(400, 400, 1);
    await pressOn(player, "#plan .tab", "Draw");
    await pressOn(player, "#plan .type", "Circle");
    await player.pick(500, 400);
    await player.pick(600, 400);
    await player.reads(".drawn-name", ["100 m"]);
    await dragGround(player, [500, 400], [450, 350]);
    await pressKeys(player, "Escape", "Escape");
    await player.page.goto(`${(await fromFile("plain")).url}?again`);
    await player.reads(".drawn-name", ["100 m"]);
    await player.look(400, 400, 1);
    await eventually(async () => {
      const [centre] = await player.boxes(".drawn-dot");
      assertNear(
        Math.hypot(centre.x - player.pixelOf(450, 350)[0], centre.y - player.pixelOf(450, 350)[1]),
        0,
        2,
      );
    });
  });

  test("a kilometre is printed 40 mm long", async () => {
    await player.look(1200, 1200, 0.2, "&hide=boundary");
    await pressOn(player, "#tools button", "(P)");
    await pressOn(player, "#plan .tab", "Print");
    await player.page.waitForSelector("#plan select");
    const [paper, , scale] = await player.page.$$("#plan select");
    await paper.select("A4");
    await scale.select("25000");
    await player.page.pdf({ path: join(scratch, "sheet.pdf"), format: "A4" });
    const { pages, picture } = readSheet();
    const [columns] = bandsOf(picture, isInk, 90);
    assert.equal(pages, 1);
    for (const i of [1, 2])
      assertNear(columns[i] - columns[0], 40 * i, 0.5, `${i} km of the grid at ${columns}`);
  });
});
