// How far the picture of a page reaches, and how much of it no theme does.

import { config } from "fourup:config";
import { pageBoxOf } from "../dom/frames.js";
import { pageHeight, realScroll, styleOf } from "../dom/native.js";
import { webglCanvases } from "../overrides/diagnostics.js";

/** @import { Extent } from "../messages.js" */

const GRID = 200; // Points to a side at which the picture is sampled.

/** @type {() => Extent} */
export const extent = () => {
  const { direction, writingMode } = styleOf(document.body ?? document.documentElement);
  if (direction === "ltr" && !writingMode.endsWith("-rl")) return { left: 0, height: pageHeight() };
  const before = scrollX;
  realScroll({ left: -1e9, behavior: "instant" });
  const left = -scrollX;
  realScroll({ left: before, behavior: "instant" });
  return { left, height: pageHeight() };
};

// Its own box, and those of the ancestors that cut it.
/** @type {(canvas: Element) => DOMRect[]} */
const boundsOf = (canvas) => {
  const bounds = [pageBoxOf(canvas)];
  for (let it = /** @type {Element | null} */ (canvas); it && it !== it.ownerDocument.body && styleOf(it).position !== "fixed"; it = it.parentElement) {
    if (styleOf(it).overflow !== "visible") bounds.push(pageBoxOf(it));
  }
  return bounds;
};

export const webglShare = () => {
  const shown = [...webglCanvases].filter((it) => it.checkVisibility({ opacityProperty: true, visibilityProperty: true })).map(boundsOf);
  const [top, height] = config.fullPage ? [-scrollY, pageHeight()] : [0, innerHeight];
  let covered = 0;
  for (let point = 0; point < GRID ** 2; point++) {
    const x = (((point % GRID) + 0.5) / GRID) * innerWidth;
    const y = top + ((Math.floor(point / GRID) + 0.5) / GRID) * height;
    if (shown.some((bounds) => bounds.every((box) => box.left <= x && x < box.right && box.top <= y && y < box.bottom))) covered++;
  }
  return covered / GRID ** 2;
};
