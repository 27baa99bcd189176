// Where a layer's pictures come from: files of their own, or an archive.
import { element } from "../ui/dom.js";
import { text } from "../texts/text.js";
import { addressOf, pathOf } from "./tile_address.js";

/** @import { Coords } from "leaflet" */
/** @import { SiteLayer } from "../manifest.js" */
/** @import { Notice } from "./tile_failures.js" */

/**
 * @typedef {object} TileStore
 * @property {(tile: HTMLImageElement, coords: Coords, signal: AbortSignal) => Promise<unknown>} load
 * @property {() => Promise<Notice>} explain Why a tile did not load.
 */

/**
 * @param {HTMLImageElement} tile
 * @param {string} src
 * @param {AbortSignal} signal
 * @returns {Promise<unknown>}
 */
function showPicture(tile, src, signal) {
  return new Promise((onload, reject) => {
    // Without a source the browser ends the request.
    const onerror = () => {
      tile.removeAttribute("src");
      reject(new Error(`${src} did not load`));
    };
    signal.onabort = onerror;
    Object.assign(tile, { onload, onerror, src });
  });
}

const serveAdvice = () => [` ${text("tiles.serve")} `, element("code", "", "tilewright serve SITE")];

/**
 * Asks for one byte, since the reader's errors do not say which fault it met.
 * @param {string} archive
 * @returns {Promise<Notice>}
 */
async function explainArchive(archive) {
  const abort = new AbortController();
  const request = fetch(archive, {
    headers: { Range: "bytes=0-0" },
    cache: "no-store",
    signal: abort.signal,
  });
  const status = (await request.catch(() => undefined))?.status;
  abort.abort();
  if (status === 200)
    return [text("tiles.no_ranges"), text("tiles.no_ranges_why", { archive }), ...serveAdvice()];
  const answer = status === 206 ? text("tiles.damaged") : text("tiles.answer", { status: String(status) });
  return [
    text("tiles.failed"),
    `${text("tiles.unread", { archive })} `,
    status ? answer : text("tiles.offline"),
  ];
}

/**
 * @param {string} archive The path of a PMTiles file.
 * @param {string} format
 * @returns {TileStore}
 */
function archiveStore(archive, format) {
  if (location.protocol === "file:") {
    return {
      load: () => Promise.reject(new Error(`${archive} needs HTTP`)),
      explain: async () => [text("tiles.no_http"), text("tiles.no_http_why", { archive }), ...serveAdvice()],
    };
  }
  /** @type {import("./archive_reader.js").ArchiveReader | undefined} */
  let reader;
  return {
    async load(tile, coords, signal) {
      const { ArchiveReader } = await import("./archive_reader.js");
      reader ??= new ArchiveReader(archive, format);
      const src = URL.createObjectURL(await reader.tile(coords, signal));
      await showPicture(tile, src, signal).finally(() => URL.revokeObjectURL(src));
    },
    explain: () => explainArchive(archive),
  };
}

/**
 * @param {SiteLayer} layer
 * @returns {TileStore}
 */
export function storeOf({ folder, manifest }) {
  if (manifest.archive) return archiveStore(folder + manifest.archive, manifest.format);
  return {
    load: (tile, coords, signal) =>
      showPicture(tile, folder + pathOf(manifest, addressOf(manifest, coords)), signal),
    explain: async () => [text("tiles.failed"), text("tiles.retrying")],
  };
}
