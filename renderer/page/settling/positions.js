// What the browser places by itself and then remembers: scroll offsets and the fallbacks of anchored boxes.
// Each is put back as it was after loading, so that no theme leaves a trace in the next one's picture.

import { styleOf } from "../dom/native.js";
import { queryAll } from "../dom/roots.js";
import { blocks } from "../theming/blocks.js";

/** @typedef {[element: Element, left: number, top: number]} Offset */

/** @type {{ offsets: Offset[], kept: Array<[Element, ScrollLogicalPosition]>, hasFallbacks: boolean }} */
const loaded = { offsets: [], kept: [], hasFallbacks: false };

/** @type {(property: RegExp) => Element[]} */
const declaring = (property) => blocks.filter(({ text }) => property.test(text)).flatMap(({ elements }) => elements);

/** @type {(also: Element[]) => Offset[]} */
const offsetsNow = (also) => {
  const scrolled = queryAll("*").filter((it) => it.scrollLeft || it.scrollTop);
  return [...new Set([...scrolled, ...also])].map((it) => [it, it.scrollLeft, it.scrollTop]);
};

/** @type {(offsets: Offset[]) => void} */
const scrollAll = (offsets) => offsets.forEach(([element, left, top]) => element.scrollTo(left, top));

/** @type {(element: Element) => Element[]} */
const ancestorsOf = (element) => {
  const parent = element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot} */ (element.parentNode)?.host;
  return parent ? [parent, ...ancestorsOf(parent)] : [];
};

// Whether such a box is drawn, and how large it counts until then, depends on the frames that came before.
export const showSkipped = () => {
  for (const element of declaring(/content-visibility/)) {
    const { contain } = styleOf(element);
    if (styleOf(element).getPropertyValue("content-visibility") !== "auto") continue;
    element.setAttribute("data-fu-shown", /strict|(?<!-)size/.test(contain) ? "sized" : "");
  }
};

// A page whose script reads the layout is loaded for each, and so needs nothing kept in view.
/** @type {(keepsInView: boolean) => void} */
export const notePositions = (keepsInView) => {
  loaded.hasFallbacks = declaring(/position-try/).length > 0 || queryAll("select:open").length > 0;
  loaded.offsets = offsetsNow(declaring(/scroll-snap-type/));
  if (!loaded.offsets.length || !keepsInView) return;
  // The browser scrolls to a fragment's target and to a dialog's focus. Where it has, they stay in view under any theme.
  /** @type {Array<[Element | undefined, ScrollLogicalPosition]>} */
  const sought = [[queryAll(":target")[0], "start"], [queryAll(":modal :focus")[0], "center"]];
  for (const [element, block] of sought) {
    if (!element) continue;
    const around = ancestorsOf(element);
    loaded.offsets = offsetsNow([...loaded.offsets.map(([it]) => it), ...around]);
    const scrolled = loaded.offsets.filter(([it, , top]) => top && around.includes(it));
    element.scrollIntoView({ block });
    if (scrolled.length && loaded.offsets.every(([it, , top]) => Math.abs(it.scrollTop - top) <= 1)) loaded.kept.push([element, block]);
    scrollAll(loaded.offsets);
  }
};

// A page that takes on what script drew for another layout takes its offsets with it.
/** @type {(offsets: Offset[]) => void} */
export const takeOffsets = (offsets) => {
  const taken = new Set(offsets.map(([element]) => element));
  /** @type {(offset: Offset) => Offset} */
  const replaced = (offset) => (offset[0].getRootNode() === document ? [offset[0], 0, 0] : offset);
  loaded.offsets = [...loaded.offsets.filter(([element]) => !taken.has(element)).map(replaced), ...offsets];
};

export const resetPositions = () => {
  scrollAll(loaded.offsets);
  for (const [element, block] of loaded.kept) element.scrollIntoView({ block });
};

export const hasFallbacks = () => loaded.hasFallbacks;
