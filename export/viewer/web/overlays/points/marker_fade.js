// How BeamNG's boundary markers come and go.

const fadeInSeconds = 0.3;
const growSeconds = 0.4;
const appearSeconds = 0.5;
const fadeOutSeconds = 0.2;
const smallestScale = 0.1;

/**
 * @param {number} progress
 * @returns {number} 6t^5 - 15t^4 + 10t^3.
 */
function eased(progress) {
  const t = Math.min(Math.max(progress, 0), 1);
  return t ** 3 * (10 + t * (6 * t - 15));
}

export class MarkerFade {
  /** @type {"hidden" | "appearing" | "visible" | "disappearing"} */
  state = "hidden";
  alpha = 0;
  scale = smallestScale;
  #since = 0;
  #alphaAtChange = 0;

  get isChanging() {
    return this.state === "appearing" || this.state === "disappearing";
  }

  /**
   * @param {boolean} isNear
   * @param {number} now In seconds.
   * @param {boolean} isInstant
   */
  update(isNear, now, isInstant) {
    if (isNear !== (this.state === "appearing" || this.state === "visible")) {
      this.state = isNear ? "appearing" : "disappearing";
      this.#since = now;
      this.#alphaAtChange = this.alpha;
    }
    const elapsed = isInstant ? Infinity : now - this.#since;
    if (this.state === "appearing") {
      this.alpha = eased(elapsed / fadeInSeconds);
      this.scale = smallestScale + (1 - smallestScale) * eased(elapsed / growSeconds);
      if (elapsed >= appearSeconds) this.state = "visible";
    } else if (this.state === "disappearing") {
      this.alpha = this.#alphaAtChange * (1 - eased(elapsed / fadeOutSeconds));
      if (elapsed >= fadeOutSeconds) this.state = "hidden";
    }
  }
}
