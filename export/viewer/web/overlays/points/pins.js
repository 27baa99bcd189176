import L from "leaflet";
import { Clusters } from "./clusters.js";
import { element } from "../../ui/dom.js";
import { countText } from "../../ui/format.js";
import { gridReference } from "../../grid_reference.js";
import { colourOf, lookOf, symbolOf, titleOf } from "../kinds.js";
import { followView } from "../../map_view.js";
import { MarkerPool, iconOf } from "../marker_pool.js";
import { withSpotApart } from "./set_apart.js";
import { pixelsPerMetre, toLatLng } from "../../world.js";

/** @import { Cluster } from "./clusters.js" */
/** @import { LayerSet } from "../layer_set.js" */
/** @import { Look } from "../kinds.js" */
/** @import { Selection } from "../../selection/selection.js" */
/** @import { Spot } from "../overlays.js" */
/** @import { WorldPoint } from "../../world.js" */

const touchPixels = 36;
/** Moving more icons than this through a zoom halves the frame rate, so they sit it out. */
const mostToAnimate = 80;
const mostGroupings = 6;

/**
 * A crowded map needs wider clusters, both to be read and to stay smooth.
 * @param {number} count
 * @returns {number}
 */
function clusterRadiusFor(count) {
  return count > 1000 ? 80 : 38;
}

/**
 * One kind keeps its icon. A mixture is a ring that shows each kind's share.
 * @param {Cluster} cluster
 * @param {(kind: string) => Look} legendLook
 * @returns {HTMLElement}
 */
function clusterSymbol({ count, kinds }, legendLook) {
  const short = count < 1000 ? String(count) : `${(count / 1000).toFixed(count < 9950 ? 1 : 0)}k`;
  if (kinds.length === 1) {
    const symbol = symbolOf(legendLook(kinds[0][0]));
    symbol.append(element("b", "tally", short));
    return symbol;
  }
  let sum = 0;
  const stops = kinds.map(([kind, some]) => `${legendLook(kind).colour} 0 ${(100 * (sum += some)) / count}%`);
  const ring = element("span", "ring", element("b", "", short));
  ring.style.background = `conic-gradient(${stops.join()})`;
  return ring;
}

/**
 * @param {WorldPoint} point
 * @param {L.DivIcon} icon
 * @param {string} title
 * @param {() => void} action
 * @returns {L.Marker}
 */
function pressable(point, icon, title, action) {
  const marker = L.marker(toLatLng(point), { icon, title });
  marker.on("add", () => marker.getElement()?.setAttribute("aria-label", title));
  marker.on("keypress", ({ originalEvent }) => ["Enter", " "].includes(originalEvent.key) && action());
  return marker.on("click", action);
}

/** Points as icons. Only those in view are in the page. */
export class Pins {
  /** @type {(Spot | Cluster)[]} */
  shown = [];
  #map;
  #selection;
  #legendLook;
  /** @type {MarkerPool<Spot | number | string>} */
  #pool;
  #clusters = new Clusters([], 1);
  #kindsOn = "";

  /**
   * @param {L.Map} map
   * @param {Spot[]} spots
   * @param {LayerSet} layers
   * @param {Selection} selection
   */
  constructor(map, spots, layers, selection) {
    this.#map = map;
    this.#selection = selection;
    const looks = new Map(layers.entries.map(({ id, look }) => [id, look]));
    this.#legendLook = (/** @type {string} */ kind) => looks.get(kind) ?? lookOf(kind);
    this.#pool = new MarkerPool(map);
    const kinds = [...new Set(spots.map((spot) => spot.kind))];
    /** @type {Map<string, Clusters>} Kept, since each zoom past a style's limit changes the kinds that are shown. */
    const groupings = new Map();
    const regroup = () => {
      const shown = new Set(kinds.filter((kind) => layers.isShown(kind)));
      const kindsOn = kinds.map((kind) => shown.has(kind)).join();
      if (kindsOn === this.#kindsOn) return;
      this.#kindsOn = kindsOn;
      const wanted = spots.filter((spot) => shown.has(spot.kind));
      this.#clusters = groupings.get(kindsOn) ?? new Clusters(wanted, clusterRadiusFor(wanted.length));
      groupings.set(kindsOn, this.#clusters);
      if (groupings.size > mostGroupings) groupings.delete([...groupings.keys()][0]);
      this.#pool.show(new Map()); // The clusters' ids now mean others.
      this.#redraw();
    };
    layers.changed.listen(regroup);
    followView(map, () => this.#redraw());
    selection.chosenChanged.listen(() => this.#redraw());
    regroup();
  }

  #redraw() {
    const { chosen } = this.#selection;
    const inView = this.#clusters.within(this.#map.getBounds().pad(0.15), pixelsPerMetre(this.#map));
    this.shown = withSpotApart(inView, chosen, this.#clusters);
    /** @type {Map<Spot | number | string, () => L.Marker>} */
    const wanted = new Map();
    for (const item of this.shown) {
      if ("count" in item) wanted.set(item.key ?? item.id, () => this.#clusterMarker(item));
      else wanted.set(item, () => this.#spotMarker(item));
    }
    this.#pool.show(wanted);
    this.#pool.raise(chosen);
    this.#map.getContainer().classList.toggle("crowded", wanted.size > mostToAnimate);
  }

  /** @param {Spot} spot */
  #spotMarker(spot) {
    const symbol = symbolOf({ icon: lookOf(spot.kind).icon, colour: colourOf(spot) });
    const icon = iconOf(symbol, spot.properties.on_map === false ? "pin stray" : "pin", touchPixels);
    return pressable(spot, icon, `${titleOf(spot)}, ${gridReference(spot)}`, () =>
      this.#selection.choose(spot),
    );
  }

  /** @param {Cluster} cluster */
  #clusterMarker(cluster) {
    const title = cluster.kinds
      .map(([kind, count]) => `${lookOf(kind).label}: ${countText(count)}`)
      .join(", ");
    const icon = iconOf(clusterSymbol(cluster, this.#legendLook), "cluster", touchPixels);
    return pressable(cluster.centre, icon, title, () => this.#open(cluster));
  }

  /**
   * Zooms in on the members, or lists them if no zoom would part them.
   * @param {Cluster} cluster
   */
  #open(cluster) {
    const map = this.#map;
    const spread = this.#clusters.spreadOf(cluster);
    const parting = map.getZoom() + Math.log2(spread.pixelsPerMetre / pixelsPerMetre(map));
    if (parting >= map.getMaxZoom() + 0.5)
      return this.#selection.chooseAmong(this.#clusters.membersOf(cluster));
    const fitting = map.getBoundsZoom(spread.bounds, false, map.getSize().multiplyBy(0.4));
    map.getContainer().focus(); // This marker is about to go, and the keyboard's focus with it.
    map.setView(
      spread.bounds.getCenter(),
      Math.min(Math.max(parting, Math.min(fitting, parting + 1)), map.getMaxZoom()),
    );
  }
}
