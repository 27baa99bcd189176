import { tileZoomFor } from "./tile_address.js";

/** @import { Map } from "leaflet" */
/** @import { Manifest } from "../manifest.js" */

/**
 * Where tiles do not end on whole screen pixels, the background shows between them as a hairline. There they are
 * drawn a pixel larger; map.css applies the size.
 * @param {Map} map
 * @param {Manifest} manifest
 * @returns {void}
 */
export function hideTileSeams(map, manifest) {
  const update = () => {
    const level = tileZoomFor(manifest, map.getZoom());
    const scale = 2 ** (map.getZoom() - level) * window.devicePixelRatio;
    const overlap =
      Number.isInteger(scale) && Number.isInteger(window.devicePixelRatio) ? 0 : Math.max(1, 1 / scale);
    map.getContainer().style.setProperty("--tile-size", `${manifest.tile_size + overlap}px`);
  };
  map.on("zoomend resize", update);
  update();
}
