// planning/sight/ shows what can be seen from a place. Start here; viewshed.js does the calculation.
import L from "leaflet";
import { bringIntoView } from "../cards.js";
import { button, element } from "../../ui/dom.js";
import { numberField } from "../fields.js";
import { planIcon } from "../plan_icons.js";
import { pointText, pointsIn } from "../../link.js";
import { iconOf } from "../../overlays/marker_pool.js";
import { LatestOnly } from "../terrain/pace.js";
import { rendererIn } from "../../map_view.js";
import { SightPicture, sightColours } from "./sight_picture.js";
import { SightSettings } from "./sight_settings.js";
import { Signal } from "../../signal.js";
import { numberText, text } from "../../texts/text.js";
import { viewshed } from "./viewshed.js";
import { toLatLng, toWorld } from "../../world.js";

/** @import { HeightGrid } from "../../heights.js" */
/** @import { Pace } from "../terrain/pace.js" */
/** @import { Page } from "../../page.js" */
/** @import { Pane } from "../plan_tool.js" */
/** @import { Relief } from "../terrain/terrain.js" */
/** @import { WorldPoint } from "../../world.js" */
/** @typedef {{picture?: L.Layer, headline: string | Node, notes?: string[]}} Answer */

const defaultRange = 1000;
/** @type {[number, number]} */
const rangeLimits = [10, 10_000];
/** Over the tiles, and under the grid. */
const paneIndex = 250;

/** @implements {Pane} */
class SightPane {
  element = element("div");
  changed = new Signal();
  /** @type {WorldPoint | undefined} */
  #place;
  #range = defaultRange;
  /** @type {L.Layer | undefined} */
  #picture;
  #views = new LatestOnly();
  #result = element("div", "sight-result");
  #clear = button("text-button", () => this.#look(undefined), text("sight.clear"));
  #rangeField = numberField(text("sight.range"), rangeLimits, (metres) => this.#look(this.#place, metres));
  #ring = L.circle([0, 0], { radius: 1, renderer: rendererIn("lines"), interactive: false, fill: false });
  #eye;
  #page;
  #settings;
  #inputs;

