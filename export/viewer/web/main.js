// The map page. Start here: this file reads the manifest, and then adds the tiles, the overlays, the selection, the tools
// and the controls, each from the folder of that name (the controls are in ui/).
import L from "leaflet";
import "leaflet/dist/leaflet.css";
import "./ui/page.css";
import "./ui/panels.css";
import "./selection/popup.css";
import "./ui/map.css";
import { addPlanning } from "./planning/planning.js";
import { addTool, addToolbar } from "./ui/toolbar.js";
import { arrangeControls } from "./ui/layout.js";
import { leavesRoomForPanel } from "./framing.js";
import { listenForKeys } from "./ui/keys.js";
import { pinFields, switchFields, viewFields } from "./link_fields.js";
import { start as startRuler } from "./tools/ruler_start.js";
import { text, translatePage } from "./texts/text.js";
import { Cursor } from "./tools/cursor.js";
import { addCursorReadout } from "./tools/cursor_readout.js";
import { addScaleBar } from "./ui/scale_bar.js";
import { GridLayer } from "./overlays/grid_layer.js";
import { Heights } from "./heights.js";
import { addLabels } from "./overlays/points/labels.js";
import { LayerPanel } from "./ui/layer_panel.js";
import { LayerSet, gridLayerId } from "./overlays/layer_set.js";
import { Link } from "./link.js";
import { siteManifest } from "./manifest.js";
import { createMap } from "./map_view.js";
import { siteOverlays } from "./overlays/overlays.js";
import { Pins } from "./overlays/points/pins.js";
import { addShapeStops } from "./overlays/shapes/shape_stops.js";
import { addSearchBox } from "./search/search_box.js";
import { Selection } from "./selection/selection.js";
import { addShapes } from "./overlays/shapes/shapes.js";
import { allowZoomsOfLayers, showTiles } from "./tiles/show_tiles.js";
import { dressLinkBack } from "./ui/branding.js";
import { mapBounds } from "./world.js";
import { addZoneMarkers } from "./overlays/points/zone_markers.js";

translatePage();
const manifest = siteManifest();
const overlays = siteOverlays();
const map = createMap(manifest);
const layers = new LayerSet(overlays, manifest, map);
allowZoomsOfLayers(map, manifest, layers.tiles);
const heights = new Heights();
const cursor = new Cursor(map);
const selection = new Selection(map, overlays, layers, cursor, heights);
const link = new Link();
const panel = new LayerPanel(layers);
const page = { map, manifest, overlays, layers, heights, panel, selection, cursor, link };

addScaleBar(map);
addCursorReadout(cursor, heights);
addSearchBox(page);
dressLinkBack();
addToolbar(page);
addTool(page, {
  icon: "ruler",
  label: text("page.ruler"),
  key: "R",
  fields: ["ruler"],
  load: async () => ({ start: startRuler }),
})();
addPlanning(page);
listenForKeys(page);
arrangeControls(page);

// After the controls, which the opening view avoids, and before the tiles, so that only this view's are requested.
link.keep(viewFields(map, manifest));
link.keep(switchFields(layers));
link.keep(layers.tiles.fields());
panel.setOpen(leavesRoomForPanel(map, manifest));
link.keep(pinFields(map, selection.nearest));

showTiles(map, layers.tiles, layers);
layers.attach(gridLayerId, map, new GridLayer(map, mapBounds(manifest)));
addShapes(map, overlays, layers, (shape, point) => selection.choose({ ...shape, ...point }));
addShapeStops(map, overlays.shapes, layers, (spot) => selection.choose(spot));
addZoneMarkers(map, overlays.zoneMarkers, layers, cursor, heights);
const pins = new Pins(map, overlays.pins, layers, selection);
const shownPlaces = addLabels(map, overlays, layers, pins, (spot) => selection.choose(spot));
cursor.snapTargets.push(
  // A name's text begins just beyond this.
  { points: shownPlaces, pixels: 7 },
  { points: () => pins.shown.flatMap((item) => ("count" in item ? [] : [item])), pixels: 15 },
);

// For scripts that a site's owner adds to the page.
Object.assign(window, { tilewright: { map, L } });
