// What the valley shows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { altitudeAt, attribution, ground, markup, title } from "../sites/valley.js";
import { assertNear, eventually, numbersIn } from "../support/assertions.js";

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function overlayChecks(current) {
  test("lists each kind with its count, and switches it", async () => {
    const player = current();
    await player.look(500, 500, 1);
    await player.pressButton("Layers");
    const names = await player.texts("#layers .name");
    const counts = await player.texts("#layers .count");
    assert.deepEqual(
      names.map((name, i) => `${name} ${counts[i]}`.trim()),
      [
        "Supply caches 6",
        "Fuel points 1",
        "Radio relays 1",
        `${markup} 1`,
        "Cities 1",
        "Villages 13",
        "Zones",
        `Zone markers ${(4 * 200) / 5}`,
        "Tracks",
        "Boundary",
        "Paradrop areas 4",
        "Town area",
        "Grid",
        "Tile numbers",
      ],
    );
    const barn = player.page.locator('.pin[title^="Barn"]');
    assert.equal(await barn.count(), 1);
    await player.press(player.page.locator("#layers label", { hasText: "Supply caches" }));
    assert.equal(await barn.count(), 0);
    await player.pressButton("Close the layers");
    assert.equal(await player.page.isVisible("#layers"), false);
  });

  test("opens a point's popup at its place, with amount, height and grid reference", async () => {
    const player = current();
    await player.look(500, 500, 1);
    const [barn] = await player.boxes('.pin[title^="Barn"]');
    assertNear(barn.x, player.width / 2 + 30, 1);
    assertNear(barn.y, player.height / 2 - 40, 1);
    await player.pick(530, 540);
    await player.reads(".popup strong", ["Barn"]);
    await player.reads(".popup .facts div", [
      "Grid005 005",
      "Amount1,750",
      "Height2.5 m",
      "Ground62.2 m",
      "Positionx 530.0  z 540.0",
    ]);
    const [popup] = await player.boxes(".popup");
    for (const panel of await player.boxes("#search, #tools, #readout")) assert.ok(!overlap(popup, panel));
    assert.ok(popup.left >= 0 && popup.right <= player.width);

    await player.look(500, 500, 1);
    await player.pick(440, 420);
    await player.reads(".popup .facts div:nth-child(2)", ["AmountUnlimited"]);
  });

  test("clusters near points, parts them on a press, and lists those that share a place", async () => {
    const player = current();
    await player.look(200, 800, 0.5);
    await player.reads('.cluster[title="Supply caches: 3"]', ["3"]);
    await player.pick(202, 803);
    // Two of them are 6 m apart, which takes most of the zoom that there is.
    await eventually(async () => assert.ok((await player.boxes('.pin[title^="Pier"]')).length > 0));
    await player.look(200, 800, 8);
    assert.equal((await player.boxes('.pin[title^="Pier"]')).length, 3);

    await player.look(850, 600, 1);
    await player.pick(850, 600);
    await player.reads(".popup .name", ["Pump", "Mast"]);
    await player.pressButton("Mast");
    await player.reads(".popup strong, .popup small", ["Mast", "Radio relay"]);
  });

  test("writes names that do not collide, the greatest first, and more as there is room", async () => {
    const player = current();
    const counts = [];
    for (const scale of [0.4, 1.3, 5]) {
      await player.look(300, 320, scale);
      const labels = (await player.boxes(".label-text")).filter(({ text }) => /Hamlet|Saint/.test(text));
      assert.ok(labels.some(({ text }) => text === "Saint-Étienne"));
      labels.forEach((a, i) =>
        labels.slice(0, i).forEach((b) => assert.ok(!overlap(a, b), `${a.text}, ${b.text}`)),
      );
      counts.push(labels.length);
    }
    assert.ok(counts[0] < counts[1] && counts[1] < counts[2], String(counts));
  });

  test("draws areas and tracks at their places, and dims the outside", async () => {
    const player = current();
    await player.look(
      770,
      260,
      0.5,
      "&show=paradrop&show=town-area&hide=grid-lines&hide=marker&hide=village",
    );
    const { width, data } = await player.screen();
    const colourAt = (x, z) => {
      const [column, row] = player.pixelOf(x, z).map(Math.floor);
      return [...data.subarray(4 * (row * width + column)).subarray(0, 3)];
    };
    const assertColour = (x, z, expected, what) =>
      expected.forEach((level, i) => assertNear(colourAt(x, z)[i], level, 3, what));
    assertColour(900, 400, ground, "bare ground");
    assertColour(1060, 260, [100, 100, 100], "half of the background, outside");
    assertColour(700, 300, [0xff, 0xe1, 0x4d], "the zone's edge");
    assertColour(500, 250, [0x4d, 0xff, 0xe1], "the track");
    assert.ok(
      colourAt(820, 40)[2] > 20 && colourAt(780, 40)[2] < 3,
      "the paradrop area ends 200 m from the corner",
    );
    assert.ok(Math.max(colourAt(999, 700)[0], colourAt(1001, 700)[0]) > 180, "the boundary is red");
    const [circle] = await player.boxes('path[stroke="#e6c8ff"]');
    assertNear(circle.right, player.pixelOf(500 + 1000 / 5, 500)[0], 2, "the town area's east");
    assertNear(circle.bottom, player.pixelOf(500, 500 - 1000 / 5)[1], 2, "the town area's south");

    await player.pick(500, 250);
    await player.reads(".popup strong", ["Track"]);
  });

  test("numbers the grid's squares, and finer ones as it zooms in", async () => {
    const player = current();
    for (const [scale, side, easting, northing] of [
      [0.25, 1000, "00", "00"],
      [1, 100, "004", "006"],
      [8, 10, "0045", "0067"],
    ]) {
      await player.look(453, 672, scale);
      const [x, y] = player.pixelOf(...[453, 672].map((metres) => (Math.floor(metres / side) + 0.5) * side));
      assertNear(
        (await player.boxes(".eastings span")).find(({ text }) => text === easting).x,
        x,
        2,
        easting,
      );
      assertNear(
        (await player.boxes(".northings span")).find(({ text }) => text === northing).y,
        y,
        2,
        northing,
      );
    }
    const [x, y] = player.pixelOf(460, 685);
    const { width, data } = await player.screen({ x: x - 4, y, width: 8, height: 1 });
    const reds = Array.from({ length: width }, (_, i) => data[4 * i]);
    assert.ok(Math.max(...reds) > 20 && reds[0] === 0 && reds.at(-1) === 0, `a line at x 460: ${reds}`);
  });

  test("reads out the cursor's grid reference, metres and altitude", async () => {
    const player = current();
    await player.look(60, 930, 2);
    await player.pointAt(123, 945);
    await player.reads("#readout .grid", ["001 009"]);
    const [x, z, altitude] = numbersIn((await player.texts("#readout :is(.position, .altitude)")).join(" "));
    assertNear(x, 123, 0.5);
    assertNear(z, 945, 0.5);
    assertNear(altitude, altitudeAt(123, 945), 0.11);
    await player.pointAt(-20, 990);
    await player.reads("#readout :is(.grid, .altitude)", ["999 009", ""]);
  });

  test("shows users' text as text", async () => {
    const player = current();
    const { page } = player;
    await player.look(1030, 400, 1);
    await player.reads(".pin-label", [markup]);
    await player.pick(1030, 400);
    await player.reads(".popup :is(strong, small, .warning)", [markup, markup, "Off the map"]);
    await player.reads(".popup .facts div:last-child > *", [markup, markup]);
    await player.look(700, 850, 2);
    await player.reads(".middle-label", [`${markup} Cross`]);
    await player.look(700, 200, 1, "&pin=650,150");
    await player.reads(".area-label", [`Yard ${markup}`]);
    await player.reads("#nearest .zones", [`In Yard ${markup}`]);
    await page.fill("#search-text", "<img");
    await player.reads("#search-results .name", [`${markup} Cross`, markup, `Yard ${markup}`]);
    await page.keyboard.press("Escape");
    await player.reads("h1, #attribution", [title, attribution]);
    assert.equal(await page.title(), title);
    assert.equal(await page.locator("img:not(.leaflet-tile)").count(), 0);
  });
}
