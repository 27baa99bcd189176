// What a player does with a mouse, a finger or the keys, in the calls that Playwright and Puppeteer share.
import assert from "node:assert/strict";
import { assertNear, eventually } from "./assertions.js";

export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function tapAt({ page, isPhone }, x, y) {
  return isPhone ? page.touchscreen.tap(x, y) : page.mouse.click(x, y);
}

/** The boxes of the elements that take room on the screen. */
export async function shown(player, selector) {
  return (await player.boxes(selector)).filter(
    ({ left, top, right, bottom }) => left < right && top < bottom,
  );
}

/** Presses the middle of the first element that has `text` in it or in its tooltip, whatever lies over it. */
export async function pressOn(player, selector, text = "") {
  const find = (elements, wanted) => {
    const found = elements.find(
      (each) => `${each.textContent} ${each.title}`.includes(wanted) && each.offsetWidth > 0,
    );
    if (!found?.closest("#map")) found?.scrollIntoView({ block: "nearest" });
    const box = found?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
  };
  await still(player);
  const pixel = await eventually(
    async () => (await player.page.$$eval(selector, find, text)) ?? assert.fail(`no ${selector} ${text}`),
  );
  await tapAt(player, ...pixel);
}

export async function pressKeys({ page }, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function typeInSearch(player, text) {
  await player.page.$eval(
    "#search-text",
    (input, typed) => {
      input.focus();
      input.value = typed;
      input.dispatchEvent(new Event("input"));
    },
    text,
  );
}

/** Waits until the map and the controls have stopped moving. */
export function still({ page }) {
  return page.evaluate(async () => {
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    do await frame().then(frame);
    while (document.querySelector(".leaflet-zoom-anim, .leaflet-pan-anim"));
  });
}

export async function viewOf(player) {
  await still(player);
  return {
    ...(await player.centre()),
    zoom: await player.page.evaluate(() => window.tilewright.map.getZoom()),
  };
}

export function assertView(player, expected, metres = 1) {
  return eventually(async () => {
    const view = await viewOf(player);
    for (const [name, value] of Object.entries(expected))
      assertNear(view[name], value, name === "zoom" ? 0.011 : metres, name);
  });
}

/** Where a place is on the screen now. */
export function pixelNow({ page }, x, z) {
  return page.evaluate(
    (place) => {
      const pixel = window.tilewright.map.latLngToContainerPoint(place);
      return [pixel.x, pixel.y];
    },
    [z, x],
  );
}

/** Drags with the mouse or one finger, or with two fingers if there are two paths. It rests before it lets go. */
export async function drag({ page, isPhone }, ...paths) {
  const at = ([[x1, y1], [x2, y2]], share) => ({ x: x1 + (x2 - x1) * share, y: y1 + (y2 - y1) * share });
  // Leaflet applies a pinch on the next frame, and glides on after a drag that ends within 50 ms of a move.
  const rest = () =>
    page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 70))));
  if (!isPhone) {
    await page.mouse.move(...paths[0][0]);
    await page.mouse.down();
    await page.mouse.move(...paths[0][1], { steps: 2 });
    await rest();
    return page.mouse.up();
  }
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (const share of [0, 0.5, 1])
    await touch(
      share === 0 ? "touchStart" : "touchMove",
      paths.map((path, id) => ({ id, ...at(path, share) })),
    );
  await rest();
  await touch("touchEnd", []);
  await session.detach();
}

/** Goes to a place with no tile to be had. The reload makes the browser forget those that it has. */
export async function loseTiles(player) {
  await player.page.route(/\/tiles\//, (route) => route.abort());
  await player.look(1000, 7000, 1);
  await player.page.reload();
}
