import { pointedAt } from "../tools/cursor.js";

/** @import { LatLng, Point } from "leaflet" */
/** @import { SteadyMap } from "../steady_map.js" */
/** @import { WorldPoint } from "../world.js" */

/**
 * @typedef {object} ClickActions
 * @property {() => boolean} isForTool Whether each click is to count at once, so that none is half of a double one.
 * @property {(point: WorldPoint) => void} pick
 * @property {() => () => void} remember Returns what undoes the click that is about to happen.
 */

const doubleTapMilliseconds = 280;
const doubleTapPixels = 30;

/**
 * Tells a click on the map from a double click, which zooms in. The second click is caught wherever it lands, since the
 * first may have opened a card there or moved the map, and the first is taken back. A tap on the ground waits a moment
 * for a second one, so that a phone's large card does not flash up.
 */
export class GroundClicks {
  #map;
  #actions;
  #press = { isTouch: false, time: 0 };
  /** @type {{place: LatLng, pixel: Point, time: number, takeBack: () => void} | undefined} */
  #first;
  #timer = 0;

  /**
   * @param {SteadyMap} map
   * @param {ClickActions} actions
   */
  constructor(map, actions) {
    this.#map = map;
    this.#actions = actions;
    // Leaflet's own would take any two quick taps for a double one, however far apart.
    map.doubleClickZoom.disable();
    /** @type {(event: PointerEvent) => unknown} */
    const onPress = ({ pointerType, timeStamp }) =>
      (this.#press = { isTouch: pointerType !== "mouse", time: timeStamp });
    window.addEventListener("pointerdown", onPress, true);
    window.addEventListener("click", (event) => this.#onAnyClick(event), true);
    // It would select a word of the card.
    window.addEventListener("mousedown", (event) => this.#isSecond(event) && event.preventDefault(), true);
    map.on("dragstart viewreset", () => {
      this.forget();
      this.#first = undefined;
    });
    map.on("click", ({ latlng }) => {
      const pick = () => actions.pick(pointedAt(latlng));
      if (this.#press.isTouch && !actions.isForTool())
        this.#timer = window.setTimeout(pick, doubleTapMilliseconds);
      else pick();
    });
  }

  /** Drops a tap that is still waiting. */
  forget() {
    clearTimeout(this.#timer);
  }

  /** @param {MouseEvent} event */
  #isSecond(event) {
    if (!this.#first || event.detail === 0) return false;
    if (!this.#press.isTouch) return event.detail > 1;
    const pixels = this.#first.pixel.distanceTo(this.#map.mouseEventToContainerPoint(event));
    return this.#press.time - this.#first.time < doubleTapMilliseconds && pixels < doubleTapPixels;
  }

  /** @param {MouseEvent} event */
  #onAnyClick(event) {
    const [map, first] = [this.#map, this.#first];
    this.forget();
    if (first && this.#isSecond(event)) {
      event.stopPropagation();
      this.#first = undefined;
      first.takeBack();
      return this.#zoom(first.place, first.pixel, event.shiftKey ? -1 : 1);
    }
    const { target, timeStamp: time } = event;
    const isOnMap =
      target instanceof Element && target.closest("#map") && !target.closest(".leaflet-popup, .cluster");
    this.#first = undefined;
    if (!isOnMap || this.#actions.isForTool()) return;
    const pixel = map.mouseEventToContainerPoint(event);
    this.#first = {
      place: map.containerPointToLatLng(pixel),
      pixel,
      time,
      takeBack: this.#actions.remember(),
    };
  }

  /**
   * @param {LatLng} place
   * @param {Point} pixel Where `place` is to be afterwards.
   * @param {number} steps
   */
  #zoom(place, pixel, steps) {
    const map = this.#map;
    const zoom = Math.min(Math.max(map.getZoom() + steps, map.getMinZoom()), map.getMaxZoom());
    const centre = map.project(place, zoom).subtract(pixel).add(map.getSize().divideBy(2));
    map.setView(map.unproject(centre, zoom), zoom);
  }
}
