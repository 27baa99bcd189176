// Opens a popup, and finds it a place that no control covers.
import L from "leaflet";
import { clearAreas, controlBoxes, controlsMoved, grown, overlap } from "../ui/clear_area.js";
import { iconButton } from "../ui/dom.js";
import { nearestIn } from "../framing.js";
import { text } from "../texts/text.js";
import { toLatLng } from "../world.js";

/** @import { Box } from "../ui/clear_area.js" */
/** @import { SteadyMap } from "../steady_map.js" */
/** @import { WorldPoint } from "../world.js" */

/** From the point to the popup's near edge, and to the far edge of the point's icon. */
const [tipPixels, iconPixels] = [28, 16];
/** Room for a second point, without which the map would have to zoom out until the two all but meet. */
const companionPixels = 50;
const [narrowestPixels, usualPixels] = [210, 270];

/** @type {(box: Box) => boolean} */
const exists = ({ left, top, right, bottom }) => left <= right && top <= bottom;

/** The one popup. While it needs their room, the cards stand aside. */
export class PopupFrame {
  #map;
  /** @type {{popup: L.Popup, content: HTMLElement, point: WorldPoint, isBelow: boolean} | undefined} */
  #shown;

  /** @param {SteadyMap} map */
  constructor(map) {
    this.#map = map;
    const avoidControls = () => {
      if (map.isPanning) return void map.once("moveend", avoidControls);
      const box = this.#shown?.popup.getElement()?.getBoundingClientRect();
      if (box && controlBoxes().some((control) => overlap(control, box))) this.#place();
    };
    controlsMoved.listen(avoidControls);
  }

  get isOpen() {
    return this.#shown !== undefined;
  }

  /**
   * @param {WorldPoint} point
   * @param {HTMLElement} content
   * @param {WorldPoint} [companion] A place to keep in sight too, for which the map may zoom out.
   */
  open(point, content, companion) {
    const map = this.#map;
    const opener = document.querySelector("#map :focus-visible");
    map.closePopup().settle();
    content.append(iconButton("close", text("page.close"), () => map.closePopup()));
    content.setAttribute("role", "dialog");
    content.setAttribute("aria-label", content.querySelector("strong")?.textContent ?? "");
    // So that Tab goes on to its buttons.
    content.tabIndex = -1;
    const isBelow = companion !== undefined && companion.z > point.z;
    const className = isBelow ? "below" : "";
    const popup = L.popup({
      autoPan: false,
      closeButton: false,
      minWidth: 0,
      maxWidth: usualPixels,
      className,
    });
    popup.on("remove", () => {
      this.#shown = undefined;
      document.body.classList.remove("popup-first");
      if (!content.contains(document.activeElement) && document.activeElement !== document.body) return;
      (opener instanceof HTMLElement && opener.isConnected ? opener : map.getContainer()).focus();
    });
    this.#shown = { popup, content, point, isBelow };
    popup.setLatLng(toLatLng(point)).setContent(content).openOn(map);
    this.#place(companion);
    content.focus({ preventScroll: true });
  }

  /** @param {WorldPoint} [companion] */
  #place(companion) {
    if (!this.#shown) return;
    const map = this.#map;
    const { popup, content, point, isBelow } = this.#shown;
    const { width, height } = this.#fit(content, companion ? companionPixels : 0);
    popup.options.offset = [0, isBelow ? height + tipPixels + 20 : 20 - tipPixels];
    popup.update();

    const areas = clearAreas();
    const [above, below] = isBelow ? [iconPixels, height + tipPixels] : [height + tipPixels, iconPixels];
    const ranges = areas
      .map(({ left, top, right, bottom }) => ({
        left: left + width / 2,
        top: top + above,
        right: right - width / 2,
        bottom: bottom - below,
      }))
      .filter(exists);
    const pixel = map.latLngToContainerPoint(toLatLng(point));
    const nearestOf = (/** @type {Box[]} */ boxes) =>
      boxes.map((box) => nearestIn(box, pixel)).sort((a, b) => a.distanceTo(pixel) - b.distanceTo(pixel))[0];

    const widestZoom = Math.max(map.getZoom() - 3, map.getMinZoom());
    for (let zoom = map.getZoom(); companion && zoom >= widestZoom; zoom -= 0.25) {
      const [own, other] = [point, companion].map((place) => map.project(toLatLng(place), zoom));
      const place = nearestOf(keepingClear(ranges, other.subtract(own), areas));
      if (!place) continue;
      const centre = map.unproject(own.subtract(place).add(map.getSize().divideBy(2)), zoom);
      map.allowSightOf([centre]);
      map.setView(centre, zoom, { animate: false });
      return;
    }
    const pan = pixel.subtract(nearestOf(ranges) ?? pixel).round();
    if (pan.x || pan.y) map.panBy(pan);
  }

  /**
   * Makes the content small enough for the roomiest clear area.
   * @param {HTMLElement} content
   * @param {number} sparePixels To leave of the area's height, if the header and the buttons still fit.
   * @returns {{width: number, height: number}} Of the popup.
   */
  #fit(content, sparePixels) {
    const border = 2;
    Object.assign(content.style, { width: `${usualPixels}px`, maxHeight: "" });
    const wanted = Math.min(content.offsetHeight + border, 340);
    const roomiest = () =>
      clearAreas()
        .map(({ left, top, right, bottom }) => ({
          width: Math.floor(Math.min(right - left - 1, usualPixels + border)),
          height: Math.floor(bottom - top - tipPixels - iconPixels - 1),
        }))
        .map((room) => ({ ...room, worth: Math.min(room.width / narrowestPixels, room.height / wanted, 1) }))
        .sort((a, b) => b.worth - a.worth || b.width - a.width)[0] ?? { width: 0, height: 0, worth: 0 };
    if (roomiest().worth < 1) document.body.classList.add("popup-first");
    const { width, height } = roomiest();
    Object.assign(content.style, {
      width: `${Math.max(width, 150) - border}px`,
      maxHeight: `${Math.min(Math.max(height - sparePixels, Math.min(height, 150), 100), 400) - border}px`,
    });
    // A keyboard can scroll only what takes the focus.
    for (const list of content.querySelectorAll("dl"))
      if (list.scrollHeight > list.clientHeight) list.tabIndex = 0;
    return { width: content.offsetWidth + border, height: content.offsetHeight + border };
  }
}

/**
 * @param {Box[]} ranges Where a point may stand.
 * @param {L.Point} offset From it to a second point.
 * @param {Box[]} areas
 * @returns {Box[]} The parts of the ranges for which the second lies in one of the areas.
 */
function keepingClear(ranges, { x, y }, areas) {
  return areas
    .map((area) => grown(area, -iconPixels))
    .flatMap((area) =>
      ranges.map((range) => ({
        left: Math.max(range.left, area.left - x),
        top: Math.max(range.top, area.top - y),
        right: Math.min(range.right, area.right - x),
        bottom: Math.min(range.bottom, area.bottom - y),
      })),
    )
    .filter(exists);
}
