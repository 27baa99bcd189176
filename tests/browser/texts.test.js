import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { languages, table } from "../../export/viewer/web/texts/table.js";
import { buildIsland } from "./sites/island.js";
import { eventually } from "./support/assertions.js";
import { useChromium } from "./support/browsers.js";
import { loseTiles, pressKeys, pressOn, shown, typeInSearch } from "./support/gestures.js";
import { fromFile } from "./support/hosts.js";
import { Player, desktop } from "./support/player.js";

const formsOf = (wording) => (typeof wording === "string" ? [wording] : Object.values(wording));

function filesIn(folder) {
  const paths = readdirSync(folder).map((name) => join(folder, name));
  return paths.flatMap((path) => (statSync(path).isDirectory() ? filesIn(path) : [path]));
}

describe("the table of texts", () => {
  test("has each text in each language, with the same values and every plural form", () => {
    assert.deepEqual(languages, ["en", "de", "fr", "ru"]);
    const valuesOf = (form) =>
      [...new Set(form.match(/\{\w+\}/g))].filter((name) => name !== "{count}").sort();
    for (const [key, row] of Object.entries(table)) {
      assert.equal(row.length, languages.length, key);
      row.forEach((wording, column) => {
        for (const form of formsOf(wording)) {
          assert.notEqual(form.trim(), "", key);
          assert.deepEqual(valuesOf(form), valuesOf(formsOf(row[0])[0]), `${key} in ${languages[column]}`);
        }
        const plurals = new Intl.PluralRules(languages[column]);
        for (const count of typeof wording === "string" ? [] : [1, 2, 5, 21])
          assert.ok(plurals.select(count) in wording, `${key} in ${languages[column]}, for ${count}`);
      });
    }
  });

  test("has no row that the page does not use, and every row that index.html names", () => {
    const web = fileURLToPath(new URL("../../export/viewer/web", import.meta.url));
    const sources = filesIn(web).filter(
      (path) => /\.(js|html)$/.test(path) && !path.endsWith(join("texts", "table.js")),
    );
    const source = sources.map((path) => readFileSync(path, "utf8")).join("\n");
    const starts = [...source.matchAll(/`(\w+\.\w*)\$\{/g)].map(([, start]) => start);
    const isUsed = (key) => source.includes(`"${key}"`) || starts.some((start) => key.startsWith(start));
    assert.deepEqual(
      Object.keys(table).filter((key) => !isUsed(key)),
      [],
    );
    for (const [, key] of source.matchAll(/ data-(?:label|placeholder)="([a-z][^"]*)"/g))
      assert.ok(key in table, key);
  });
});

/** Every word in Latin letters that the page shows or says. */
function latinWords() {
  const texts = [];
  for (const part of document.body.querySelectorAll(":not(noscript, script, style)")) {
    texts.push(...["title", "aria-label", "placeholder", "alt"].map((name) => part.getAttribute(name) ?? ""));
    texts.push(...[...part.childNodes].filter((node) => node instanceof Text).map((node) => node.data));
  }
  return texts.join(" ").match(/(?<!\p{L})[a-z]{3,}(?!\p{L})/giu) ?? [];
}

describe("the page's language", () => {
  before(() => buildIsland("--title", "Остров"));
  const chromium = useChromium();
  const openIn = async (locale, prepare) =>
    Player.open(chromium.browser, { ...desktop, locale }, "island", (await fromFile("island")).url, prepare);

  test("is the first of the browser's that it has, and numbers follow it", async () => {
    for (const [tags, language, ...expected] of [
      [["de-AT"], "de", "Höhe 110,0 m", "Nächste Vorratslager"],
      [["pl", "fr-CA", "en"], "fr", "alt. 110,0 m", "Caches les plus proches"],
      [["ja"], "en", "alt 110.0 m", "Nearest caches"],
    ]) {
      const prefer = (value) => Object.defineProperty(navigator, "languages", { value });
      const player = await openIn(tags[0], (page) => page.addInitScript(prefer, tags));
      await player.look(4000, 4000, 1, "&pin=4000,4000");
      await player.reads("#nearest :is(small span:last-child, h3)", expected);
      assert.equal(await player.page.getAttribute("html", "lang"), language);
      await player.page.close();
    }
  });

  test("in Russian leaves no English in any panel or tool", async () => {
    const player = await openIn("ru");
    const words = new Set();
    const gather = async (selector) => {
      await eventually(async () => assert.notEqual((await shown(player, selector)).length, 0, selector));
      for (const word of await player.page.evaluate(latinWords)) words.add(word);
    };
    await gather("#readout");
    for (const typed of ["040 040", "xylophone"]) {
      await typeInSearch(player, typed);
      await gather("#search-results li");
    }
    await pressKeys(player, "Escape");
    await player.look(5100, 3100, 1, "&pin=5100,3100");
    await pressOn(player, "#nearest .zones");
    await gather(".popup");
    await player.follow("at=4000,4000&zoom=3&ruler=3000,3000;4000,4200;7000,7100");
    await gather("#ruler svg[role]");
    await pressOn(player, "#tools button", "(P)");
    await gather("#plan .card-body > *");
    for (const tab of (await player.texts("#plan .tab")).reverse()) {
      await pressOn(player, "#plan .tab", tab);
      await gather("#plan .card-body > *");
      await player.page.focus("#map");
      await pressKeys(player, "Enter");
      await gather("#plan .card-body > *");
    }
    await loseTiles(player);
    await gather("#notice");

    const own = await player.page.evaluate(() => {
      const names = window.tilewrightOverlays.flatMap(({ features }) =>
        features.map(({ properties }) => properties.name),
      );
      return `${names.join(" ")} ${document.querySelector("#attribution").textContent}`;
    });
    const properNames = [
      "Enter",
      "GeoJSON",
      "Ctrl",
      "Letter",
      "Tabloid",
      "PDF",
      "Escape",
      "Delete",
      "Backspace",
    ];
    assert.deepEqual(
      [...words].filter((word) => !own.includes(word) && !properNames.includes(word)),
      [],
    );
    await player.page.close();
  });
});
