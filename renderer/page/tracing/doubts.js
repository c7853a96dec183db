// Tells the texts whose pixels may differ from what the trace says of them. Only pages with such a text are checked on
// the pixels of each picture.

import { firstLineOf } from "../dom/elements.js";
import { pageBoxOf } from "../dom/frames.js";
import { styleOf } from "../dom/native.js";
import { areaOf, overlap } from "./geometry.js";
import { byOrder } from "./painted.js";

/** @import { Doubt, Layer, Run } from "./painted.js" */

/** @type {(drawing: Element, line: DOMRect) => boolean} */
const paintsUnder = (drawing, line) =>
  [...drawing.querySelectorAll(":is(path,rect,circle,ellipse,polygon,polyline,image,use):not(defs *)")].some((shape) => {
    if (!("isPointInFill" in shape)) return true;
    const geometry = /** @type {SVGGeometryElement} */ (shape);
    const middle = new DOMPoint(line.left + line.width / 2, line.top + line.height / 2).matrixTransform(geometry.getScreenCTM()?.inverse());
    const { fill, stroke } = styleOf(shape);
    return (fill !== "none" && geometry.isPointInFill(middle)) || (stroke !== "none" && geometry.isPointInStroke(middle));
  });

// `floor` is the opaque layer that the text stands on, which hides all before it.
/** @type {(run: Run, doubts: Doubt[], floor?: Layer) => boolean} */
export const isDoubtful = ({ element, box, part, altered, style }, doubts, floor) => {
  if (altered || part === "fill") return altered;
  // No rule of a skin gives such a text another colour.
  const isPinned = /** @type {HTMLElement} */ (element).style?.getPropertyPriority("color") === "important";
  if (isPinned || (part === "" && style.webkitTextFillColor !== style.color)) return true;
  const near = doubts.filter((it) => areaOf(overlap(it.box, box)) > 0 && (!floor || byOrder(it, floor) >= 0));
  const line = near.length ? firstLineOf(element).box : null;
  if (!line) return false;
  const letters = pageBoxOf(element, line);
  return near.some((it) => areaOf(overlap(it.box, letters)) > areaOf(letters) / 4 && (!it.drawing || paintsUnder(it.drawing, line)));
};
