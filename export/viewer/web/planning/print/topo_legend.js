// The legend's entries for what is drawn in the tiles of topographic layers.
import { finestZoom } from "../../world.js";
import { hasText, text } from "../../texts/text.js";
import { svg } from "../../ui/svg.js";
import { tileZoomFor } from "../../tiles/tile_address.js";
import { zoomOfCoarsest } from "../../tiles/own_grid_layer.js";

/** @import { LegendEntry } from "../plan_tool.js" */
/** @import { Page } from "../../page.js" */
/** @import { TopoSymbol } from "../../manifest.js" */

/**
 * @param {TopoSymbol} symbol
 * @returns {SVGElement}
 */
function topoSwatch({ strokes, fill, dot }) {
  const d = fill ? "M4 5h16v14H4z" : "M0 12h24";
  const paths = strokes.map(([stroke, width, ...dashes]) =>
    svg("path", { d, fill: "none", stroke, "stroke-width": width, "stroke-dasharray": dashes.join(" ") }),
  );
  const dots = (dot ? [5, 19] : []).map((cx) =>
    svg("circle", { cx, cy: 12, r: dot ?? 0, fill: strokes.at(-1)?.[0] ?? "none" }),
  );
  return svg(
    "svg",
    { class: "swatch", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d, fill: fill ?? "none" }),
    ...paths,
    ...dots,
  );
}

/**
 * @param {TopoSymbol} symbol
 * @returns {string}
 */
function labelOf({ kind, interval }) {
  if (interval) return text("print.contours", { interval: text("unit.m", { value: interval }) });
  const key = `kind.${kind}`;
  return hasText(key) ? text(key) : kind;
}

/**
 * @param {Page} page
 * @returns {LegendEntry[]} For the levels that are now shown, since each has symbols and contours of its own.
 */
export function topoLegend({ map, layers }) {
  return layers.tiles.shown().flatMap(({ manifest }) => {
    const lod = finestZoom(manifest) - tileZoomFor(manifest, map.getZoom() - zoomOfCoarsest(map, manifest));
    return (manifest.legend?.[lod] ?? []).map((symbol) => ({
      label: labelOf(symbol),
      symbol: topoSwatch(symbol),
    }));
  });
}
