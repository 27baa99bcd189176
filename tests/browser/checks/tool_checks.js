// What a player does in the valley.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, eventually, numbersIn } from "../support/assertions.js";
import { drag } from "../support/gestures.js";

const fieldsOf = (player) => new URLSearchParams(new URL(player.page.url()).hash.slice(1));

async function assertCentre(player, x, z) {
  await eventually(async () => {
    const centre = await player.centre();
    assertNear(Math.hypot(centre.x - x, centre.z - z), 0, 1, `the way from ${x}, ${z}`);
  });
}

export function toolChecks(current) {
  test("finds names, grid references and coordinates", async () => {
    const player = current();
    await player.look(500, 500, 1);
    for (const [text, expected] of [
      ["saint etien", ["Saint-Étienne"]],
      ["hamlet 1", ["Hamlet 1", "Hamlet 10", "Hamlet 11", "Hamlet 12"]],
      ["004 007", ["Grid 004 007"]],
      ["004007", ["Grid 004 007"]],
      ["0045 0078", ["Grid 0045 0078"]],
      ["4 7", ["Grid 004 007", "x 4.0  z 7.0"]],
      ["450 780", ["x 450.0  z 780.0"]],
      ["x 450.5  z -3", ["x 450.5  z -3.0"]],
      ["<450, 31.5, 780>", ["x 450.0  z 780.0"]],
      ["nowhere", []],
    ]) {
      await player.page.fill("#search-text", text);
      await player.reads("#search-results .name", expected);
    }
    await player.page.fill("#search-text", "4 7");
    await player.press(player.page.locator("#search-results li").first());
    await assertCentre(player, 450, 750);
    await player.reads("#nearest h2", ["004 007"]);

    await player.look(500, 500, 1, "&hide=supply-cache");
    await player.page.fill("#search-text", "mill");
    await player.page.keyboard.press("Enter");
    await player.reads(".popup strong", ["Mill"]);
    assert.equal(await player.page.isVisible('.pin[title^="Mill"]'), true, "its layer came on");
  });

  test("lists the nearest caches with distance and bearing", async () => {
    const player = current();
    await player.look(500, 500, 1);
    await player.pick(500, 500);
    // Two triangles of 3, 4 and 5, whose angle is 36.87 degrees; due north; and twice about 300 m west and north.
    await player.reads("#nearest .distance", ["50 m", "100 m", "140 m", "420 m", "424 m"]);
    await player.reads("#nearest .bearing", ["037°", "217°", "000°", "316°", "315°"]);
    await player.reads("#nearest .name", ["Barn", "Mill", "005 006", "Pier 2", "Pier 1"]);
    await player.pressButton("Barn");
    await player.reads(".popup strong", ["Barn"]);
    await player.pressButton("Nearby");
    await player.reads("#nearest .row:first-of-type .distance", [`${Math.round(Math.hypot(30, 100))} m`]);
    await player.press(player.page.locator("#nearest header button"));
    assert.equal(await player.page.isVisible("#nearest"), false);
  });

  test("measures distance, bearing in degrees and mils, and rise", async () => {
    const player = current();
    await player.look(500, 500, 1);
    await player.pressButton("Ruler");
    await player.pick(400, 600);
    await player.pick(600, 400);
    await player.reads("#ruler dd", ["283 m", "135.0°", "2400", "283 m", "+24.0 m", "2250"]);
    await player.pick(444, 424); // Near enough to the mill to take its place.
    await player.reads("#ruler dd", ["161 m", "277.1°", "4927", "444 m", "-16.4 m", "4619"]);
    await player.pressButton("Remove the last point");
    await drag(player, [player.pixelOf(600, 400), player.pixelOf(400, 450)]);
    await player.reads("#ruler dd", ["150 m", "180.0°", "3200", "150 m", "+3.0 m", "3000"]);
    await player.reads(".leg", ["150 m  180°"]);
    await player.pressButton("Close the ruler");
    await player.reads(".leg, .ruler-point", []);
  });

  test("keeps the view, the layers and the picked place in a link", async () => {
    const player = current();
    await player.look(500, 500, 2, "&show=paradrop&hide=supply-cache&hide=nonsense&ruler=a,b");
    await drag(player, [player.pixelOf(450, 450), player.pixelOf(480, 410)]);
    await player.page.keyboard.press("g");
    await player.page.keyboard.press("Enter");
    await eventually(() => assert.equal(fieldsOf(player).get("pin"), "470,540"));
    const fields = fieldsOf(player);
    assert.deepEqual([fields.get("at"), fields.get("zoom")], ["470,540", String(player.manifest.levels)]);
    assert.deepEqual(
      [fields.getAll("show"), fields.getAll("hide")],
      [["paradrop"], ["supply-cache", "grid-lines"]],
    );

    await player.page.reload();
    await assertCentre(player, 470, 540);
    await player.reads("#layers label:has(:not(:checked):is(input)) .name", [
      "Supply caches",
      "Town area",
      "Grid",
      "Tile numbers",
    ]);
    await player.reads("#nearest .row:first-of-type :is(.distance, .bearing)", ["60 m", "090°"]);
    await player.follow("at=470,540&pin=-900,540");
    const [pin] = await player.boxes(".picked");
    assert.ok(pin.left > 0 && pin.right < player.width, "a pin beyond the map is in sight");
    await player.follow("at=1e99,x&zoom=&ruler=0,0;0,700");
    await player.reads("#ruler .figures:first-child dd", ["700 m", "000.0°", "0000"]);
  });

  test("shares its link", async () => {
    const player = current();
    await player.look(123, 456, 1);
    await player.page.evaluate(() => {
      navigator.share = async ({ url }) => void (window.shared = url);
      navigator.clipboard.writeText = async (url) => void (window.shared = url);
    });
    await player.pressButton("Share");
    assert.equal(
      new URL(await player.page.evaluate(() => window.shared)).hash,
      `#at=123,456&zoom=${player.manifest.levels - 1}`,
    );
  });

  test("follows a link that comes just as it writes its own", async () => {
    const player = current();
    await player.look(500, 500, 1);
    await player.page.evaluate(() => {
      navigator.share = navigator.clipboard.writeText = async () => {};
      location.hash = "at=250,750";
      document.querySelector('button[title^="Share"]').click();
    });
    await assertCentre(player, 250, 750);
  });

  test("works from the keyboard", async () => {
    const player = current();
    const { keyboard } = player.page;
    await player.look(500, 500, 1);
    for (const key of ["r", "Enter", "ArrowRight", "+", "ArrowUp", "Enter"]) await keyboard.press(key);
    // An arrow moves 80 pixels.
    await player.reads("#ruler .figures:first-child dd", ["89 m", "063.4°", "1128"]);
    await player.reads("#readout .position", ["x 580.0  z 540.0"]);
    for (const key of ["Escape", "/", ..."pier", "ArrowDown", "Enter"]) await keyboard.press(key);
    await player.reads(".popup strong", ["Pier 2"]);
    for (const key of ["Tab", "Tab", "Enter"]) await keyboard.press(key);
    assert.equal(await player.page.isVisible("#ruler"), true, "Tab reaches the popup's buttons");
    for (const key of ["Escape", "0"]) await keyboard.press(key);
    assert.ok(
      await player.page.evaluate(() =>
        window.tilewright.map.getBounds().contains([
          [0, 0],
          [1000, 1000],
        ]),
      ),
    );
    await player.look(500, 500, 1);
    await player.page.focus('.pin[title^="Barn"]');
    await keyboard.press("Enter");
    await player.reads(".popup strong", ["Barn"]);
  });

  test("zooms by gesture without picking, and keeps its controls apart and on the screen", async () => {
    const player = current();
    await player.look(500, 480, 1);
    const [x, y] = player.pixelOf(500, 480);
    if (player.isPhone)
      await drag(
        player,
        [
          [x - 50, y],
          [x - 100, y],
        ],
        [
          [x + 50, y],
          [x + 100, y],
        ],
      );
    else await player.page.mouse.dblclick(x, y);
    await eventually(async () => {
      const [bar] = await player.boxes(".leaflet-control-scale-line");
      assertNear(bar.right - bar.left, 2 * numbersIn(bar.text)[0], 2, "the scale bar");
    });
    assert.equal(await player.page.isVisible("#nearest"), false);

    await player.look(500, 480, 1, "&ruler=0,0;500,500");
    const panels = await player.boxes("#search, #tools, #ruler, #readout, #scale, #attribution");
    panels.forEach((a, i) => {
      assert.ok(a.left >= 0 && a.top >= 0 && a.right <= player.width && a.bottom <= player.height, a.text);
      for (const b of panels.slice(0, i))
        assert.ok(
          a.left >= b.right || b.left >= a.right || a.top >= b.bottom || b.top >= a.bottom,
          `${a.text}, ${b.text}`,
        );
    });
    for (const { left, right, top, bottom } of await player.boxes("#tools button"))
      assert.ok(Math.min(right - left, bottom - top) >= (player.isPhone ? 44 : 32));
  });
}
