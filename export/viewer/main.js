import L from "leaflet";
import "leaflet/dist/leaflet.css";
import "./style.css";
import { addCursorReadout } from "./cursor_readout.js";
import { siteManifest } from "./manifest.js";
import { addOverlays } from "./overlay_layers.js";
import { imageryLayer, tileNumbersLayer } from "./tile_layers.js";
import { hideTileSeams } from "./tile_seams.js";
import { coordinateSystem, finestZoom, mapBounds } from "./world.js";

/** @import { Manifest } from "./manifest.js" */

const zoomsPastFinest = 3;

/**
 * @param {Manifest} manifest
 * @returns {L.Map}
 */
function createMap(manifest) {
  const bounds = mapBounds(manifest);
  const map = L.map("map", {
    crs: coordinateSystem(manifest),
    minZoom: -Infinity,
    maxZoom: finestZoom(manifest) + zoomsPastFinest,
    zoomSnap: 0.25,
    attributionControl: false,
    renderer: L.canvas({ tolerance: 4 }),
  });
  map.getContainer().style.background = manifest.background;
  map.fitBounds(bounds);
  map.setMinZoom(Math.min(0, Math.floor(map.getZoom()) - 1));
  return map;
}

const manifest = siteManifest();
const map = createMap(manifest);
imageryLayer(manifest).addTo(map);
hideTileSeams(map, manifest);
const layers = L.control.layers().addTo(map);
addOverlays(map, layers, manifest);
layers.addOverlay(tileNumbersLayer(manifest), "Tile numbers");
L.control.scale({ imperial: false, maxWidth: 160 }).addTo(map);
addCursorReadout(map);

// For scripts that a site's owner adds to the page.
Object.assign(window, { tilewright: { map, L } });
