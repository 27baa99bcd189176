// Leaflet drops drags and keys while it animates, and lets the view go anywhere. This map does neither. Leaflet has no
// public way to end an animation or to limit a view in pixels, so all use of its inner methods for that is here.
import L from "leaflet";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The view's centre may lie this share of the screen beyond the ground, which then still reaches a quarter in. */
const overshoot = 0.25;

/** @type {(object: object) => Record<string, any>} */
const inner = (object) => object;

export class SteadyMap extends L.Map {
  #ground;
  /** The ground, and whatever the player has gone to look at beyond it. */
  #reach;

  /**
   * @param {string} id
   * @param {L.LatLngBounds} ground
   * @param {L.MapOptions} options
   */
  constructor(id, ground, options) {
    super(id, options);
    this.#ground = this.#reach = ground;
    // Before Leaflet's listeners, which then find the map at rest.
    window.addEventListener("pointerdown", () => inner(this)._onZoomTransitionEnd(), true);
    const draggable = inner(this.dragging)._draggable;
    draggable.on("predrag", () => {
      const position = L.DomUtil.getPosition(draggable._element);
      draggable._newPos = position.subtract(this._limitOffset(position.subtract(draggable._newPos)));
    });
    this.on("zoom", (event) => {
      if ("pinch" in event) this.off("moveend", this.#comeBack).once("moveend", this.#comeBack);
    });
  }

  /** @param {L.LatLng[]} places Lets the view go to these, in place of those given before, even off the map. */
  allowSightOf(places) {
    this.#reach = L.latLngBounds([this.#ground.getSouthWest(), this.#ground.getNorthEast(), ...places]);
  }

  /** Jumps to where a zoom or a pan would end. */
  settle() {
    inner(this)._onZoomTransitionEnd();
    const pan = inner(this)._panAnim;
    if (!pan?._inProgress) return;
    pan._runFrame(1, true);
    pan._complete();
  }

  /** Whether it is gliding to another place. */
  get isPanning() {
    return Boolean(inner(this)._panAnim?._inProgress);
  }

  /**
   * Shows a view at once and exactly. Without `reset`, Leaflet would pan there by whole pixels, and keep its tiles.
   * @param {L.LatLng} centre
   * @param {number} zoom
   */
  jumpTo(centre, zoom) {
    this.setView(centre, zoom, /** @type {L.ZoomPanOptions} */ ({ animate: false, reset: true }));
  }

  /** @param {L.Point} offset In pixels. It is cut short where the map would go out of sight. */
  nudge(offset) {
    this.panBy(this._limitOffset(offset));
  }

  /**
   * Leaflet has options against its other animations, but not against this one.
   * @override
   * @param {L.PointExpression} offset
   * @param {L.PanOptions} [options]
   */
  panBy(offset, options) {
    inner(this)._onZoomTransitionEnd();
    return super.panBy(offset, reducedMotion.matches ? { ...options, animate: false } : options);
  }

  /**
   * A view that is to be shown at once would otherwise be undone by the end of a zoom.
   * @override
   * @param {L.LatLngExpression} centre
   * @param {number} [zoom]
   * @param {L.ZoomPanOptions} [options]
   */
  setView(centre, zoom, options) {
    if (options?.animate === false) this.settle();
    return super.setView(centre, zoom, options);
  }

  /**
   * Leaflet's own starts in the next frame, and loses what comes in between. A wheel's turns during a zoom are still
   * left out, since the wheel's rate allows for that.
   * @param {L.LatLng} centre
   * @param {number} zoom
   * @param {L.ZoomOptions} [options]
   * @returns {boolean} Whether the zoom is taken care of.
   */
  _tryAnimatedZoom(centre, zoom, options) {
    const map = inner(this);
    if (map._animatingZoom) return true;
    const pivot = map._getCenterOffset(centre).divideBy(1 - 1 / this.getZoomScale(zoom));
    const isNear = Math.abs(zoom - this.getZoom()) <= 4 && this.getSize().contains(pivot);
    if (!map._zoomAnimated || options?.animate === false || !isNear) return false;
    // The styles that an earlier zoom ended with must be in force, or the transition would start from older ones.
    this.getContainer().getBoundingClientRect();
    map._moveStart(true)._animateZoom(centre, zoom, true);
    return true;
  }

  /**
   * @param {L.LatLng} centre
   * @param {number} zoom
   * @returns {L.LatLng}
   */
  _limitCenter(centre, zoom) {
    const wanted = this.project(centre, zoom);
    const allowed = this.#nearestCentre(wanted, zoom);
    return allowed.equals(wanted) ? centre : this.unproject(allowed, zoom);
  }

  /**
   * A view that a popup has pushed further out may stay there.
   * @param {L.Point} offset
   * @returns {L.Point}
   */
  _limitOffset(offset) {
    const centre = this.getPixelBounds().getCenter();
    return this.#nearestCentre(centre.add(offset), this.getZoom(), centre).subtract(centre).round();
  }

  /**
   * @param {L.Point} wanted
   * @param {number} zoom
   * @param {L.Point[]} alsoAllowed
   */
  #nearestCentre({ x, y }, zoom, ...alsoAllowed) {
    const margin = this.getSize().multiplyBy(overshoot);
    const allowed = L.bounds([
      this.project(this.#reach.getNorthWest(), zoom).subtract(margin),
      this.project(this.#reach.getSouthEast(), zoom).add(margin),
      ...alsoAllowed,
    ]);
    const [low, high] = [allowed.getTopLeft(), allowed.getBottomRight()];
    return L.point(Math.min(Math.max(x, low.x), high.x), Math.min(Math.max(y, low.y), high.y));
  }

  #comeBack = () => {
    const centre = this.getCenter();
    if (this._limitCenter(centre, this.getZoom()) !== centre) this.panTo(centre);
  };
}
