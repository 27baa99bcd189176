// The link's fields for the view, the layers' switches and the picked place.
import { pointText, pointsIn, shortNumber } from "./link.js";
import { openingView } from "./framing.js";
import { Signal } from "./signal.js";
import { builtBounds, toLatLng, toWorld } from "./world.js";

/** @import { LayerSet } from "./overlays/layer_set.js" */
/** @import { Keeper } from "./link.js" */
/** @import { Manifest } from "./manifest.js" */
/** @import { SteadyMap } from "./steady_map.js" */
/** @import { Nearest } from "./selection/nearest.js" */

/**
 * The opening view stands in for whatever a link leaves out.
 * @param {SteadyMap} map
 * @param {Manifest} manifest
 * @returns {Keeper}
 */
export function viewFields(map, manifest) {
  const changed = new Signal();
  map.on("moveend zoomanim", () => changed.send());
  return {
    names: ["at", "zoom"],
    changed,
    read(fields) {
      const opening = openingView(map, manifest);
      const [pin] = pointsIn(fields.get("pin")).map(toLatLng);
      const [centre = pin] = pointsIn(fields.get("at")).map(toLatLng);
      const zoom = Number.parseFloat(fields.get("zoom") ?? "");
      map.closePopup().allowSightOf(pin ? [pin] : []);
      if (Number.isFinite(zoom)) map.jumpTo(centre ?? builtBounds(manifest).getCenter(), zoom);
      else map.jumpTo(centre ?? opening.centre, opening.zoom);
    },
    write: () => [
      ["at", pointText(toWorld(map.getCenter()))],
      ["zoom", shortNumber(map.getZoom(), 2)],
    ],
  };
}

/**
 * Only layers that differ from the site's start are named, so that a link outlives new kinds.
 * @param {LayerSet} layers
 * @returns {Keeper}
 */
export function switchFields(layers) {
  return {
    names: ["hide", "show"],
    changed: layers.changed,
    read(fields) {
      const [hidden, shown] = [fields.getAll("hide"), fields.getAll("show")];
      /** @type {[string, boolean][]} */
      const switches = layers.entries.map(({ id, startsOn }) => [
        id,
        startsOn ? !hidden.includes(id) : shown.includes(id),
      ]);
      layers.set(...switches);
    },
    write: () =>
      layers.entries
        .filter(({ id, startsOn }) => layers.isOn(id) !== startsOn)
        .map(({ id, startsOn }) => [startsOn ? "hide" : "show", id]),
  };
}

/**
 * @param {SteadyMap} map
 * @param {Nearest} nearest
 * @returns {Keeper}
 */
export function pinFields(map, nearest) {
  return {
    names: ["pin", "stay"],
    changed: nearest.changed,
    read(fields) {
      nearest.show(pointsIn(fields.get("pin"))[0]);
      // The link may come from a larger screen.
      if (!fields.has("stay")) nearest.uncover();
    },
    write() {
      if (!nearest.point) return [];
      const isInView = map.getBounds().contains(toLatLng(nearest.point));
      return [["pin", pointText(nearest.point)], ...(isInView ? [] : [["stay", "1"]])];
    },
  };
}
