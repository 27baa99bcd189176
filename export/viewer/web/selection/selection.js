// selection/ decides what a click does. It opens a popup or the nearest caches, unless a tool has taken the picks:
//
//   selection.takePicks(picker, true);                      false gives them back. One tool has them at a time
//   selection.addAction(label, (spot, picked) => ...);      a button in each popup
//
// A picker's points are snapped to icons and names' dots. For a point that is dragged, use `cursor.snap(point)`.
import { Closable } from "../ui/escape.js";
import { closeZoom, frame } from "../framing.js";
import { pointOf } from "../geometry.js";
import { GroundClicks } from "./ground_clicks.js";
import { Nearest } from "./nearest.js";
import { choiceAmong, detailsOf } from "./popup.js";
import { PopupFrame } from "./popup_frame.js";
import { Signal } from "../signal.js";
import { text } from "../texts/text.js";
import { toLatLng } from "../world.js";

/** @import { Cursor } from "../tools/cursor.js" */
/** @import { Heights } from "../heights.js" */
/** @import { LayerSet } from "../overlays/layer_set.js" */
/** @import { Overlays, Shape, Spot } from "../overlays/overlays.js" */
/** @import { Result } from "../search/search.js" */
/** @import { SteadyMap } from "../steady_map.js" */
/** @import { WorldPoint } from "../world.js" */

/**
 * @typedef {object} Picker
 * @property {(point: WorldPoint) => void} pick Gets each click, tap, Enter and search result.
 * @property {() => void} [lose] Called when another tool takes the picks.
 */

/** @typedef {(spot: Spot, picked: WorldPoint | undefined) => void} Action `picked` is where the pin stands. */

export class Selection {
  /** @type {Spot | undefined} The point whose details are open, or that was chosen among the nearest. */
  chosen;
  chosenChanged = new Signal();
  #map;
  #layers;
  #heights;
  #cursor;
  #popup;
  #clicks;
  /** @type {Picker | undefined} */
  #picker;
  /** @type {[string, Action][]} */
  #actions = [[text("popup.nearby"), (spot) => this.pickGround(spot)]];

  /**
   * @param {SteadyMap} map
   * @param {Overlays} overlays
   * @param {LayerSet} layers
   * @param {Cursor} cursor
   * @param {Heights} heights
   */
  constructor(map, overlays, layers, cursor, heights) {
    this.#map = map;
    this.#layers = layers;
    this.#heights = heights;
    this.#cursor = cursor;
    this.#popup = new PopupFrame(map);
    this.nearest = new Nearest(map, overlays, layers, heights, {
      visit: (spot) => this.#visit(spot, this.nearest.point),
      describe: (spot) => this.#describe(spot),
    });
    this.#clicks = this.#listenForClicks();
    this.#followWhatIsOpen();
  }

  /** @param {WorldPoint} point */
  pickGround({ x, z }) {
    this.#map.closePopup();
    if (this.#picker) return this.#picker.pick({ x, z });
    this.nearest.show({ x, z });
    this.nearest.uncover();
  }

  /** @param {Spot} spot */
  choose(spot) {
    if (this.#picker) return this.pickGround(spot);
    this.#describe(spot);
  }

  /** @param {Spot[]} spots */
  chooseAmong(spots) {
    if (this.#picker) return this.pickGround(spots[0]);
    this.#popup.open(
      spots[0],
      choiceAmong(spots, (spot) => this.#describe(spot)),
    );
  }

  /** @param {Result} result */
  showResult({ point, feature }) {
    this.#map.closePopup().getContainer().focus();
    if (!feature) {
      frame(this.#map, [point]);
      this.pickGround(point);
    } else if ("lines" in feature) {
      this.#visitShape(feature);
    } else {
      this.#visit(feature);
    }
  }

  /**
   * @param {Picker} picker
   * @param {boolean} isTaking
   */
  takePicks(picker, isTaking) {
    const earlier = this.#picker;
    if (isTaking === (earlier === picker)) return;
    this.#picker = isTaking ? picker : undefined;
    this.#map.getContainer().classList.toggle("picking", isTaking);
    if (!isTaking) return;
    earlier?.lose?.();
    this.#clicks.forget();
    this.#map.closePopup();
    this.nearest.show(undefined);
  }

  /**
   * @param {string} label
   * @param {Action} action
   */
  addAction(label, action) {
    this.#actions.push([label, action]);
  }

  /**
   * @param {Spot} spot
   * @param {WorldPoint} [from] A place to keep in sight.
   */
  #visit(spot, from) {
    this.#layers.set([spot.kind, true]);
    frame(this.#map, from ? [spot, from] : [spot]);
    if (this.#picker) return this.pickGround(spot);
    if (from) this.nearest.mark(spot);
    this.#describe(spot, from);
  }

  /** @param {Shape} shape */
  #visitShape(shape) {
    this.#layers.set([shape.kind, true]);
    const corners = shape.lines.flat().map(([x, z]) => ({ x, z }));
    frame(this.#map, corners, Math.max(closeZoom(this.#map), this.#map.getMaxZoom() - 3), 40);
    if (!this.#picker) this.#describe({ ...shape, ...pointOf(shape) });
  }

  /**
   * @param {Spot} spot
   * @param {WorldPoint} [companion]
   */
  #describe(spot, companion) {
    const picked = this.nearest.point;
    /** @type {[string, () => void][]} */
    const actions = this.#actions.map(([label, action]) => [label, () => action(spot, picked)]);
    this.#map.allowSightOf([toLatLng(spot)]);
    this.#popup.open(spot, detailsOf(spot, this.#heights.at(spot), picked, actions), companion);
    this.#setChosen(spot);
  }

  /** @param {Spot | undefined} spot */
  #setChosen(spot) {
    if (spot === this.chosen) return;
    this.chosen = spot;
    this.chosenChanged.send();
  }

  #followWhatIsOpen() {
    const [map, nearest] = [this.#map, this.nearest];
    const popup = new Closable(() => map.closePopup());
    map.on("popupopen", () => popup.setOpen(true));
    map.on("popupclose", () => {
      popup.setOpen(false);
      this.#setChosen(nearest.marked);
    });
    const card = new Closable(() => nearest.show(undefined));
    nearest.changed.listen(() => {
      card.setOpen(Boolean(nearest.point));
      if (!this.#popup.isOpen) this.#setChosen(nearest.marked);
    });
  }

  #listenForClicks() {
    const map = this.#map;
    return new GroundClicks(map, {
      isForTool: () => Boolean(this.#picker),
      pick: (point) => {
        // A click beside a popup is meant to close it.
        if (this.#popup.isOpen) map.closePopup();
        else this.pickGround(this.#picker ? this.#cursor.snap(point) : point);
      },
      remember: () => {
        const { point } = this.nearest;
        return () => {
          map.closePopup();
          if (point !== this.nearest.point) this.nearest.show(point);
        };
      },
    });
  }
}
