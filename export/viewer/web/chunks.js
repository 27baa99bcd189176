// Loads the scripts that bundle_viewer.js makes for `import()`.
import { runScript } from "./run_script.js";

/** @type {Map<string, Promise<unknown>>} */
const loads = new Map();

/**
 * A script that failed is asked for again the next time.
 * @param {string} name
 * @returns {Promise<unknown>}
 */
function loadChunk(name) {
  const load =
    loads.get(name) ??
    runScript(`viewer/${name}`).catch((error) => {
      loads.delete(name);
      throw error;
    });
  loads.set(name, load);
  return load;
}

/**
 * A chunk's styles go after the page's own and before those of the site's owner, so that each overrides the last.
 * @param {string} textContent
 */
function addStyles(textContent) {
  const tag = Object.assign(document.createElement("style"), { textContent });
  document.querySelector("link[href$='viewer.css']")?.after(tag);
}

Object.assign(window, { tilewrightLoad: loadChunk, tilewrightStyle: addStyles });
