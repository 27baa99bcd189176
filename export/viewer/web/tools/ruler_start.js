// Joins the ruler to the page: its button, the picks, the popups, the keys and the link.
import "./ruler.css";
import { bringIntoView, shareDock } from "../planning/cards.js";
import { Closable } from "../ui/escape.js";
import { addKey } from "../ui/keys.js";
import { smallScreen } from "../map_view.js";
import { pointText, pointsIn } from "../link.js";
import { Ruler } from "./ruler.js";
import { RulerCard } from "./ruler_card.js";
import { RulerLine } from "./ruler_line.js";
import { text } from "../texts/text.js";

/** @import { Page } from "../page.js" */

/**
 * @param {Page} page
 * @param {Ruler} ruler
 * @returns {void}
 */
function keepInLink({ map, link }, ruler) {
  link.keep({
    names: ["ruler", "ruler-card"],
    changed: ruler.changed,
    read(fields) {
      const points = pointsIn(fields.get("ruler"));
      const isOpen = points.length > 0 && fields.get("ruler-card") !== "closed";
      ruler.set(points, isOpen ? "finished" : "away");
      if (isOpen) bringIntoView(map, points, fields);
    },
    write() {
      if (ruler.points.length === 0) return [];
      return [
        ["ruler", ruler.points.map(pointText).join(";")],
        ...(ruler.isOpen ? [] : [["ruler-card", "closed"]]),
      ];
    },
  });
}

/**
 * The legs and the profile load with the first leg. If they fail to, the next change asks again.
 * @param {Page} page
 * @param {Ruler} ruler
 * @param {HTMLElement} place
 * @returns {void}
 */
function addDetailsOnFirstUse(page, ruler, place) {
  /** @type {Promise<unknown> | undefined} */
  let loading;
  ruler.changed.listen(() => {
    if (!ruler.isOpen || ruler.points.length < 2) return;
    loading ??= import("../planning/route/route_details.js").then(
      ({ addRouteDetails }) => addRouteDetails(page, ruler, place),
      () => (loading = undefined),
    );
  });
}

/**
 * @param {Page} page
 * @returns {import("../ui/toolbar.js").Tool}
 */
export function start(page) {
  const { map, cursor, heights, selection } = page;
  const ruler = new Ruler();
  const card = new RulerCard(ruler, heights);
  const line = new RulerLine(map, cursor, ruler);
  for (const signal of [line.changed, heights.loaded]) signal.listen(() => card.show(line.points));
  addDetailsOnFirstUse(page, ruler, card.details);

  // A lone point is no route, and is not worth a mark on the map.
  const putAway = () => ruler.set(ruler.points.length > 1 ? ruler.points : [], "away");
  const onEscape = new Closable(() =>
    ruler.state === "adding" && ruler.points.length > 1 ? ruler.setState("finished") : putAway(),
  );
  /** @type {import("../selection/selection.js").Picker} */
  const picker = { pick: (point) => ruler.add(point), lose: putAway };
  let wasAdding = false;
  ruler.changed.listen(() => {
    onEscape.setOpen(ruler.isOpen);
    selection.takePicks(picker, ruler.state === "adding");
    // A finished route's card is taller, and on a small screen it would hide the route.
    if (wasAdding && ruler.state === "finished" && smallScreen.matches) bringIntoView(map, ruler.points);
    wasAdding = ruler.state === "adding";
  });
  selection.addAction(text("popup.measure"), ({ x, z }, picked) => {
    ruler.set(picked && (picked.x !== x || picked.z !== z) ? [picked, { x, z }] : [{ x, z }], "finished");
    // The ruler's card may have opened over them.
    bringIntoView(map, ruler.points);
  });
  addKey("Backspace", () => ruler.state === "adding" && ruler.points.length > 0 && ruler.undo());
  addKey("Ctrl+Z", () => ruler.isOpen && ruler.undo());

  const tool = {
    changed: ruler.changed,
    get isOpen() {
      return ruler.isOpen;
    },
    setOpen(/** @type {boolean} */ isOpen) {
      const { point } = selection.nearest;
      if (isOpen) ruler.set(ruler.points.length === 0 && point ? [point] : ruler.points, "finished");
      else putAway();
      map.getContainer().focus();
    },
  };
  shareDock(page, tool);
  keepInLink(page, ruler);
  return tool;
}
