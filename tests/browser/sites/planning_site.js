// A map of 2,560 m to plan on, and what the tests of the planning tools share.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, beforeEach, describe } from "node:test";
import { drag } from "../support/gestures.js";
import { fromFile, underPrefix } from "../support/hosts.js";
import { Player, desktop, phone } from "../support/player.js";
import { scratch, tilewright, writeFiles, writePicture } from "../support/scratch.js";

export const side = 2560;
export const markup = `<img src=x onerror="document.title='run'">`;
/** Magenta squares of 40 m in the imagery are centred on these. */
export const landmarks = [
  [700, 700],
  [1700, 1700],
];

/**
 * A plain 10 m high, with the sea in the west and a ridge of 50 m in the north. Its wall is 10 m high and one sample
 * thick, so only the finer heights have it.
 */
function heightAt(x, z) {
  if (x < 200) return -30;
  if (z >= 2000) return 10 + Math.max(0, 50 - Math.abs(x - 1280) / 4);
  return x === 1501 && z >= 1000 && z <= 1600 ? 20 : 10;
}

export function buildPlain() {
  const isLandmark = (x, z) =>
    landmarks.some(([east, north]) => Math.max(Math.abs(x - east), Math.abs(z - north)) < 20);
  writePicture("plain.png", side / 2, (x, z) => (isLandmark(2 * x, 2 * z) ? [255, 0, 255] : [200, 220, 170]));
  const levels = new Uint16Array((side + 1) ** 2).map(
    (_, i) => 4 * (50 + heightAt(i % (side + 1), side - Math.floor(i / (side + 1)))),
  );
  writeFileSync(join(scratch, "plain.r16"), levels);
  writeFiles({
    "plain.json": [
      { kind: "supply-cache", name: "Barn", x: 1030, z: 1040 },
      { kind: "village", name: "Saint-Laurent-des-Champs", x: 930, z: 1120 },
    ],
  });
  const heights = ["--heights", "plain.r16", "--height-scale", "0.25", "--height-offset", "-50"];
  const tiles = [
    "--extent",
    String(side),
    "--tile-size",
    "320",
    "--format",
    "png",
    "--background",
    "#c8dcaa",
  ];
  tilewright(
    "build",
    "plain.png",
    "plain",
    ...tiles,
    ...heights,
    "--points",
    "plain.json",
    "--title",
    "The plain",
  );
}

/** Declares `tests` for a desktop from file:// and for a phone from a host. Each test has a fresh browser profile. */
export function onBothDevices(chromium, site, tests) {
  for (const [name, device, host] of [
    ["on a desktop, from file://", desktop, fromFile],
    ["on a phone, from a host", { ...phone, deviceScaleFactor: 1 }, underPrefix],
  ]) {
    describe(name, () => {
      let [server, player] = [];
      beforeEach(async () => {
        server ??= await host(site);
        player = await Player.open(chromium.browser, device, site, server.url);
      });
      afterEach(async () => {
        await player.page.context().close();
        assert.deepEqual(player.problems, []);
      });
      after(() => server?.stop());
      tests(() => player);
    });
  }
}

export function fieldsOf(player) {
  return new URLSearchParams(new URL(player.page.url()).hash.slice(1));
}

export function pressNamed(player, name) {
  return player.press(player.page.getByRole("button", { name, exact: true }));
}

export async function openTab(player, name) {
  if (!(await player.page.isVisible("#plan"))) await pressNamed(player, "Plan and print (P)");
  await player.press(player.page.locator("#plan .tab", { hasText: name }));
  await player.page.waitForSelector("#plan .card-body > *");
}

export async function enter(player, label, value) {
  const input = player.page.getByLabel(label, { exact: true }).locator("visible=true");
  await input.fill(String(value));
  await input.press("Enter");
}

/** Looks at a place so that it lies at the middle of what the cards leave free. */
export function lookClearOfCards(player, x, z, scale, fields) {
  const [east, south] = player.isPhone ? [20, 150] : [-130, 0];
  return player.look(x + east / scale, z - south / scale, scale, fields);
}

export function dragGround(player, from, to) {
  return drag(player, [player.pixelOf(...from), player.pixelOf(...to)]);
}

/** What the view's picture says of some places, once it is ready: "seen", "hidden" or "nothing". */
export async function sightAt({ page }, places) {
  await page.waitForSelector(".sight-result[aria-busy=false] .headline");
  return page.evaluate((all) => {
    const canvas = document.querySelector(".sight-picture");
    const box = canvas.getBoundingClientRect();
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return all.map(([x, z]) => {
      const pixel = window.tilewright.map.latLngToContainerPoint([z, x]);
      const column = Math.floor(((pixel.x - box.left) / box.width) * canvas.width);
      const row = Math.floor(((pixel.y - box.top) / box.height) * canvas.height);
      const at = 4 * (row * canvas.width + column);
      if (column < 0 || column >= canvas.width || !data[at + 3]) return "nothing";
      return data[at + 1] > 128 ? "seen" : "hidden";
    });
  }, places);
}
