/** @typedef {Record<string, unknown> & {kind?: unknown, name?: unknown}} Properties */
/** @typedef {GeoJSON.Feature<GeoJSON.Geometry, Properties | null>} Feature */

/** The kinds that a map gets by itself. A ready-made overlay that has them replaces them. */
const derivedKinds = ["boundary", "paradrop", "town-area"];

/**
 * @param {Feature} feature
 * @returns {string}
 */
export function kindOf(feature) {
  return String(feature.properties?.kind ?? "other");
}

/** @returns {Map<string, Feature[]>} The site's features by kind. */
export function siteFeatures() {
  /** @type {{features: Feature[]}[]} */
  const collections = Reflect.get(window, "tilewrightOverlays") ?? [];
  /** @type {Map<string, Feature[]>} */
  const byKind = new Map();
  for (const { features } of collections) {
    for (const kind of derivedKinds) {
      if (features.some((feature) => kindOf(feature) === kind && feature.geometry.type === "Polygon"))
        byKind.delete(kind);
    }
    for (const feature of features) {
      const ofKind = byKind.get(kindOf(feature)) ?? [];
      ofKind.push(feature);
      byKind.set(kindOf(feature), ofKind);
    }
  }
  return byKind;
}
