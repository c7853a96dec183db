// Areas and overlaps of boxes.

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

/** @type {(box: Box) => number} */
export const areaOf = ({ left, top, right, bottom }) => Math.max(right - left, 0) * Math.max(bottom - top, 0);
/** @type {(a: Box, b: Box) => Box} */
export const overlap = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});
/** @type {(layer: { box: Box }, box: Box) => boolean} */
export const liesUnder = (layer, box) =>
  layer.box.top < box.bottom && layer.box.bottom > box.top && areaOf(overlap(layer.box, box)) > 0.6 * areaOf(box);
/** @type {(box: Box) => number} */
export const shareOf = ({ left, top, right, bottom }) =>
  areaOf({ left: 0, top: 0, right: Math.min(right - left, innerWidth), bottom: Math.min(bottom - top, innerHeight) }) /
  (innerWidth * innerHeight);
/** @type {(box: Box) => [width: number, height: number]} */
export const sidesOf = ({ left, top, right, bottom }) => [right - left, bottom - top];
