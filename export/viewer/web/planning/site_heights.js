/** @import { Manifest } from "../manifest.js" */

/**
 * @param {Manifest} manifest
 * @returns {string | undefined} The index of the surface that --relief auto recovered, from the first layer with one.
 */
export function surfacePathOf({ surface, layers = [] }) {
  const layer = layers.find(({ manifest }) => manifest.surface);
  return surface ?? (layer && `${layer.path}/${layer.manifest.surface}`);
}
