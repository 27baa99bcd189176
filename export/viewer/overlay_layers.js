import L from "leaflet";
import { lookOf, styleOf } from "./overlay_styles.js";
import { siteFeatures } from "./overlays.js";
import { popupFor } from "./popup.js";

/** @import { Manifest } from "./manifest.js" */
/** @import { Feature } from "./overlays.js" */

/** These come from an Arma 2 mission's rules, so on other games' maps they start switched off. */
const missionKinds = ["paradrop", "town-area"];
/** Markers stand 5 m apart, and would hide their zone's outline from further away. */
const markerPixelsPerMetre = 1.5;

/**
 * @param {Feature[]} features
 * @returns {L.GeoJSON}
 */
function layerOf(features) {
  return L.geoJSON(features, {
    style: (feature) => (feature ? styleOf(feature) : {}),
    pointToLayer: (feature, position) => L.circleMarker(position, { radius: 6, ...styleOf(feature) }),
    onEachFeature: (feature, layer) => layer.bindPopup(() => popupFor(feature)),
  });
}

/**
 * @param {L.Map} map
 * @param {L.Layer} layer
 * @returns {L.Layer} A layer that holds `layer` only while the map is zoomed in.
 */
function whenClose(map, layer) {
  const group = L.layerGroup();
  const update = () => {
    const pixelsPerMetre = map.project([0, 1]).x - map.project([0, 0]).x;
    if (pixelsPerMetre >= markerPixelsPerMetre) group.addLayer(layer);
    else group.removeLayer(layer);
  };
  map.on("zoomend", update);
  update();
  return group;
}

/**
 * The layer control takes HTML.
 * @param {string} kind
 * @param {number} count
 * @returns {string}
 */
function labelFor(kind, count) {
  const { label, style } = lookOf(kind);
  const row = L.DomUtil.create("span");
  L.DomUtil.create("span", "swatch", row).style.background = style.fillColor ?? style.color ?? "";
  row.append(count > 1 ? `${label} (${count})` : label);
  return new XMLSerializer().serializeToString(row);
}

/**
 * Adds a layer for each kind, with areas under points.
 * @param {L.Map} map
 * @param {L.Control.Layers} control
 * @param {Manifest} manifest
 * @returns {void}
 */
export function addOverlays(map, control, manifest) {
  const kinds = [...siteFeatures()];
  const arePoints = (/** @type {Feature[]} */ features) => Number(features[0].geometry.type === "Point");
  for (const [kind, features] of kinds.sort(([, a], [, b]) => arePoints(a) - arePoints(b))) {
    const layer = kind === "marker" ? whenClose(map, layerOf(features)) : layerOf(features);
    // An area that is switched on later must not take the clicks of the points inside it.
    if (layer instanceof L.GeoJSON && !arePoints(features)) layer.on("add", () => layer.bringToBack());
    control.addOverlay(layer, labelFor(kind, features.length));
    if (!missionKinds.includes(kind) || manifest.map?.game === "Arma 2") layer.addTo(map);
  }
}