  /**
   * @param {Page} page
   * @param {() => void} open Opens the card at this pane.
   */
  constructor(page, open) {
    this.#page = page;
    page.map.createPane("sight").style.zIndex = String(paneIndex);
    this.#ring.setStyle({ color: "#fff", weight: 1.5, dashArray: "4 5" });
    const icon = iconOf(element("span", "sight-eye", planIcon("eye")), "", 36);
    this.#eye = L.marker([0, 0], { icon, pane: "handles", draggable: true, keyboard: false });
    this.#eye
      .on("dragend", () => this.#look(page.cursor.snap(toWorld(this.#eye.getLatLng()))))
      .on("click", open);

    this.#settings = SightSettings.of(page);
    this.#inputs = this.#settings.inputs(this.#rangeField);
    this.#result.role = "status";
    const [heights, ...switches] = this.#inputs.rows;
    this.element.append(heights, this.#result, ...switches, element("div", "button-row", this.#clear));
    this.#settings.changed.listen(() => this.#look(this.#place));
    this.#keepInLink();
  }

  /** @param {WorldPoint | undefined} picked */
  enter(picked) {
    if (picked) this.#look(picked);
  }

  /** @param {WorldPoint} point */
  pick(point) {
    this.#look(point);
  }

  legend() {
    if (!this.#picture) return [];
    return /** @type {const} */ (["visible", "hidden"]).map((name) => {
      const swatch = element("span", "swatch");
      const [red, green, blue, opacity] = sightColours[name];
      swatch.style.background = `rgb(${red} ${green} ${blue} / ${opacity / 200})`;
      return { symbol: swatch, label: text(`sight.${name}`) };
    });
  }

  #keepInLink() {
    this.#page.link.keep({
      names: ["sight", "range"],
      changed: this.changed,
      read: (fields) => {
        const [[place], range] = [pointsIn(fields.get("sight")), Number(fields.get("range"))];
        this.#look(place, range >= rangeLimits[0] && range <= rangeLimits[1] ? range : defaultRange);
        if (!place || fields.has("at")) return;
        const corners = [-1, 1].map((way) => ({
          x: place.x + way * this.#range,
          z: place.z + way * this.#range,
        }));
        bringIntoView(this.#page.map, corners, fields);
      },
      write: () =>
        this.#place
          ? [
              ["sight", pointText(this.#place)],
              ["range", String(this.#range)],
            ]
          : [],
    });
  }

  /**
   * @param {WorldPoint | undefined} place
   * @param {number} range
   */
  #look(place, range = this.#range) {
    [this.#place, this.#range] = [place, range];
    this.#rangeField.show(range);
    this.#clear.hidden = !place;
    this.#views.stop();
    if (place) {
      this.#eye.setLatLng(toLatLng(place)).addTo(this.#page.map);
      this.#ring.setLatLng(toLatLng(place)).setRadius(range).addTo(this.#page.map);
      // The last picture stays, faded, until the next is ready.
      this.#setWorking(true);
      this.#result.firstElementChild?.replaceChildren(text("sight.working"));
      const retry = button("link", () => this.#look(place), text("plan.retry"));
      this.#views.run(
        (pace) => this.#calculate(place, range, pace),
        (answer) => this.#show(answer),
        () => this.#show({ headline: element("span", "", text("sight.failed"), " ", retry) }),
      );
    } else {
      for (const layer of [this.#eye, this.#ring]) layer.remove();
      this.#show({ headline: text("sight.hint") });
    }
    this.changed.send();
  }

  /**
   * A long view is first shown from coarser heights, while the finer ones load.
   * @param {WorldPoint} place
   * @param {number} range
   * @param {Pace} pace
   */
  async #calculate(place, range, pace) {
    const { terrain, choices } = this.#settings;
    const coarse = await terrain.draftAround(place, range, choices.obstacles, pace);
    const draft = coarse && (await this.#answerFrom(coarse, range, pace));
    if (draft?.picture) {
      await pace.rest();
      this.#show({ ...draft, notes: [draft.notes?.[0] ?? "", text("sight.sharpening")] });
      this.#result.ariaBusy = "true";
      await pace.untilDrawn();
    }
    return this.#answerFrom(await terrain.around(place, range, choices.obstacles, pace), range, pace);
  }

  /**
   * @param {Relief<HeightGrid>} relief
   * @param {number} range
   * @param {Pace} pace
   * @returns {Promise<Answer>}
   */
  async #answerFrom(relief, range, pace) {
    const { choices, waterLevel } = this.#settings;
    const view = await viewshed(relief, { ...choices, range, waterLevel }, pace);
    if (!view) return { headline: text("sight.no_heights") };

    this.#inputs.offerSea(view.hasDepths);
    const { ground, obstacles, basis } = relief;
    const notes = [
      text(`sight.basis.${basis}`),
      text("sight.cells", { cell: Number(ground.cell[0].toPrecision(2)) }),
    ];
    const middle = (ground.metres.length - 1) / 2;
    const cover = (obstacles?.metres[middle] ?? NaN) - ground.metres[middle];
    if (cover > choices.eye) notes.push(text("sight.covered", { height: Math.ceil(cover) }));
    const percent = numberText(100 * view.visibleShare, view.visibleShare < 0.0995 ? 1 : 0);
    return {
      picture: new SightPicture(ground, view.cells),
      headline: text("sight.share", { percent }),
      notes,
    };
  }

  /** @param {Answer} answer */
  #show({ picture, headline, notes = [] }) {
    this.#picture?.remove();
    this.#picture = picture?.addTo(this.#page.map);
    this.#setWorking(false);
    this.#result.replaceChildren(
      element("p", picture ? "headline" : "", headline),
      notes.length > 0 ? element("p", "note", notes.join(" ")) : "",
    );
  }

  /** @param {boolean} isWorking */
  #setWorking(isWorking) {
    this.#result.ariaBusy = String(isWorking);
    this.#page.map.getPane("sight")?.classList.toggle("stale", isWorking);
  }
}

/** @type {(page: Page, open: () => void) => Pane} */
export const startPane = (page, open) => new SightPane(page, open);
