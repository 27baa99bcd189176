import { lookOf, orderOf, toolColour } from "./kinds.js";
import { Signal } from "../signal.js";

/** @import { Look } from "./kinds.js" */
/** @import { Manifest } from "../manifest.js" */
/** @import { Overlays } from "./overlays.js" */

/**
 * @typedef {object} LayerEntry
 * @property {string} id A kind, or one of the page's own layers. Links use it.
 * @property {"Points" | "Names" | "Areas" | "Map"} group
 * @property {Pick<Look, "label" | "icon" | "colour">} look
 * @property {number} [count]
 * @property {boolean} startsOn
 */

export const gridLayerId = "grid-lines";
export const tileNumbersId = "tile-numbers";

/** These come from an Arma 2 mission's rules, so on other games' maps they start switched off. */
const missionKinds = ["paradrop", "town-area"];

/**
 * @param {Overlays} overlays
 * @param {Manifest} manifest
 * @returns {LayerEntry[]}
 */
function kindEntries({ pins, places, zoneMarkers, shapes }, manifest) {
  /** @type {Map<string, LayerEntry>} */
  const entries = new Map();
  /** @type {(group: LayerEntry["group"], features: {kind: string}[]) => void} */
  const count = (group, features) => {
    for (const { kind } of features) {
      const startsOn = !missionKinds.includes(kind) || manifest.map?.game === "Arma 2";
      const entry = entries.get(kind) ?? { id: kind, group, look: lookOf(kind), startsOn };
      entry.count = (entry.count ?? 0) + 1;
      entries.set(kind, entry);
    }
  };
  count("Names", places);
  count("Points", pins);
  count("Areas", shapes);
  count("Areas", zoneMarkers);
  return [...entries.values()].sort((a, b) => orderOf(a.id) - orderOf(b.id));
}

/** Which layers there are, and which of them are on. */
export class LayerSet {
  changed = new Signal();

  /**
   * @param {Overlays} overlays
   * @param {Manifest} manifest
   */
  constructor(overlays, manifest) {
    const colour = toolColour;
    /** @type {LayerEntry[]} */
    this.entries = [
      ...kindEntries(overlays, manifest),
      { id: gridLayerId, group: "Map", look: { label: "Grid", icon: "grid", colour }, startsOn: true },
      {
        id: tileNumbersId,
        group: "Map",
        look: { label: "Tile numbers", icon: "tiles", colour },
        startsOn: false,
      },
    ];
    this.on = new Set(this.entries.filter((entry) => entry.startsOn).map((entry) => entry.id));
  }

  /** @param {string} id */
  isOn(id) {
    return this.on.has(id);
  }

  /** @param {[string, boolean][]} switches Ids, and whether each is to be on. */
  set(...switches) {
    const changes = switches.filter(([id, isOn]) => isOn !== this.isOn(id));
    for (const [id, isOn] of changes) this.on[isOn ? "add" : "delete"](id);
    if (changes.length > 0) this.changed.send();
  }

  /**
   * Keeps a Leaflet layer on the map while `id` is on.
   * @param {string} id
   * @param {import("leaflet").Map} map
   * @param {import("leaflet").Layer} layer
   */
  attach(id, map, layer) {
    const update = () => (this.isOn(id) ? map.addLayer(layer) : map.removeLayer(layer));
    this.changed.listen(update);
    update();
  }
}
