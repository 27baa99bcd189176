// The sheet of paper. The page's own map moves into it, so that whatever the page shows is printed, a site's own
// scripts' layers included. On the screen the sheet is its own preview, and can be dragged to choose the ground.
import "./sheet.css";
import { clearAreas, controlsMoved } from "../../ui/clear_area.js";
import { byId, element } from "../../ui/dom.js";
import { distanceText } from "../../ui/format.js";
import { gridLayerId } from "../../overlays/layer_set.js";
import { gridSideAt, northArrow, numberedGrid, pixelsAMillimetre, scaleBar } from "./marginalia.js";
import { text } from "../../texts/text.js";
import { setLeastTileDensity } from "../../tiles/tile_address.js";
import { pixelsPerMetre } from "../../world.js";

/** @import { LegendEntry } from "../plan_tool.js" */
/** @import { Page } from "../../page.js" */

/**
 * @typedef {object} Layout
 * @property {number[]} paper Its width and height in millimetres.
 * @property {number} scale Such as 25,000.
 * @property {string} title
 * @property {boolean} isCoarse Whether to use the next coarser tiles, whose own lettering is twice as large.
 * @property {() => LegendEntry[]} legend It may depend on the zoom.
 */

const leastDotsAnInch = 200;
const pixelsAnInch = 96;

