// The page's texts, in the browser's language.
//
//   text("search.off_map")                       a row of table.js
//   text("grid.square", { side: 100 })           fills in {side}; a number is written as the language writes it
//   text("popup.points_here", { count: 3 })      `count` also chooses the plural form
//   numberText(1234.5, 1)                        "1,234.5" or "1.234,5"
//   hasText(`kind.${kind}`)                      for a key that is put together
//
// In index.html, data-label="KEY" fills an element's aria-label, and data-placeholder its placeholder.
import { languages, table } from "./table.js";

/** @typedef {keyof typeof table} TextKey */

/** The first of the browser's languages that the table has. */
export const language =
  navigator.languages
    .map((tag) => tag.split("-")[0].toLowerCase())
    .find((code) => languages.includes(code)) ?? languages[0];

const column = languages.indexOf(language);
const plurals = new Intl.PluralRules(language);
/** @type {Map<string, Intl.NumberFormat>} Making one takes much longer than using it. */
const formats = new Map();

/**
 * @param {number} value
 * @param {number} [decimals] By default, as many as it has, up to three.
 * @param {boolean} useGrouping Whether thousands are set apart.
 * @returns {string} Never "-0".
 */
export function numberText(value, decimals, useGrouping = true) {
  const key = `${decimals} ${useGrouping}`;
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const format = formats.get(key) ?? new Intl.NumberFormat(language, { ...digits, useGrouping });
  formats.set(key, format);
  return format.format(Number(value.toFixed(decimals ?? 3)) || 0);
}

/**
 * @param {string} key
 * @returns {key is TextKey}
 */
export function hasText(key) {
  return Object.hasOwn(table, key);
}

/**
 * @param {TextKey} key
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
export function text(key, values = {}) {
  /** @type {import("./table.js").Wording} */
  const wording = table[key][column];
  const form =
    typeof wording === "string" ? wording : (wording[plurals.select(Number(values.count))] ?? wording.other);
  return form.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? numberText(value) : value;
  });
}

/** Fills in the texts of index.html. */
export function translatePage() {
  document.documentElement.lang = language;
  for (const part of document.querySelectorAll("[data-label], [data-placeholder]")) {
    const [label, placeholder] = ["label", "placeholder"].map((name) => {
      const key = part.getAttribute(`data-${name}`) ?? "";
      return hasText(key) && text(key);
    });
    if (label) part.setAttribute("aria-label", label);
    if (placeholder) part.setAttribute("placeholder", placeholder);
  }
}
