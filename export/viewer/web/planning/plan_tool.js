// The planning tools' card. It has a tab for each, whose code loads when the tab is first chosen.
import "./planning.css";
import { bringIntoView, isOwnView, shareDock } from "./cards.js";
import { button, byId, element, iconButton } from "../ui/dom.js";
import { DrawingLayer } from "./drawings/drawing_layer.js";
import { Drawings } from "./drawings/drawings.js";
import { Closable } from "../ui/escape.js";
import { showToast } from "../ui/messages.js";
import { Signal } from "../signal.js";
import { surfacePathOf } from "./site_heights.js";
import { outlineOf } from "./drawings/drawing.js";
import { text } from "../texts/text.js";

/** @import { Page } from "../page.js" */
/** @import { WorldPoint } from "../world.js" */
/** @typedef {"draw" | "sight" | "print"} TabName */
/** @typedef {{symbol: Node, label: string}} LegendEntry */

/**
 * A tab's content.
 * @typedef {object} Pane
 * @property {HTMLElement} element
 * @property {(picked: WorldPoint | undefined) => void} enter `picked` is where the pin stood.
 * @property {() => void} [leave]
 * @property {(point: WorldPoint) => void} pick
 * @property {() => boolean} [escape] Returns whether it had something of its own to end.
 * @property {() => LegendEntry[]} [legend] For what it shows on the map.
 */

class PlanTool {
  changed = new Signal();
  /** @type {TabName} */
  #tab = "draw";
  /** @type {Pane | undefined} */
  #entered;
  /** @type {Map<TabName, Promise<Pane | undefined>>} */
  #panes = new Map();
  /** @type {Pane[]} */
  #started = [];
  /** @type {Map<TabName, HTMLElement>} */
  #tabs = new Map();
  #body = element("div", "card-body");
  #card = Object.assign(element("section", "panel card"), { id: "plan", hidden: true });
  #onEscape = new Closable(() =>
    this.#entered?.escape?.() ? this.#onEscape.setOpen(true) : this.setOpen(false),
  );
  /** @type {import("../selection/selection.js").Picker} */
  #picker = { pick: (point) => this.#pick(point), lose: () => this.setOpen(false) };
  #page;
  #loaders;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    const drawings = new Drawings(page);
    const layer = new DrawingLayer(page, drawings);
    const legend = () => this.#started.flatMap((pane) => pane.legend?.() ?? []);
    /** @type {Record<TabName, () => Promise<Pane>>} */
    this.#loaders = {
      draw: async () => (await import("./drawings/draw_pane.js")).startPane(page, drawings, layer),
      sight: async () => (await import("./sight/sight_pane.js")).startPane(page, () => this.#open("sight")),
      print: async () => (await import("./print/print_pane.js")).startPane(page, legend),
    };
    this.hasHeights = Boolean(page.heights.path || surfacePathOf(page.manifest));
    this.#buildCard();
    shareDock(page, this);
    const showLink = () => this.#showLink(drawings);
    page.link.followed.listen(showLink);
    showLink();
  }

  get isOpen() {
    return !this.#card.hidden;
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    if (isOpen) return void this.#open(this.#tab);
    this.#leave();
    if (this.#card.contains(document.activeElement)) this.#page.map.getContainer().focus();
    this.#setShown(false);
  }

  #buildCard() {
    /** @type {TabName[]} */
    const names = this.hasHeights ? ["draw", "sight", "print"] : ["draw", "print"];
    for (const name of names)
      this.#tabs.set(
        name,
        button("tab", () => this.#open(name), text(`plan.${name}`)),
      );
    const close = iconButton("close", text("page.close"), () => this.setOpen(false));
    this.#card.ariaLabel = text("plan.tool");
    this.#card.append(
      element("header", "", element("div", "tabs", ...this.#tabs.values()), close),
      this.#body,
    );
    byId("dock").prepend(this.#card);
  }

  /**
   * Shows what came in a link. A shaded map needs its card to be understood, unless the ruler's is open.
   * @param {Drawings} drawings
   */
  #showLink({ received, unreadInLink }) {
    const { map, link } = this.#page;
    if (this.hasHeights && link.fields.has("sight")) {
      if (isOwnView() || (link.fields.has("ruler") && !link.fields.has("ruler-card"))) this.#pane("sight");
      else this.#open("sight", false);
    }
    bringIntoView(map, received.flatMap(outlineOf), link.fields);
    if (unreadInLink > 0) showToast(text("draw.link_damaged", { count: unreadInLink }));
    else if (received.length > 0) showToast(text("draw.received_toast"));
  }

  /**
   * @param {TabName} tab
   * @param {boolean} usesPin
   */
  async #open(tab, usesPin = true) {
    const picked = usesPin ? this.#page.selection.nearest.point : undefined;
    if (this.isOpen && tab === this.#tab && this.#entered) return;
    this.#leave();
    this.#tab = tab;
    for (const [name, own] of this.#tabs) own.ariaPressed = String(name === tab);
    this.#body.replaceChildren();
    this.#setShown(true);
    const pane = await this.#pane(tab);
    if (!pane || !this.isOpen || tab !== this.#tab || pane === this.#entered) return;
    this.#body.replaceChildren(pane.element);
    (this.#entered = pane).enter(picked);
  }

  /**
   * A pick that comes while the pane is loading waits for it.
   * @param {WorldPoint} point
   */
  async #pick(point) {
    const pane = this.#entered ?? (await this.#panes.get(this.#tab));
    if (pane === this.#entered) pane?.pick(point);
  }

  #leave() {
    const pane = this.#entered;
    this.#entered = undefined;
    pane?.leave?.();
  }

  /** @param {boolean} isShown */
  #setShown(isShown) {
    this.#card.hidden = !isShown;
    this.#onEscape.setOpen(isShown);
    this.#page.selection.takePicks(this.#picker, isShown);
    this.changed.send();
  }

  /** @param {TabName} tab */
  #pane(tab) {
    const fail = () => {
      this.#panes.delete(tab);
      showToast(text("page.tool_failed"));
      return undefined;
    };
    const keep = (/** @type {Pane} */ pane) => (this.#started.push(pane), pane);
    const pane = this.#panes.get(tab) ?? this.#loaders[tab]().then(keep, fail);
    this.#panes.set(tab, pane);
    return pane;
  }
}

/** @type {(page: Page) => import("../ui/toolbar.js").Tool} */
export const start = (page) => new PlanTool(page);
