import L from "leaflet";
import { PMTiles } from "pmtiles";
import { element } from "./dom.js";
import { hideNotice, showNotice } from "./messages.js";

const serveAdvice = () => [
  "To see it on this computer, run ",
  element("code", "", "tilewright serve SITE"),
  ".",
];

/**
 * Asks for one byte, since the reader's errors do not say which fault it met.
 * @param {string} archive
 * @returns {Promise<void>}
 */
async function explainFailure(archive) {
  const abort = new AbortController();
  const request = fetch(archive, {
    headers: { Range: "bytes=0-0" },
    cache: "no-store",
    signal: abort.signal,
  });
  const status = (await request.catch(() => undefined))?.status;
  abort.abort();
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

  const type = `image/${format === "jpg" ? "jpeg" : format}`;
  /** @type {WeakMap<HTMLElement, AbortController>} */
  const requests = new WeakMap();
  let reader = new PMTiles(archive);
  let isFailing = false;

  /** @type {(tile: HTMLImageElement, coords: L.Coords, signal: AbortSignal) => Promise<void>} */
  const load = async (tile, { z, x, y }, signal) => {
    const found = await reader.getZxy(z, x, y, signal);
    if (!found) throw new Error(`${archive} lacks ${z}/${x}/${y}`);
    tile.src = URL.createObjectURL(new Blob([found.data], { type }));
    await tile.decode().finally(() => URL.revokeObjectURL(tile.src));
    if (isFailing) hideNotice();
    isFailing = false;
  };
  const fail = () => {
    // The reader remembers a failed header for good, and a phone's connection comes back.
    reader = new PMTiles(archive);
    if (!isFailing) explainFailure(archive);
    isFailing = true;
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
          fail();
          done(error, tile);
        },
      );
      return tile;
    }
  }
  return new ArchiveLayer(options).on("tileunload", ({ tile }) => requests.get(tile)?.abort());
}
