/**
 * The parts of the page, as a tool gets them.
 * @typedef {object} Page
 * @property {import("./steady_map.js").SteadyMap} map
 * @property {import("./manifest.js").Manifest} manifest
 * @property {import("./overlays/overlays.js").Overlays} overlays
 * @property {import("./overlays/layer_set.js").LayerSet} layers
 * @property {import("./heights.js").Heights} heights
 * @property {import("./ui/layer_panel.js").LayerPanel} panel
 * @property {import("./selection/selection.js").Selection} selection
 * @property {import("./tools/cursor.js").Cursor} cursor
 * @property {import("./link.js").Link} link
 */

export {};
