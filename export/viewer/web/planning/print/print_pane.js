// planning/print/ prints the map at a true scale, through the browser. This file is its settings, and sheet.js the paper.
import L from "leaflet";
import { button, element } from "../../ui/dom.js";
import { choiceField, fieldRow, switchField, textField } from "../fields.js";
import { Sheet } from "./sheet.js";
import { swatchOf } from "../../overlays/legend.js";
import { text } from "../../texts/text.js";
import { topoLegend } from "./topo_legend.js";

/** @import { LegendEntry, Pane } from "../plan_tool.js" */
/** @import { Page } from "../../page.js" */

/** Upright, in millimetres. */
const papers = new Map([
  ["A4", [210, 297]],
  ["A3", [297, 420]],
  ["A2", [420, 594]],
  ["A1", [594, 841]],
  ["Letter", [215.9, 279.4]],
  ["Tabloid", [279.4, 431.8]],
]);
const scales = [1000, 2500, 5000, 10_000, 12_500, 20_000, 25_000, 50_000, 75_000, 100_000];
const usualScale = 25_000;
/** About what A4 has for the map, from side to side. */
const usualMapMetres = 0.175;
const longestWaitMilliseconds = 30_000;

/**
 * @param {L.Map} map
 * @returns {Promise<void>} Kept once every layer's tiles have come, or have been waited for long enough.
 */
async function tilesLoaded(map) {
  for (const start = performance.now(); performance.now() - start < longestWaitMilliseconds;) {
    let isLoading = false;
    map.eachLayer((layer) => (isLoading ||= layer instanceof L.GridLayer && layer.isLoading()));
    if (!isLoading) return;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/**
 * @param {Page} page
 * @returns {LegendEntry[]} The kinds that are now shown, each with a new swatch.
 */
function shownLegend({ layers }) {
  return layers.entries
    .filter(({ id, group }) => group !== "map" && layers.isShown(id))
    .map((entry) => ({ label: entry.look.label, symbol: swatchOf(entry, layers.tiles.isPale) }));
}

/**
 * @param {Page} page
 * @param {() => LegendEntry[]} toolsLegend
 * @returns {Pane}
 */
export function startPane(page, toolsLegend) {
  const sheet = new Sheet(page);
  let isEntered = false;
  const show = () => {
    if (!isEntered) return;
    // A topographic layer's numbers were drawn for a screen, and are tiny at full resolution.
    coarse.label.hidden = !page.layers.tiles.isPale;
    const size = papers.get(paper.input.value) ?? [];
    sheet.show({
      paper: turn.input.value === "landscape" ? [...size].reverse() : size,
      scale: Number(scale.input.value),
      title: title.input.value,
      isCoarse: page.layers.tiles.isPale && coarse.input.checked,
      legend: () => [...topoLegend(page), ...shownLegend(page), ...toolsLegend()],
    });
  };
  const paper = choiceField(
    text("print.paper"),
    [...papers.keys()].map((name) => [name, name]),
    show,
  );
  const turns = /** @type {const} */ (["portrait", "landscape"]).map((name) => [name, text(`print.${name}`)]);
  const turn = choiceField(text("print.orientation"), turns, show);
  const scale = choiceField(
    text("print.scale"),
    scales.map((one) => [String(one), text("print.ratio", { scale: one })]),
    show,
  );
  const title = textField(text("print.title"), 120, show);
  const coarse = switchField(text("print.coarse"), show);

  const [west, south, east, north] = page.manifest.bounds;
  const fitting =
    scales.find((one) => one * usualMapMetres >= Math.max(east - west, north - south)) ?? Infinity;
  scale.input.value = String(Math.min(fitting, usualScale));
  paper.input.value = /-(US|CA|MX)$/.test(navigator.language) ? "Letter" : "A4";
  title.input.value = document.title;
  page.layers.changed.listen(show);
  page.layers.tiles.changed.listen(show);

  const print = button(
    "text-button done",
    async () => {
      Object.assign(print, { disabled: true, textContent: text("print.waiting") });
      await tilesLoaded(page.map);
      Object.assign(print, { disabled: false, textContent: text("plan.print") });
      if (isEntered) window.print();
    },
    text("plan.print"),
  );
  return {
    element: element(
      "div",
      "",
      fieldRow(paper, turn, scale),
      fieldRow(title, { label: print }),
      coarse.label,
      element("p", "note", text("print.hint")),
    ),
    enter() {
      isEntered = true;
      show();
    },
    leave() {
      isEntered = false;
      sheet.hide();
    },
    // The sheet stays as it is under a stray tap.
    pick() {},
  };
}
