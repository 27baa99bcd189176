import { byId, element, factList, iconButton } from "../ui/dom.js";
import { degreesText, distanceText, heightText, milsText } from "../ui/format.js";
import { bearingBetween, distanceBetween } from "../geometry.js";

/** @import { Heights } from "../heights.js" */
/** @import { WorldPoint } from "../world.js" */

/** NATO's sights divide the circle into the one, and Soviet sights into the other. */
const natoMils = 6400;
const sovietMils = 6000;

/** What the ruler measures: its last leg, and its whole length. */
export class RulerCard {
  #body = element("div");
  #heights;

  /**
   * @param {Heights} heights
   * @param {{undo: () => void, close: () => void}} actions
   */
  constructor(heights, { undo, close }) {
    this.#heights = heights;
    const buttons = [
      iconButton("undo", "Remove the last point", undo),
      iconButton("close", "Close the ruler", close),
    ];
    byId("ruler").append(element("header", "", element("h2", "", "Ruler"), ...buttons), this.#body);
  }

  /** @param {WorldPoint[] | undefined} points Nothing closes the card. */
  show(points) {
    byId("ruler").hidden = !points;
    if (!points || points.length < 2) {
      const hint = points?.length ? "Now pick the next point." : "Pick a point on the map to measure from.";
      this.#body.replaceChildren(element("p", "", hint));
      return;
    }
    const [from, to] = points.slice(-2);
    const bearing = bearingBetween(from, to);
    const main = factList("figures", [
      [points.length > 2 ? "Last leg" : "Distance", distanceText(distanceBetween(from, to))],
      ["Bearing", degreesText(bearing, 1)],
      [`Mils (${natoMils})`, milsText(bearing, natoMils)],
    ]);

    const length = points.slice(1).reduce((sum, point, i) => sum + distanceBetween(points[i], point), 0);
    const rise = (this.#heights.at(to) ?? NaN) - (this.#heights.at(from) ?? NaN);
    const more = factList("figures lesser", [
      ["Total", distanceText(length)],
      Number.isNaN(rise)
        ? ["Back bearing", degreesText(bearing + 180, 1)]
        : ["Rise", `${rise >= 0.05 ? "+" : ""}${heightText(rise)}`],
      [`Mils (${sovietMils})`, milsText(bearing, sovietMils)],
    ]);
    this.#body.replaceChildren(main, more);
  }
}
