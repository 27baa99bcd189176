import { toWorld } from "../world.js";

/** @import { LeafletMouseEvent, Map } from "leaflet" */
/** @import { WorldPoint } from "../world.js" */

/**
 * @typedef {object} ClickActions
 * @property {() => boolean} isUrgent Whether each click is to count at once, so that none is half of a double one.
 * @property {(point: WorldPoint) => void} pick
 * @property {() => void} takeBack Undoes the pick that a double click began with.
 */

const doubleTapMilliseconds = 280;
const doubleTapPixels = 30;

/**
 * Tells a click on the ground from a double click, which zooms in. A tap waits for a second one, since the card that
 * it opens could come to lie under the finger.
 */
export class GroundClicks {
  /** @type {{timer: number, tap: LeafletMouseEvent} | undefined} */
  #waiting;

  /**
   * @param {Map} map
   * @param {ClickActions} actions
   */
  constructor(map, { isUrgent, pick, takeBack }) {
    let isTouch = false;
    map
      .getContainer()
      .addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), true);
    // Leaflet's own would take any two quick taps for a double one, however far apart.
    map.doubleClickZoom.disable();
    map.on("click", (click) => {
      const { latlng, containerPoint, originalEvent } = click;
      const zoom = () => map.setZoomAround(containerPoint, map.getZoom() + (originalEvent.shiftKey ? -1 : 1));
      const earlier = this.#waiting?.tap.containerPoint;
      this.forget();
      if (isUrgent() || (!isTouch && originalEvent.detail < 2)) {
        pick(toWorld(latlng));
      } else if (!isTouch) {
        takeBack();
        zoom();
      } else if (earlier && earlier.distanceTo(containerPoint) < doubleTapPixels) {
        zoom();
      } else {
        const timer = window.setTimeout(() => {
          this.forget();
          pick(toWorld(latlng));
        }, doubleTapMilliseconds);
        this.#waiting = { timer, tap: click };
      }
    });
  }

  /** Drops a tap that is still waiting. */
  forget() {
    clearTimeout(this.#waiting?.timer);
    this.#waiting = undefined;
  }
}
