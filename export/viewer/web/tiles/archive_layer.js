import L from "leaflet";
import { ArchiveReader } from "./archive_reader.js";
import { element } from "../ui/dom.js";
import { hideNotice, showNotice } from "../ui/messages.js";

const serveAdvice = () => [
  "To see it on this computer, run ",
  element("code", "", "tilewright serve SITE"),
  ".",
];

/**
 * Asks for one byte, since the reader's errors do not say which fault it met.
 * @param {string} archive
 * @param {() => boolean} isStillFailing
 * @returns {Promise<void>}
 */
async function explainFailure(archive, isStillFailing) {
  const abort = new AbortController();
  const request = fetch(archive, {
    headers: { Range: "bytes=0-0" },
    cache: "no-store",
    signal: abort.signal,
  });
  const status = (await request.catch(() => undefined))?.status;
  abort.abort();
  if (!isStillFailing()) return;
  if (status === 200) {
    showNotice(
      "This host ignores Range requests",
      `The map needs HTTP with Range requests to read ${archive}. Use another host, or publish loose tiles. `,
      ...serveAdvice(),
    );
  } else {
    const answer = status === 206 ? "It may be damaged." : `The host answered ${status}.`;
    showNotice(
      "The map's tiles did not load",
      `${archive} could not be read. `,
      status ? answer : "Check the connection.",
    );
  }
}

/**
 * @param {string} archive The path of a PMTiles file.
 * @param {string} format
 * @param {L.GridLayerOptions} options
 * @returns {L.GridLayer}
 */
export function archiveLayer(archive, format, options) {
  if (location.protocol === "file:") {
    const why = `Its tiles are in ${archive}, which a page opened from a file cannot read. `;
    showNotice("This map needs HTTP", why, ...serveAdvice());
    return L.gridLayer(options);
  }

  const reader = new ArchiveReader(archive, format);
  /** @type {WeakMap<HTMLElement, AbortController>} */
  const requests = new WeakMap();
  let isFailing = false;

  /** @type {(tile: HTMLImageElement, coords: L.Coords, signal: AbortSignal) => Promise<void>} */
  const load = async (tile, coords, signal) => {
    const src = URL.createObjectURL(await reader.tile(coords, signal));
    const shown = new Promise((onload, onerror) => Object.assign(tile, { onload, onerror, src }));
    await shown.finally(() => URL.revokeObjectURL(src));
    if (isFailing) hideNotice();
    isFailing = false;
  };

  class ArchiveLayer extends L.GridLayer {
    /**
     * @override
     * @param {L.Coords} coords
     * @param {L.DoneCallback} done
     * @returns {HTMLElement}
     */
    createTile(coords, done) {
      const tile = Object.assign(new Image(), { alt: "" });
      const request = new AbortController();
      requests.set(tile, request);
      load(tile, coords, request.signal).then(
        () => request.signal.aborted || done(undefined, tile),
        (error) => {
          if (request.signal.aborted) return;
          if (!isFailing) explainFailure(archive, () => isFailing);
          isFailing = true;
          done(error, tile);
        },
      );
      return tile;
    }
  }
  return new ArchiveLayer(options).on("tileunload", ({ tile }) => requests.get(tile)?.abort());
}
