import { button, byId, element, factList, iconButton } from "../ui/dom.js";
import { degreesText, distanceText, heightText, milsText } from "../ui/format.js";
import { bearingBetween, distanceBetween, lengthAlong } from "../geometry.js";
import { smallScreen } from "../map_view.js";
import { text } from "../texts/text.js";

/** @import { Heights } from "../heights.js" */
/** @import { Ruler } from "./ruler.js" */
/** @import { WorldPoint } from "../world.js" */

/** NATO's sights divide the circle into the one, and Soviet sights into the other. */
const natoMils = 6400;
const sovietMils = 6000;

/** What the ruler measures: its last leg, and its whole length. planning/route/ adds the rest to `details`. */
export class RulerCard {
  element = byId("ruler");
  details = element("div");
  #figures = element("div");
  #heights;

  /**
   * @param {Ruler} ruler
   * @param {Heights} heights
   */
  constructor(ruler, heights) {
    this.#heights = heights;
    const done = button("text-button done", () => ruler.setState("finished"), text("plan.done"));
    const undo = iconButton("undo", "", () => ruler.undo());
    const close = iconButton("close", text("ruler.close"), () => ruler.set([], "away"));
    const extend = button("text-button", () => ruler.setState("adding"), text("ruler.extend"));
    const actions = element(
      "div",
      "button-row",
      extend,
      button("text-button", () => ruler.set([...ruler.points].reverse()), text("ruler.swap")),
      button("text-button", () => ruler.set([], "adding"), text("ruler.new")),
    );
    this.element.append(
      element("header", "", element("h2", "", text("page.ruler")), done, undo, close),
      element("div", "card-body", this.#figures, actions, this.details),
    );

    ruler.changed.listen(() => {
      const [isAdding, hasLeg] = [ruler.state === "adding", ruler.points.length > 1];
      this.element.hidden = !ruler.isOpen;
      done.hidden = !isAdding || !hasLeg;
      actions.hidden = isAdding;
      // On a phone they would cover the place of the next point.
      this.details.hidden = !hasLeg || (isAdding && smallScreen.matches);
      undo.disabled = !ruler.canUndo;
      undo.title = undo.ariaLabel = text(
        isAdding && ruler.points.length > 0 ? "ruler.remove_last" : "plan.undo",
      );
    });
  }

  /** @param {WorldPoint[]} points */
  show(points) {
    if (points.length < 2) {
      this.#figures.replaceChildren(element("p", "", text(points.length > 0 ? "ruler.next" : "ruler.first")));
      return;
    }
    const [from, to] = points.slice(-2);
    const bearing = bearingBetween(from, to);
    const mils = (/** @type {number} */ inTurn) => text("ruler.mils", { turn: String(inTurn) });
    const main = factList("figures", [
      [
        text(points.length > 2 ? "ruler.last_leg" : "ruler.distance"),
        distanceText(distanceBetween(from, to)),
      ],
      [text("ruler.bearing"), degreesText(bearing, 1)],
      [mils(natoMils), milsText(bearing, natoMils)],
    ]);

    const rise = (this.#heights.at(to) ?? NaN) - (this.#heights.at(from) ?? NaN);
    const more = factList("figures lesser", [
      [text("ruler.total"), distanceText(lengthAlong(points))],
      Number.isNaN(rise)
        ? [text("ruler.back_bearing"), degreesText(bearing + 180, 1)]
        : [text("ruler.rise"), `${rise >= 0.05 ? "+" : ""}${heightText(rise)}`],
      [mils(sovietMils), milsText(bearing, sovietMils)],
    ]);
    this.#figures.replaceChildren(main, more);
  }
}
