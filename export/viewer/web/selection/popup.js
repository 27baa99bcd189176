// What popups say. popup_frame.js shows them.
import { button, element, factList } from "../ui/dom.js";
import { areaText, countText, degreesText, distanceText, heightText, positionText } from "../ui/format.js";
import { areaOf, bearingBetween, distanceBetween, lengthOf } from "../geometry.js";
import { gridReference } from "../grid_reference.js";
import { colourOf, lookOf, symbolOf, titleOf } from "../overlays/kinds.js";
import { text } from "../texts/text.js";

/** @import { Described, Shape, Spot } from "../overlays/overlays.js" */
/** @import { WorldPoint } from "../world.js" */

const amountNames = ["amount", "suppliesavailable", "supplies"];
const shownElsewhere = [
  "kind",
  "name",
  "on_map",
  "grid",
  "x",
  "z",
  "height",
  "importance",
  "maplocationtype",
];
/** A field whose name ends in such a word is for programs, as in `id`, `entityID` or `osm_id`. */
const idName = /(^| )(u?u?ids?|[fgo]u?id|objectid)$/;
/** A UUID, or one of Enfusion's resource names or entity numbers. */
const idValue = /^(\{?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\}?$|\{[\da-f]{16}\}|0x[\da-f]{16})/i;
/** GeoJSON's usual fields for how a feature is drawn. */
const styleName = /^(marker-(color|size|symbol)|(stroke|fill)(-width|-opacity)?)$/;
const mostChoices = 100;

/**
 * @param {Described} feature
 * @returns {string | undefined}
 */
export function amountOf({ properties }) {
  const amount = Object.entries(properties).find(([name]) => amountNames.includes(name.toLowerCase()))?.[1];
  if (amount === -1) return text("popup.unlimited");
  if (typeof amount === "number") return countText(amount);
  return typeof amount === "string" && amount ? amount : undefined;
}

/**
 * @param {Described} feature
 * @returns {[string, string][]} Such as "Supplies income" for `suppliesIncome`.
 */
function otherFacts({ properties }) {
  return Object.entries(properties).flatMap(([name, value]) => {
    const isShown = [...shownElsewhere, ...amountNames].includes(name.toLowerCase());
    const words = name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replaceAll("_", " ")
      .toLowerCase();
    const isInternal =
      name.startsWith("_") ||
      styleName.test(name) ||
      idName.test(words.replace(/[-@:.]/g, " ").trim()) ||
      idValue.test(String(value));
    if (isShown || isInternal || value === "" || typeof value === "object") return [];
    const shown = typeof value === "boolean" ? text(value ? "popup.yes" : "popup.no") : String(value);
    return [[words.charAt(0).toUpperCase() + words.slice(1), shown]];
  });
}

/**
 * @param {Shape} shape
 * @returns {[string, string]}
 */
function sizeFact(shape) {
  return shape.isArea
    ? [text("popup.area"), areaText(areaOf(shape))]
    : [text("popup.length"), distanceText(lengthOf(shape))];
}

/**
 * @param {Spot | (Spot & Shape)} spot A point, or the place on a shape that was clicked.
 * @param {number | undefined} altitude Of the ground there.
 * @param {WorldPoint | undefined} picked Where the pin stands.
 * @param {[string, () => void][]} actions Buttons' labels, and what they do.
 * @returns {HTMLElement}
 */
export function detailsOf(spot, altitude, picked, actions) {
  const look = lookOf(spot.kind);
  const { height, on_map: onMap } = spot.properties;
  const amount = amountOf(spot);
  /** @type {[string, string][]} */
  const facts = [[text("popup.grid"), gridReference(spot)]];
  if ("lines" in spot) facts.push(sizeFact(spot));
  if (amount) facts.push([text("popup.amount"), amount]);
  if (typeof height === "number") facts.push([text("popup.height"), heightText(height)]);
  if (altitude !== undefined) facts.push([text("popup.ground"), heightText(altitude)]);
  facts.push([text("popup.position"), positionText(spot)], ...otherFacts(spot));

  const names = element("div", "", element("strong", "", titleOf(spot)));
  if (spot.name) names.append(element("small", "", look.one));
  return element(
    "div",
    "popup",
    element("header", "", symbolOf({ ...look, colour: colourOf(spot) }), names),
    onMap === false ? element("p", "warning", text("search.off_map")) : "",
    picked ? wayFrom(picked, spot) : "",
    factList("facts", facts),
    element("div", "actions", ...actions.map(([label, action]) => button("text-button", action, label))),
  );
}

/**
 * @param {WorldPoint} picked
 * @param {WorldPoint} spot
 * @returns {HTMLElement | string}
 */
function wayFrom(picked, spot) {
  const distance = distanceBetween(picked, spot);
  const figures = element("b", "", `${distanceText(distance)}  ${degreesText(bearingBetween(picked, spot))}`);
  return distance > 0.01 ? element("p", "way", figures, " ", text("popup.from_pin")) : "";
}

/**
 * For points that share a place.
 * @param {Spot[]} spots
 * @param {(spot: Spot) => void} choose
 * @returns {HTMLElement}
 */
export function choiceAmong(spots, choose) {
  const rows = spots.slice(0, mostChoices).map((spot) => {
    const [name, amount] = [
      element("span", "name", titleOf(spot)),
      element("span", "count", amountOf(spot) ?? ""),
    ];
    return button("row", () => choose(spot), symbolOf(lookOf(spot.kind)), name, amount);
  });
  const heading = element("strong", "", text("popup.points_here", { count: spots.length }));
  return element("div", "popup", element("header", "", heading), element("div", "choices", ...rows));
}
