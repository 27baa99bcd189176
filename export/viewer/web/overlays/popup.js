import L from "leaflet";
import { button, byId, element, factList } from "../ui/dom.js";
import { countText, heightText, positionText } from "../ui/format.js";
import { gridReference } from "../grid_reference.js";
import { colourOf, lookOf, symbolOf, titleOf } from "./kinds.js";
import { toLatLng } from "../world.js";

/** @import { Described, Spot } from "./overlays.js" */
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
const mostChoices = 100;

/**
 * @param {Described} feature
 * @returns {string | undefined}
 */
export function amountOf({ properties }) {
  const amount = Object.entries(properties).find(([name]) => amountNames.includes(name.toLowerCase()))?.[1];
  if (amount === -1) return "Unlimited";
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
    if (isShown || value === "" || typeof value === "object") return [];
    const words = name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replaceAll("_", " ")
      .toLowerCase();
    const text = typeof value === "boolean" ? (value ? "Yes" : "No") : String(value);
    return [[words.charAt(0).toUpperCase() + words.slice(1), text]];
  });
}

/**
 * @param {Spot} spot A point, or the place on a shape that was clicked.
 * @param {number | undefined} altitude Of the ground there.
 * @param {[string, () => void][]} actions Buttons' labels, and what they do.
 * @returns {HTMLElement}
 */
export function detailsOf(spot, altitude, actions) {
  const look = lookOf(spot.kind);
  const { height, on_map: onMap } = spot.properties;
  const amount = amountOf(spot);
  /** @type {[string, string][]} */
  const facts = [["Grid", gridReference(spot)]];
  if (amount) facts.push(["Amount", amount]);
  if (typeof height === "number") facts.push(["Height", heightText(height)]);
  if (altitude !== undefined) facts.push(["Ground", heightText(altitude)]);
  facts.push(["Position", positionText(spot)], ...otherFacts(spot));

  const names = element("div", "", element("strong", "", titleOf(spot)));
  if (spot.name) names.append(element("small", "", look.one));
  return element(
    "div",
    "popup",
    element("header", "", symbolOf({ icon: look.icon, colour: colourOf(spot) }), names),
    onMap === false ? element("p", "warning", "Off the map") : "",
    factList("facts", facts),
    element("div", "actions", ...actions.map(([label, action]) => button("text-button", action, label))),
  );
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
  const heading = element("strong", "", `${countText(spots.length)} points here`);
  return element("div", "popup", element("header", "", heading), element("div", "choices", ...rows));
}

/**
 * Pans until the popup is clear of the search, the tools, the readout and, if there is room, the open panels.
 * @param {L.Map} map
 * @param {WorldPoint} point
 * @param {HTMLElement} content
 * @returns {void}
 */
export function openPopup(map, point, content) {
  const width = map.getSize().x;
  const widest = Math.min(300, width - 110);
  const cardsEnd = Math.max(...["nearest", "ruler"].map((id) => byId(id).getBoundingClientRect().right));
  const layersStart = byId("layers").getBoundingClientRect().left || width;
  const [left, right] = layersStart - cardsEnd > widest + 120 ? [cardsEnd, width - layersStart] : [0, 0];
  L.popup({
    offset: [0, -8],
    minWidth: Math.min(230, widest),
    maxWidth: widest,
    autoPanPaddingTopLeft: [left + 8, 84],
    autoPanPaddingBottomRight: [Math.max(right + 8, 64), 60],
  })
    .setLatLng(toLatLng(point))
    .setContent(content)
    .openOn(map);
  // So that Tab goes on to its buttons.
  content.tabIndex = -1;
  content.focus({ preventScroll: true });
}
