import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { before, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { buildIsland } from "./sites/island.js";
import { eventually } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import { pressOn, shown, typeInSearch } from "./support/gestures.js";
import { underPrefix } from "./support/hosts.js";
import { Player, desktop, phone } from "./support/player.js";
import { scratch } from "./support/scratch.js";

/** index.html, viewer.css and viewer.js as the release (commit 1a889b3) wrote them for this island. */
const released = { plain: 260837, gzipped: 87110 };
const mostGrowth = 1.25;

describe("a first visit", () => {
  before(() => buildIsland());
  const chromium = useChromium();

  async function visit(device, context) {
    const [server, requested] = [await underPrefix("island"), []];
    const record = (page) =>
      page.on("request", (request) => requested.push(request.url().slice(server.url.length)));
    const player = await Player.open(chromium.browser, device, "island", server.url, record);
    context.after(() => player.page.close().finally(() => server.stop()));
    await player.screen();
    return { player, requested };
  }

  test("loads at most a quarter more than the release did", async (context) => {
    const { requested } = await visit({ ...desktop, locale: "ru" }, context);
    // The site's own data is left out, since it would only make the growth look smaller.
    const isCode = (name) =>
      /\.(js|css)$/.test(name) && !/^(map|overlays|styles|heights)\.js$/.test(basename(name));
    const paths = ["index.html", ...requested.filter(isCode)].map((name) => join(scratch, "island", name));
    assert.ok(paths.some((path) => path.endsWith("viewer.js")));
    const sum = (sizeOf) => paths.reduce((bytes, path) => bytes + sizeOf(path), 0);
    const now = {
      plain: sum((path) => statSync(path).size),
      gzipped: sum((path) => gzipSync(readFileSync(path)).length),
    };
    for (const [form, bytes] of Object.entries(now)) {
      const growth = `${bytes} bytes ${form}, ${(bytes / released[form]).toFixed(3)} times the release's`;
      context.diagnostic(growth);
      assert.ok(bytes <= mostGrowth * released[form], growth);
    }
  });

  test("shows a map, a search box and a few buttons", async (context) => {
    const { player } = await visit(phone, context);
    assert.equal((await shown(player, "input, select")).length, 1);
    assert.ok((await shown(player, "button")).length <= 7);
    assert.deepEqual(await shown(player, ".card, #layers, #notice, .popup"), []);
  });

  test("says so when a tool cannot be loaded, and loads it at the next try", async (context) => {
    const { player } = await visit(desktop, context);
    await player.page.route(/\/tool-/, (route) => route.abort());
    await pressOn(player, "#tools button", "(P)");
    await player.reads("#toast", ["This tool could not be loaded. Check the connection, and try again."]);
    await player.page.unroute(/\/tool-/);
    await pressOn(player, "#tools button", "(P)");
    await eventually(async () => assert.equal((await shown(player, "#plan .card-body > *")).length, 1));
    await typeInSearch(player, "chantoin");
    await player.reads("#search-results .name", ["Chantoin"]);
  });
});
