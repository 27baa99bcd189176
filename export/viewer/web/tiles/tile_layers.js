import L from "leaflet";
import { archiveLayer } from "./archive_layer.js";
import { element } from "../ui/dom.js";
import { addressOf, pathOf, siteHas, tileZoomFor } from "./tile_address.js";
import { mapBounds } from "../world.js";

/** @import { Manifest } from "../manifest.js" */

/**
 * @param {Manifest} manifest
 * @returns {L.GridLayerOptions}
 */
function gridOptions(manifest) {
  return { tileSize: manifest.tile_size, bounds: mapBounds(manifest), minZoom: -Infinity, maxZoom: Infinity };
}

/**
 * Leaflet has no public way to choose the level, and rounds the zoom before it asks `_clampZoom`.
 * @param {Manifest} manifest
 * @param {L.GridLayer} layer
 * @returns {L.GridLayer}
 */
function withOurLevels(manifest, layer) {
  const setView = Reflect.get(layer, "_setView").bind(layer);
  let tileZoom = 0;
  return Object.assign(layer, {
    _clampZoom: () => tileZoom,
    /** @type {(centre: L.LatLng, zoom: number, ...flags: boolean[]) => void} */
    _setView: (centre, zoom, ...flags) => {
      tileZoom = tileZoomFor(manifest, zoom);
      setView(centre, zoom, ...flags);
    },
  });
}

/**
 * @param {Manifest} manifest
 * @returns {L.GridLayer}
 */
function looseLayer(manifest) {
  const layer = L.tileLayer("", gridOptions(manifest));
  layer.getTileUrl = (coords) => pathOf(manifest, addressOf(manifest, coords));
  return layer;
}

/**
 * @param {Manifest} manifest
 * @returns {L.GridLayer}
 */
export function imageryLayer(manifest) {
  const { archive, format } = manifest;
  const layer = archive ? archiveLayer(archive, format, gridOptions(manifest)) : looseLayer(manifest);
  // Nor has it one to skip a tile, and would otherwise request those that the site lacks.
  const isInBounds = Reflect.get(layer, "_isValidTile").bind(layer);
  /** @param {L.Coords} coords */
  const isValid = (coords) => isInBounds(coords) && siteHas(manifest, addressOf(manifest, coords));
  Reflect.set(layer, "_isValidTile", isValid);
  return withOurLevels(manifest, layer);
}

/**
 * Outlines each tile and shows the numbers of its path.
 * @param {Manifest} manifest
 * @returns {L.GridLayer}
 */
export function tileNumbersLayer(manifest) {
  class TileNumbers extends L.GridLayer {
    /**
     * @override
     * @param {L.Coords} coords
     * @returns {HTMLElement}
     */
    createTile(coords) {
      const { level, column, row } = addressOf(manifest, coords);
      return element("div", "tile-outline", element("span", "tile-numbers", `${level}/${column}/${row}`));
    }
  }
  return withOurLevels(manifest, new TileNumbers({ ...gridOptions(manifest), zIndex: 2 }));
}
