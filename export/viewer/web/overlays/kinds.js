// How each kind and each feature looks: our defaults, then the site's styles, then the feature's own properties.
import { element } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { hasText, text } from "../texts/text.js";
import { kindTable, kindsAlike } from "./kind_table.js";
import { isDark } from "./colours.js";
import { ownStyleOf } from "./own_style.js";

/** @import { IconName } from "../ui/icons.js" */
/** @import { Described } from "./overlays.js" */
/** @typedef {{src: string, hasDisc: boolean}} OwnIcon A picture of the site's owner. */

/**
 * @typedef {object} Look
 * @property {string} label The layer's name.
 * @property {string} one What one of them is called.
 * @property {IconName | OwnIcon} icon
 * @property {string} colour
 * @property {string} [onPale] The colour of a thin line over a pale layer.
 * @property {number} opacity Of a line.
 * @property {number} width Of a line, in pixels.
 * @property {boolean} [thins] Whether the line is thinner in a wide view. A width that was asked for is kept.
 * @property {number[]} dash
 * @property {string} [casing] The colour of a thin edge on both sides of a line.
 * @property {string} [fill] An area has its outline's colour by default.
 * @property {number} fillOpacity
 * @property {number} [radius] Of a circle around a point, in metres.
 * @property {number} [minZoom]
 * @property {number} [maxZoom]
 * @property {boolean} [startsOn]
 * @property {boolean} [isGround] Roads, contours and the like, which a click passes through unless they have a name.
 * @property {number} [rank] Only for places, which are written as names. From 0 to 1; the higher gets room first.
 */

/** @typedef {Partial<Look> & {title?: string, image?: string}} Style A [style.KIND] table, checked by tilewright. */

export const toolColour = "#d5dde3";

/** A fill that was asked for must be seen, whatever the kind's default. */
const chosenFillOpacity = 0.4;

/** @type {Map<string, Style>} */
const styles = new Map(Reflect.get(window, "tilewrightStyles") ?? []);
const rows = new Map(kindTable.map(([kind], row) => [kind, row]));
/** @type {Map<string, Look>} */
const looks = new Map();

const sideColours = new Map([
  ["west", "#6aa9ff"],
  ["east", "#ff6b61"],
  ["resistance", "#6fd66f"],
]);

/**
 * A ground kind is also known by another spelling, such as `Main_Roads`.
 * @param {string} kind
 * @returns {number | undefined} Its row in the table.
 */
function rowOf(kind) {
  const plain = kind.toLowerCase().replace(/[_ ]/g, "-").replace(/s$/, "");
  const alike = rows.get(kindsAlike.get(plain) ?? plain);
  return rows.get(kind) ?? (alike !== undefined && kindTable[alike][2].isGround ? alike : undefined);
}

/**
 * A kind that we do not know gets a colour from its name.
 * @param {string} kind
 * @returns {Look}
 */
function defaultLook(kind) {
  const hue = [...kind].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const words = kind.charAt(0).toUpperCase() + kind.slice(1).replaceAll("-", " ");
  const [label, one] = [`kinds.${kind}`, `kind.${kind}`].map((key) => (hasText(key) ? text(key) : words));
  const [, icon = "diamond", known] = kindTable[rowOf(kind) ?? -1] ?? [];
  const line = { opacity: 1, width: 2, dash: [], fillOpacity: 0.08 };
  return { label, one, icon, colour: `hsl(${hue} 85% 72%)`, ...line, ...known };
}

/**
 * @param {Look} look
 * @param {Style} style
 * @returns {Look}
 */
function styled(look, { title, image, ...style }) {
  const changed = { ...look };
  if (title) changed.label = changed.one = title;
  if (image) changed.icon = { src: image, hasDisc: Boolean(style.colour) };
  // A place is written as a name and has no icon, so one that is given an icon becomes a point.
  if (image || style.icon) delete changed.rank;
  if (style.fill) changed.fillOpacity = Math.max(look.fillOpacity, chosenFillOpacity);
  if (style.colour) delete changed.onPale;
  if (style.width !== undefined) delete changed.thins;
  // A casing would fill the gaps of a dash.
  if (style.dash?.length) delete changed.casing;
  return { ...changed, ...style };
}

/**
 * @param {string} kind
 * @returns {Look}
 */
export function lookOf(kind) {
  const look = looks.get(kind) ?? styled(defaultLook(kind), styles.get(kind) ?? {});
  looks.set(kind, look);
  return look;
}

/**
 * @param {Pick<Described, "kind" | "properties">} feature
 * @returns {Look} The kind's own object, unless the feature's properties change something.
 */
export function lookOfFeature(feature) {
  const own = ownStyleOf(feature.properties, "x" in feature && !("lines" in feature));
  return own ? styled(lookOf(feature.kind), own) : lookOf(feature.kind);
}

/**
 * @param {string} kind
 * @returns {number} Its place in the legend. Kinds that we do not know come before the ground's.
 */
export function orderOf(kind) {
  return rowOf(kind) ?? kindTable.findIndex(([, , { isGround }]) => isGround) - 0.5;
}

/**
 * @param {Pick<Described, "kind" | "properties">} feature
 * @returns {string}
 */
export function colourOf(feature) {
  const { colour } = lookOfFeature(feature);
  const side = sideColours.get(String(feature.properties.side).toLowerCase());
  return colour === lookOf(feature.kind).colour ? (side ?? colour) : colour;
}

/**
 * @param {string} kind
 * @returns {string} Its colour, unless that would be lost on the page's dark panels.
 */
export function colourOnPanel(kind) {
  return isDark(lookOf(kind).colour) ? toolColour : lookOf(kind).colour;
}

/**
 * @param {{kind: string, name: string}} feature
 * @returns {string}
 */
export function titleOf({ kind, name }) {
  return name || lookOf(kind).one;
}

/**
 * The owner's icon is an image and never part of the page, so that no script in an SVG can run.
 * @param {Pick<Look, "icon" | "colour">} look
 * @param {"badge" | "glyph"} form A badge is the icon on a disc, as the map shows a point.
 * @returns {HTMLElement}
 */
export function symbolOf(look, form = "badge") {
  const symbol = element("span", form);
  if (typeof look.icon === "string") {
    symbol.append(icon(look.icon));
  } else {
    symbol.append(Object.assign(new Image(), { src: look.icon.src, alt: "", draggable: false }));
    symbol.classList.toggle("bare", !look.icon.hasDisc);
  }
  symbol.classList.toggle("dark", isDark(look.colour));
  symbol.style.setProperty("--colour", look.colour);
  return symbol;
}
