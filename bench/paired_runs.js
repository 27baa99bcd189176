/** @import { Cost } from "./measure.js" */

/** Runs each piece of work in turn, round after round. A first round warms the cache. */
export class PairedRuns {
  /**
   * @param {number} rounds
   * @param {Record<string, () => Cost>} works
   */
  constructor(rounds, works) {
    const round = () => Object.fromEntries(Object.entries(works).map(([name, work]) => [name, work()]));
    this.runs = Array.from({ length: rounds + 1 }, round).slice(1);
  }

  /**
   * @param {string} name
   * @param {keyof Cost} [kind]
   * @returns {number[]}
   */
  costs(name, kind = "seconds") {
    return this.runs.map((run) => run[name][kind]);
  }

  /**
   * @param {string} over
   * @param {string} under
   * @param {keyof Cost} [kind]
   * @returns {number[]}
   */
  ratios(over, under, kind = "seconds") {
    return this.runs.map((run) => run[over][kind] / run[under][kind]);
  }
}
