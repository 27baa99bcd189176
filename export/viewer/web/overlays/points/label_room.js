import RBush from "rbush";

/** @import { BBox } from "rbush" */
/** @typedef {{x: number, y: number}} Pixel */

/**
 * @param {Pixel} centre
 * @param {number} width
 * @param {number} height
 * @returns {BBox}
 */
export function boxAround({ x, y }, width, height) {
  return { minX: x - width / 2, minY: y - height / 2, maxX: x + width / 2, maxY: y + height / 2 };
}

/** Gives out room on the screen to labels, first come first served. */
export class LabelRoom {
  /** @type {RBush<BBox>} */
  #labels = new RBush();
  /** @type {RBush<BBox>} */
  #icons = new RBush();

  /** @param {BBox[]} boxes */
  setIcons(boxes) {
    this.#icons.clear().load(boxes);
  }

  /**
   * Finds a place beside `anchor` that no label has and no icon covers, and takes it.
   * @param {Pixel} anchor
   * @param {{width: number, height: number}} size
   * @param {number[]} gaps Distances from the anchor to try, in order. With 0 the label is centred on it.
   * @param {boolean} mayBeCovered Whether to lie partly under an icon rather than be left out.
   * @returns {Pixel | undefined} The label's centre, from the anchor.
   */
  take(anchor, { width, height }, gaps, mayBeCovered) {
    const dot = boxAround(anchor, 8, 8);
    if (this.#labels.collides(dot)) return undefined;
    const offsets = gaps.flatMap((gap) => {
      if (gap === 0) return [{ x: 0, y: 0 }];
      const [x, y] = [Math.round(gap + width / 2 + 2), Math.round(gap + height / 2)];
      return [
        { x: 0, y: -y },
        { x: 0, y },
        { x, y: 0 },
        { x: -x, y: 0 },
      ];
    });
    const boxAt = (/** @type {Pixel} */ { x, y }, margin = 0) =>
      boxAround({ x: anchor.x + x, y: anchor.y + y }, width + 2 * margin, height + margin);
    const free = offsets.filter((offset) => !this.#labels.collides(boxAt(offset, 6)));
    const offset =
      free.find((each) => !this.#icons.collides(boxAt(each))) ?? (mayBeCovered ? free[0] : undefined);
    if (offset) this.#labels.insert(boxAt(offset)).insert(dot);
    return offset;
  }
}
