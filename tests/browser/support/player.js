import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe } from "node:test";
import { PNG } from "pngjs";
import { eventually } from "./assertions.js";
import { fromFile, served, underPrefix } from "./hosts.js";
import { scratch } from "./scratch.js";

export const desktop = { viewport: { width: 1000, height: 700 } };
export const phone = {
  viewport: { width: 400, height: 800 },
  deviceScaleFactor: 2.625,
  hasTouch: true,
  isMobile: true,
};

/** Uses a page by mouse or by touch, and works out by itself where the ground is on the screen. */
export class Player {
  /** Console errors, failed requests, and requests for anything outside the site. */
  problems = [];

  constructor(page, site, { viewport, hasTouch = false }) {
    const manifest = JSON.parse(readFileSync(join(scratch, site, "map.json")));
    Object.assign(this, { page, manifest, isPhone: hasTouch, ...viewport });
    page.on("pageerror", (error) => this.problems.push(error.message));
  }

  /** Motion is reduced unless `device` says otherwise, so that the map is still when it is looked at. */
  static async open(browser, device, site, url, prepare) {
    const page = await browser.newPage({ reducedMotion: "reduce", ...device });
    const player = new Player(page, site, device);
    const report = (problem) => player.problems.push(problem);
    const folder = new URL(".", url).href;
    page.on("console", (message) => message.type() === "error" && report(message.text()));
    page.on(
      "requestfailed",
      (request) => request.failure().errorText.includes("ABORTED") || report(request.url()),
    );
    page.on("request", (request) => {
      if (!request.url().startsWith(folder) && !/^(data|blob):/.test(request.url())) report(request.url());
    });
    await prepare?.(page);
    await page.goto(url);
    return player;
  }

  /** With a mouse, whatever the size. Only the page's own errors count as problems. */
  static async openInFirefox(browser, { viewport }, site, url) {
    const player = new Player(await browser.newPage(), site, { viewport });
    await player.page.setViewport(viewport);
    await player.page.goto(url);
    return player;
  }

  /** Follows a link to a view at `scale` pixels a metre. All else is as the site starts, or as `fields` say. */
  async look(x, z, scale, fields = "") {
    const { levels, tile_size: tileSize, step } = this.manifest;
    this.view = { x, z, scale };
    await this.follow(`at=${x},${z}&zoom=${levels - 1 + Math.log2((scale * step) / tileSize)}${fields}`);
  }

  async follow(fragment) {
    await this.page.evaluate((hash) => {
      history.replaceState(null, "", "#");
      location.hash = hash;
      return new Promise((resolve) => addEventListener("hashchange", () => resolve(), { once: true }));
    }, fragment);
  }

  pixelOf(x, z) {
    const { view, width, height } = this;
    return [width / 2 + (x - view.x) * view.scale, height / 2 - (z - view.z) * view.scale];
  }

  pick(x, z) {
    const { touchscreen, mouse } = this.page;
    return this.isPhone ? touchscreen.tap(...this.pixelOf(x, z)) : mouse.click(...this.pixelOf(x, z));
  }

  pointAt(x, z) {
    return this.isPhone ? this.pick(x, z) : this.page.mouse.move(...this.pixelOf(x, z));
  }

  press(locator) {
    return this.isPhone ? locator.tap() : locator.click();
  }

  pressButton(name) {
    return this.press(
      this.page.locator("button", { hasText: name }).or(this.page.locator(`button[title^="${name}"]`)),
    );
  }

  texts(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
  }

  reads(selector, expected) {
    return eventually(async () => assert.deepEqual(await this.texts(selector), expected));
  }

  /** The text, attributes and place on screen of each element. */
  boxes(selector) {
    return this.page.$$eval(selector, (elements) =>
      elements.map((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
        return { text: element.textContent, title: element.title, left, top, right, bottom, ...middle };
      }),
    );
  }

  /** The world position at the middle of the screen. */
  centre() {
    return this.page.evaluate(() => {
      const { lng, lat } = window.tilewright.map.getCenter();
      return { x: lng, z: lat };
    });
  }

  /** The screen once the tiles are in, or a part of it in the device's own pixels. */
  async screen(clip) {
    await eventually(async () => {
      const loaded = await this.page.$$eval("img.leaflet-tile", (tiles) =>
        tiles.map((tile) => tile.matches(".leaflet-tile-loaded")),
      );
      assert.ok(
        loaded.length > 0 && loaded.every(Boolean),
        `tiles loaded: ${loaded}; problems: ${this.problems}`,
      );
    });
    return PNG.sync.read(await this.page.screenshot(clip ? { clip } : { scale: "css" }));
  }
}

const hostings = [
  { name: "from file://", host: fromFile, suffix: "" },
  { name: "under a prefix", host: underPrefix, suffix: "" },
  { name: "from an archive", host: served, suffix: "-archive" },
];

/**
 * Declares `tests` for each device and hosting of `site`, whose archived twin is `site-archive`. They share a page,
 * and any problem in it fails the test that met it.
 */
export function everywhere(chromium, site, tests, { device: more, prepare } = {}) {
  for (const [deviceName, device] of Object.entries({ desktop, phone })) {
    for (const { name, host, suffix } of hostings) {
      describe(`${site} on a ${deviceName}, ${name}`, () => {
        let server;
        let player;
        before(async () => {
          server = await host(site + suffix);
          player = await Player.open(
            chromium.browser,
            { ...device, ...more },
            site + suffix,
            server.url,
            prepare,
          );
        });
        afterEach(() => assert.deepEqual(player.problems.splice(0), []));
        after(async () => {
          await player?.page
            .context()
            .close()
            .catch(() => {});
          server?.stop();
        });
        tests(() => player);
      });
    }
  }
}