export class Sheet {
  #title = element("h1");
  #scale = element("b");
  #frame = element("div", "sheet-map");
  #room = element("div", "sheet-room", this.#frame);
  #footer = element("footer");
  #paper = element("div", "sheet", element("header", "", this.#title, this.#scale), this.#room, this.#footer);
  #desk = element("div", "desk", this.#paper);
  #pageRule = element("style");
  /** Holds the map's place in the page. */
  #placeholder = document.createComment("");
  /** @type {{zoom: number, minZoom: number | undefined, maxZoom: number | undefined} | undefined} */
  #before;
  #gridSide = 1000;
  #gridPane;
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    // In the place of the page's own grid, and so under the names.
    this.#gridPane = page.map.createPane("sheet-grid");
    this.#gridPane.style.zIndex = page.map.getPane("grid")?.style.zIndex ?? "";
    page.map.on("move", () => this.#before && this.#drawGrid());
    controlsMoved.listen(() => this.#before && this.#fitOnScreen());
  }

  /** @param {Layout} layout */
  show({ paper: [width, height], scale, title, isCoarse, legend }) {
    const { map } = this.#page;
    const centre = map.getCenter();
    if (!this.#before) this.#takeMap();
    this.#pageRule.textContent = `@page { size: ${width}mm ${height}mm; margin: 0; }`;
    // A sheet of exactly the page's height can be rounded onto a second page.
    Object.assign(this.#paper.style, { width: `${width}mm`, height: `${height - 0.5}mm` });
    this.#title.textContent = title;
    this.#scale.textContent = text("print.ratio", { scale });
    this.#gridSide = gridSideAt(scale);
    setLeastTileDensity(leastDotsAnInch / pixelsAnInch / (isCoarse ? 2 : 1));

    // The zoom decides the legend, and the legend the room that is left for the map.
    const zoom = map.getZoom() + Math.log2((1000 * pixelsAMillimetre) / scale / pixelsPerMetre(map));
    const limits = { minZoom: zoom, maxZoom: zoom };
    if (Math.abs(zoom - map.getZoom()) > 1e-9) this.#setView(centre, zoom, limits);
    this.#fillFooter(scale, legend());
    Object.assign(this.#frame.style, {
      width: `${this.#room.clientWidth}px`,
      height: `${this.#room.clientHeight}px`,
    });
    this.#setView(centre, zoom, limits);
    this.#drawGrid();
    this.#fitOnScreen();
  }

  /** Gives the map back to the page. */
  hide() {
    if (!this.#before) return;
    const { map } = this.#page;
    const [centre, { zoom, ...limits }] = [map.getCenter(), this.#before];
    this.#before = undefined;
    this.#placeholder.replaceWith(map.getContainer());
    for (const part of [this.#desk, this.#pageRule]) part.remove();
    this.#gridPane.replaceChildren();
    document.documentElement.classList.remove("printing");
    setLeastTileDensity(0);
    this.#setView(centre, zoom, limits);
  }

  #takeMap() {
    const { map } = this.#page;
    this.#before = { zoom: map.getZoom(), minZoom: map.options.minZoom, maxZoom: map.options.maxZoom };
    map.getContainer().replaceWith(this.#placeholder);
    this.#frame.replaceChildren(map.getContainer());
    document.body.append(this.#desk);
    document.head.append(this.#pageRule);
    document.documentElement.classList.add("printing");
  }

  /**
   * @param {import("leaflet").LatLng} centre
   * @param {number} zoom
   * @param {import("leaflet").MapOptions} limits
   */
  #setView(centre, zoom, limits) {
    const { map } = this.#page;
    map.invalidateSize({ pan: false });
    Object.assign(map.options, limits);
    map.jumpTo(centre, zoom);
  }

  /**
   * @param {number} scale
   * @param {LegendEntry[]} legend
   */
  #fillFooter(scale, legend) {
    const facts = text("print.facts", {
      side: distanceText(this.#gridSide),
      metres: distanceText(scale / 100),
    });
    const entries = legend.map(({ symbol, label }) =>
      element("li", "", element("span", "symbol", symbol), element("span", "", label)),
    );
    this.#footer.replaceChildren(
      northArrow(),
      element("div", "measures", scaleBar(scale), element("p", "", facts)),
      element("ul", "sheet-legend", ...entries),
      element("p", "credit", byId("attribution").textContent ?? ""),
    );
  }

  /** Beyond the map's bounds the paper stays white, and the frame follows their edge. */
  #drawGrid() {
    const { map, manifest, layers } = this.#page;
    const [view, scale, [west, south, east, north]] = [map.getBounds(), pixelsPerMetre(map), manifest.bounds];
    const beyond = [
      view.getNorth() - north,
      view.getEast() - east,
      south - view.getSouth(),
      west - view.getWest(),
    ];
    const [top, right, bottom, left] = beyond.map((metres) => Math.max(metres, 0));
    const ground = [
      view.getWest() + left,
      view.getSouth() + bottom,
      view.getEast() - right,
      view.getNorth() - top,
    ];
    const insets = [top, right, bottom, left].map((metres) => `${metres * scale}px`);
    this.#frame.style.setProperty("--ground", `inset(${insets.join(" ")})`);

    const { lines, frame } = numberedGrid(ground, scale, this.#gridSide);
    const { x, y } = map.containerPointToLayerPoint([0, 0]);
    frame.style.transform = `translate(${left * scale}px, ${top * scale}px)`;
    lines.style.transform = `translate(${x + left * scale}px, ${y + top * scale}px)`;
    this.#frame.querySelector(":scope > .sheet-grid")?.remove();
    this.#frame.append(frame);
    this.#gridPane.replaceChildren(layers.isOn(gridLayerId) ? lines : "");
  }

  #fitOnScreen() {
    const { offsetWidth: width, offsetHeight: height } = this.#paper;
    const fits = clearAreas().map(({ left, top, right, bottom }) => ({
      shrink: Math.min(1, (right - left) / width, (bottom - top) / height),
      middle: [(left + right) / 2, (top + bottom) / 2],
    }));
    const [{ shrink, middle } = { shrink: 0.1, middle: [0, 0] }] = fits.sort((a, b) => b.shrink - a.shrink);
    const [x, y] = [middle[0] - (width * shrink) / 2, middle[1] - (height * shrink) / 2];
    this.#paper.style.setProperty("--preview", `translate(${x}px, ${y}px) scale(${shrink})`);
  }
}
