// Areas and overlaps of boxes.

export const areaOf = ({ left, top, right, bottom }) => Math.max(right - left, 0) * Math.max(bottom - top, 0);
export const overlap = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});
export const liesUnder = (layer, box) =>
  layer.box.top < box.bottom && layer.box.bottom > box.top && areaOf(overlap(layer.box, box)) > 0.6 * areaOf(box);
export const shareOf = ({ left, top, right, bottom }) =>
  areaOf({ left: 0, top: 0, right: Math.min(right - left, innerWidth), bottom: Math.min(bottom - top, innerHeight) }) /
  (innerWidth * innerHeight);
