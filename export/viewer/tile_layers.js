import L from "leaflet";
import { addressOf, pathOf, siteHas } from "./tile_address.js";
import { finestZoom, mapBounds } from "./world.js";

/** @import { Manifest } from "./manifest.js" */

/**
 * Past the first and last level, Leaflet scales the nearest one.
 * @param {Manifest} manifest
 * @returns {L.GridLayerOptions}
 */
function gridOptions(manifest) {
  return {
    tileSize: manifest.tile_size,
    bounds: mapBounds(manifest),
    minNativeZoom: 0,
    maxNativeZoom: finestZoom(manifest),
    minZoom: -Infinity,
    maxZoom: Infinity,
  };
}

/**
 * @param {Manifest} manifest
 * @returns {L.TileLayer}
 */
export function imageryLayer(manifest) {
  const layer = L.tileLayer("", gridOptions(manifest));
  layer.getTileUrl = (coords) => pathOf(manifest, addressOf(manifest, coords));
  // Leaflet has no public way to skip a tile, and would otherwise request those that the site lacks.
  const isInBounds = Reflect.get(layer, "_isValidTile").bind(layer);
  /** @param {L.Coords} coords */
  const isValid = (coords) => isInBounds(coords) && siteHas(manifest, addressOf(manifest, coords));
  Reflect.set(layer, "_isValidTile", isValid);
  return layer;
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
      const tile = L.DomUtil.create("div", "tile-outline");
      L.DomUtil.create("span", "tile-numbers", tile).textContent = `${level}/${column}/${row}`;
      return tile;
    }
  }
  return new TileNumbers({ ...gridOptions(manifest), zIndex: 2 });
}
