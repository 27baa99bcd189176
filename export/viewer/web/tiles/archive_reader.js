import { FetchSource, PMTiles } from "pmtiles";

/** About 10 MB of JPEG tiles. */
const mostKept = 200;

/** Reads tiles from a PMTiles archive over HTTP, and keeps the latest. */
export class ArchiveReader {
  /** @type {Map<string, Blob>} The least lately used first. */
  #kept = new Map();
  #path;
  #type;
  #archive;

  /**
   * @param {string} path
   * @param {string} format The tiles' extension.
   */
  constructor(path, format) {
    this.#path = path;
    this.#type = `image/${format === "jpg" ? "jpeg" : format}`;
    this.#archive = this.#open();
  }

  /**
   * Tries twice, since a phone's connection comes and goes.
   * @param {import("leaflet").Coords} coords
   * @param {AbortSignal} signal
   * @returns {Promise<Blob>}
   */
  async tile({ z, x, y }, signal) {
    const name = `${z}/${x}/${y}`;
    const fetchTile = async () => {
      try {
        const found = await this.#archive.getZxy(z, x, y, signal);
        if (found) return new Blob([found.data], { type: this.#type });
      } catch (error) {
        // It would remember a failed header for good.
        if (!signal.aborted) this.#archive = this.#open();
        throw error;
      }
      throw new Error(`${this.#path} lacks ${name}`);
    };
    const blob = this.#kept.get(name) ?? (await fetchTile().catch(fetchTile));
    this.#kept.delete(name);
    this.#kept.set(name, blob);
    if (this.#kept.size > mostKept) this.#kept.delete([...this.#kept.keys()][0]);
    return blob;
  }

  #open() {
    // The library keeps ranges of one file out of Chromium's cache on Windows only. We do so everywhere, so that no
    // tile depends on how a cache treats the cancelled request for another.
    return new PMTiles(Object.assign(new FetchSource(this.#path), { chromeWindowsNoCache: true }));
  }
}
