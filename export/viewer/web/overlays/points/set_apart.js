import { distanceBetween } from "../../geometry.js";

/** @import { Cluster, Clusters } from "./clusters.js" */
/** @import { Spot } from "../overlays.js" */

/**
 * Takes one point out of its cluster, so that it has an icon of its own.
 * @param {(Spot | Cluster)[]} shown
 * @param {Spot | undefined} spot
 * @param {Clusters} clusters
 * @returns {(Spot | Cluster)[]}
 */
export function withSpotApart(shown, spot, clusters) {
  if (!spot || shown.includes(spot)) return shown;
  const holder = shown
    .filter((item) => "count" in item)
    .sort((a, b) => distanceBetween(a.centre, spot) - distanceBetween(b.centre, spot))
    .slice(0, 9)
    .find((cluster) => clusters.membersOf(cluster).includes(spot));
  if (!holder) return shown;

  const others = clusters.membersOf(holder).filter((member) => member !== spot);
  const mean = (/** @type {"x" | "z"} */ axis) =>
    others.reduce((sum, other) => sum + other[axis], 0) / others.length;
  /** @type {Cluster["kinds"]} */
  const kinds = holder.kinds.map(([kind, count]) => [kind, count - Number(kind === spot.kind)]);
  const rest = {
    ...holder,
    centre: { x: mean("x"), z: mean("z") },
    count: others.length,
    kinds: kinds.filter(([, count]) => count > 0),
    key: `${holder.id} without ${spot.x} ${spot.z} ${spot.kind}`,
  };
  return [...shown.filter((item) => item !== holder), others.length > 1 ? rest : others[0], spot];
}
