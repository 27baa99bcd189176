import L from "leaflet";
import "leaflet/dist/leaflet.css";
import "./page.css";
import "./panels.css";
import "./popup.css";
import "./map.css";
import { addKeys, addToolbar } from "./controls.js";
import { Cursor } from "./cursor.js";
import { addCursorReadout } from "./cursor_readout.js";
import { byId } from "./dom.js";
import { GridLayer } from "./grid_layer.js";
import { Heights } from "./heights.js";
import { addLabels } from "./labels.js";
import { LayerPanel } from "./layer_panel.js";
import { LayerSet, gridLayerId, tileNumbersId } from "./layer_set.js";
import { Link } from "./link.js";
import { siteManifest } from "./manifest.js";
import { createMap } from "./map_view.js";
import { siteOverlays } from "./overlays.js";
import { Pins } from "./pins.js";
import { searchIn } from "./search.js";
import { addSearchBox } from "./search_box.js";
import { Selection } from "./selection.js";
import { addShapes } from "./shapes.js";
import { imageryLayer, tileNumbersLayer } from "./tile_layers.js";
import { hideTileSeams } from "./tile_seams.js";
import { mapBounds } from "./world.js";
import { addZoneMarkers } from "./zone_markers.js";

const manifest = siteManifest();
const overlays = siteOverlays();
const map = createMap(manifest);
const panelPixels = 300;
const hasRoomForPanel =
  map.latLngToContainerPoint(mapBounds(manifest).getNorthEast()).x < map.getSize().x - panelPixels;
const layers = new LayerSet(overlays, manifest);
const heights = new Heights();
const cursor = new Cursor(map);
const selection = new Selection(map, overlays, layers, cursor, heights);
// Before the tiles, so that only those of the link's view are requested.
const link = new Link(map, layers, selection);

imageryLayer(manifest).addTo(map);
hideTileSeams(map, manifest);
layers.attach(tileNumbersId, map, tileNumbersLayer(manifest));
layers.attach(gridLayerId, map, new GridLayer(map, mapBounds(manifest)));
addShapes(map, overlays.shapes, layers, (shape, point) => selection.choose({ ...shape, ...point }));
addZoneMarkers(map, overlays.zoneMarkers, layers, cursor, heights);
const pins = new Pins(map, overlays.pins, layers, selection);
addLabels(map, overlays, layers, pins, (spot) => selection.choose(spot));

byId("scale").append(L.control.scale({ imperial: false, maxWidth: 120 }).addTo(map).getContainer() ?? "");
addCursorReadout(cursor, heights);
addSearchBox(searchIn(overlays, manifest), (result) => selection.showResult(result));
const page = { map, manifest, layers, panel: new LayerPanel(layers), selection, cursor, link };
addToolbar(page);
addKeys(page);
page.panel.setOpen(hasRoomForPanel);

// For scripts that a site's owner adds to the page.
Object.assign(window, { tilewright: { map, L } });
