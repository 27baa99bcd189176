// Reads colours as the browser does, and tells the light ones from the dark.

const probe = document.createElement("canvas").getContext("2d");
/** @type {Map<string, string | undefined>} */
const colours = new Map();

/**
 * @param {unknown} value
 * @returns {string | undefined} As the browser writes it: "#rrggbb", or "rgba(...)" if it is not opaque.
 */
export function asColour(value) {
  if (typeof value !== "string" || !probe) return undefined;
  if (!colours.has(value)) {
    // A canvas ignores what is no colour, and takes no address or variable.
    const [first, second] = ["#000000", "#ffffff"].map((before) => {
      probe.fillStyle = before;
      probe.fillStyle = /^([\da-f]{3}){1,2}$/i.test(value) ? `#${value}` : value;
      return String(probe.fillStyle);
    });
    colours.set(value, first === second ? first : undefined);
  }
  return colours.get(value);
}

/**
 * @param {string} colour
 * @returns {number} From 0 to 1.
 */
function lightnessOf(colour) {
  const hex = /^#(..)(..)(..)$/.exec(asColour(colour) ?? "") ?? ["", "80", "80", "80"];
  const [red, green, blue] = hex.slice(1).map((digits) => Number.parseInt(digits, 16) / 255);
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

/** @type {(colour: string) => boolean} Whether black is hard to see on it. */
export const isDark = (colour) => lightnessOf(colour) < 0.45;
/** @type {(colour: string) => boolean} Whether it is hard to see on white. */
export const isLight = (colour) => lightnessOf(colour) > 0.66;
