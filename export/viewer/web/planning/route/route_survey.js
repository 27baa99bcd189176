// The heights along a route, and what follows from them.
import { distanceBetween, lengthAlong } from "../../geometry.js";

/** @import { Basis } from "../terrain/terrain.js" */
/** @import { Pace } from "../terrain/pace.js" */
/** @import { SightSettings } from "../sight/sight_settings.js" */
/** @import { WorldPoint } from "../../world.js" */

/**
 * @typedef {object} Sample
 * @property {WorldPoint} point
 * @property {number} along Metres from the route's start.
 * @property {number} ground Or the water's surface. NaN if there are no heights.
 * @property {number} top The ground, or the top of what stands on it.
 * @property {boolean} isBelowZero
 */

/**
 * @typedef {object} SurveyedLeg
 * @property {Sample[]} samples Both ends included.
 * @property {"clear" | "blocked" | "unknown"} sight From the eye at its start to the target at its end.
 * @property {Sample} [blockedAt] The first place where something is in the way.
 */

/** @typedef {{legs: SurveyedLeg[], climb: number, descent: number, basis: Basis}} Survey */

/** A longer route is sampled more sparsely than its heights are. */
const mostSamples = 40_000;
/** Smaller ups and downs are the noise of the heights, and would add up to a climb that nobody makes. */
const leastClimbMetres = 0.5;

/**
 * @param {Sample[]} samples
 * @param {number} eye
 * @param {number} target
 * @returns {SurveyedLeg}
 */
function judgeLeg(samples, eye, target) {
  const [first, last] = [samples[0], samples[samples.length - 1]];
  const [from, to] = [first.ground + eye, last.ground + target];
  if (Number.isNaN(from + to)) return { samples, sight: "unknown" };
  const slope = (to - from) / (last.along - first.along);
  // A centimetre's grace, for a line that lies on level ground.
  const blockedAt = samples
    .slice(1, -1)
    .find(({ along, top }) => top > from + slope * (along - first.along) + 0.01);
  return { samples, sight: blockedAt ? "blocked" : "clear", blockedAt };
}

/**
 * @param {number[]} heights
 * @returns {{climb: number, descent: number}}
 */
function climbOf(heights) {
  let [climb, turn, direction] = [0, heights[0], 0];
  for (const height of heights) {
    const rise = height - turn;
    if (rise * direction <= 0 && Math.abs(rise) < leastClimbMetres) continue;
    [climb, turn, direction] = [climb + Math.max(rise, 0), height, Math.sign(rise)];
  }
  const last = heights[heights.length - 1];
  climb += Math.max(last - turn, 0);
  return { climb, descent: climb - (last - heights[0]) };
}

/**
 * @param {WorldPoint[]} route
 * @param {SightSettings} settings
 * @param {Pace} pace
 * @returns {Promise<Survey>}
 */
export async function surveyRoute(route, { terrain, choices, waterLevel }, pace) {
  const lengths = route.slice(1).map((to, i) => distanceBetween(route[i], to));
  const total = lengthAlong(route);
  const spacing = Math.max((await terrain.cell(choices.obstacles)) / 2, total / mostSamples);
  let start = 0;
  const places = lengths.map((length, leg) => {
    const [from, to, steps, before] = [
      route[leg],
      route[leg + 1],
      Math.max(1, Math.ceil(length / spacing)),
      start,
    ];
    start += length;
    return Array.from({ length: steps + 1 }, (_, i) => ({
      point: { x: from.x + ((to.x - from.x) * i) / steps, z: from.z + ((to.z - from.z) * i) / steps },
      along: before + (length * i) / steps,
    }));
  });

  const points = places.flat().map(({ point }) => point);
  const { ground, obstacles = ground, basis } = await terrain.at(points, choices.obstacles, pace);
  let i = -1;
  const legs = places.map((leg) => {
    const samples = leg.map((place) => {
      const level = Math.max(ground[++i], waterLevel);
      return {
        ...place,
        ground: level,
        top: obstacles[i] > level ? obstacles[i] : level,
        isBelowZero: ground[i] < 0,
      };
    });
    return judgeLeg(samples, choices.eye, choices.target);
  });
  const known = legs.flatMap(({ samples }) => samples.map((sample) => sample.ground)).filter(Number.isFinite);
  return { legs, basis, ...climbOf(known) };
}
