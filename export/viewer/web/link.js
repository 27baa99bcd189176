// Keeps what the page shows in the fragment of its URL. docs/topics/viewer.md lists the fields.
import { toLatLng, toWorld } from "./world.js";

/** @import { LayerSet } from "./overlays/layer_set.js" */
/** @import { Selection } from "./overlays/selection.js" */
/** @import { WorldPoint } from "./world.js" */

/** Safari refuses more than about three changes of the URL a second. */
const writeMilliseconds = 350;
const furthestMetres = 1e7;

/** @type {(value: number, decimals: number) => string} */
const short = (value, decimals) => String(Number(value.toFixed(decimals)));
/** @type {(point: WorldPoint) => string} */
const pointText = ({ x, z }) => `${short(x, 2)},${short(z, 2)}`;

/**
 * @param {string | null} text Such as "1,2;3,4".
 * @returns {WorldPoint[]} Those that make sense.
 */
function pointsIn(text) {
  return (text ?? "").split(";").flatMap((pair) => {
    const [x, z] = pair.split(",").map((number) => Number.parseFloat(number));
    return Math.hypot(x, z) <= furthestMetres ? [{ x, z }] : [];
  });
}

export class Link {
  #map;
  #layers;
  #selection;
  #timer = 0;

  /**
   * @param {import("leaflet").Map} map
   * @param {LayerSet} layers
   * @param {Selection} selection
   */
  constructor(map, layers, selection) {
    this.#map = map;
    this.#layers = layers;
    this.#selection = selection;
    this.#read(location.href);
    // A write that was due may have replaced the new URL before this event comes.
    window.addEventListener("hashchange", ({ newURL }) => this.#read(newURL));
    const writeSoon = () => {
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.write(), writeMilliseconds);
    };
    map.on("moveend", writeSoon);
    for (const part of [layers, selection.nearest, selection.ruler]) part.changed.listen(writeSoon);
  }

  /**
   * Only layers that differ from the site's start are named, so that a link outlives new kinds.
   * @returns {string} The whole URL.
   */
  write() {
    const { nearest, ruler } = this.#selection;
    const fields = [
      `at=${pointText(toWorld(this.#map.getCenter()))}`,
      `zoom=${short(this.#map.getZoom(), 2)}`,
    ];
    for (const { id, startsOn } of this.#layers.entries) {
      const field = new URLSearchParams([[startsOn ? "hide" : "show", id]]);
      if (this.#layers.isOn(id) !== startsOn) fields.push(field.toString());
    }
    if (nearest.point && this.#map.getBounds().contains(toLatLng(nearest.point)))
      fields.push(`pin=${pointText(nearest.point)}`);
    if (ruler.points?.length) fields.push(`ruler=${ruler.points.map(pointText).join(";")}`);
    history.replaceState(history.state, "", `#${fields.join("&")}`);
    return location.href;
  }

  /** @param {string} url */
  #read(url) {
    const fields = new URLSearchParams(new URL(url).hash.slice(1));
    const [pin] = pointsIn(fields.get("pin"));
    const [centre = pin] = pointsIn(fields.get("at"));
    const ruler = pointsIn(fields.get("ruler"));
    const zoom = Number.parseFloat(fields.get("zoom") ?? "");
    // Without `reset`, Leaflet would pan there by whole pixels.
    const exactly = { animate: false, reset: true };
    if (centre)
      this.#map.setView(toLatLng(centre), Number.isFinite(zoom) ? zoom : this.#map.getZoom(), exactly);

    const [hidden, shown] = [fields.getAll("hide"), fields.getAll("show")];
    /** @type {[string, boolean][]} */
    const switches = this.#layers.entries.map(({ id, startsOn }) => [
      id,
      startsOn ? !hidden.includes(id) : shown.includes(id),
    ]);
    this.#layers.set(...switches);
    this.#selection.measure(ruler.length > 0 ? ruler : undefined);
    if (ruler.length === 0) this.#selection.nearest.show(pin);
    // The link may come from a larger screen.
    this.#selection.nearest.uncover();
  }
}
