import L from "leaflet";
import { toWorld } from "./world.js";

/**
 * Shows the world position under the pointer, or of the centre until there is a pointer.
 * @param {L.Map} map
 * @returns {void}
 */
export function addCursorReadout(map) {
  const readout = L.DomUtil.create("div", "cursor-readout");
  /** @type {L.Point | undefined} */
  let pointer;

  const show = () => {
    const { x, z } = toWorld(pointer ? map.containerPointToLatLng(pointer) : map.getCenter());
    readout.textContent = `x ${x.toFixed(1)}  z ${z.toFixed(1)}`;
  };
  /** @param {L.LeafletMouseEvent} event */
  const follow = (event) => {
    pointer = event.containerPoint;
    show();
  };
  map.on({ mousemove: follow, click: follow, move: show });

  const control = new L.Control({ position: "bottomright" });
  control.onAdd = () => readout;
  control.addTo(map);
  show();
}
