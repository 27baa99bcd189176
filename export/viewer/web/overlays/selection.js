import L from "leaflet";
import { GroundClicks } from "../tools/ground_clicks.js";
import { goTo, narrowScreen } from "../map_view.js";
import { Nearest } from "../tools/nearest.js";
import { choiceAmong, detailsOf, openPopup } from "./popup.js";
import { Ruler } from "../tools/ruler.js";
import { toLatLng } from "../world.js";

/** @import { Cursor } from "../tools/cursor.js" */
/** @import { Heights } from "../heights.js" */
/** @import { LayerSet } from "./layer_set.js" */
/** @import { Overlays, Spot } from "./overlays.js" */
/** @import { Result } from "../tools/search.js" */
/** @import { WorldPoint } from "../world.js" */

/** Decides what a click does: it goes to the ruler if that is open, and else opens a popup or the nearest caches. */
export class Selection {
  #map;
  #layers;
  #heights;
  #clicks;
  #hasPopup = false;

  /**
   * @param {L.Map} map
   * @param {Overlays} overlays
   * @param {LayerSet} layers
   * @param {Cursor} cursor
   * @param {Heights} heights
   */
  constructor(map, overlays, layers, cursor, heights) {
    this.#map = map;
    this.#layers = layers;
    this.#heights = heights;
    this.nearest = new Nearest(map, overlays, heights, (spot) => this.visit(spot));
    this.ruler = new Ruler(map, cursor, heights);
    this.#clicks = this.#listenForClicks();
  }

  /** @param {WorldPoint} point */
  pickGround(point) {
    this.#map.closePopup();
    if (this.ruler.points) return this.ruler.add(point);
    this.nearest.show(point);
    this.nearest.uncover();
  }

  /** @param {Spot} spot */
  choose(spot) {
    if (this.ruler.points) return this.ruler.add(spot);
    this.#describe(spot);
  }

  /** @param {Spot[]} spots */
  chooseAmong(spots) {
    if (this.ruler.points) return this.ruler.add(spots[0]);
    openPopup(
      this.#map,
      spots[0],
      choiceAmong(spots, (spot) => this.#describe(spot)),
    );
  }

  /** @param {Spot} spot */
  visit(spot) {
    this.#layers.set([spot.kind, true]);
    goTo(this.#map, spot);
    this.choose(spot);
  }

  /** @param {Result} result */
  showResult({ point, feature }) {
    this.#map.getContainer().focus();
    if (!feature) {
      goTo(this.#map, point);
      this.pickGround(point);
    } else if ("lines" in feature) {
      this.#layers.set([feature.kind, true]);
      this.#map
        .closePopup()
        .fitBounds(L.latLngBounds(feature.lines.flat().map(([x, z]) => toLatLng({ x, z }))).pad(0.2));
    } else {
      this.visit(feature);
    }
  }

  /** @param {WorldPoint[] | undefined} points Nothing closes the ruler. */
  measure(points) {
    this.#clicks.forget();
    this.#map.closePopup();
    this.nearest.show(undefined);
    this.ruler.show(points);
  }

  /** Opening the ruler keeps a picked place as its start. */
  toggleRuler() {
    this.measure(this.ruler.points ? undefined : this.nearest.point ? [this.nearest.point] : []);
  }

  /** @returns {boolean} Whether there was a popup or a card to close. */
  dismiss() {
    if (this.#hasPopup) this.#map.closePopup();
    else if (this.ruler.points || this.nearest.point) this.measure(undefined);
    else return false;
    return true;
  }

  /** @param {Spot} spot */
  #describe(spot) {
    if (narrowScreen.matches) this.nearest.show(undefined); // There is no room for both.
    const details = detailsOf(spot, this.#heights.at(spot), [
      ["Nearby", () => this.pickGround(spot)],
      ["Measure", () => this.measure([spot])],
    ]);
    openPopup(this.#map, spot, details);
  }

  #listenForClicks() {
    const map = this.#map;
    map.on({ popupopen: () => (this.#hasPopup = true), popupclose: () => (this.#hasPopup = false) });
    /** @type {WorldPoint | undefined} */
    let pickedBefore;
    return new GroundClicks(map, {
      isUrgent: () => this.#hasPopup || Boolean(this.ruler.points),
      pick: (point) => {
        pickedBefore = this.nearest.point;
        // A click beside a popup is meant to close it.
        if (this.#hasPopup) map.closePopup();
        else this.pickGround(point);
      },
      takeBack: () => this.nearest.show(pickedBefore),
    });
  }
}
