// Where each text on show lies, so that renderer/scenes/readability.py can judge it on the pixels and have it mended.

import { firstLineOf, isRoot } from "../dom/elements.js";
import { pageBoxOf } from "../dom/frames.js";
import { boxOf, styleOf } from "../dom/native.js";
import { ownSheets, queryAll } from "../dom/roots.js";
import { liesUnder } from "../tracing/geometry.js";
import { alphaOf, altersColours } from "../tracing/painted.js";

/** @import { ShownText, TextQuery } from "../messages.js" */

const MAX_TEXTS = 3000;
const SAMPLE = 96; // Pixels, from the middle of a text's first line.
const DORMANT = "[inert],:disabled,[aria-disabled=true]";
const FIELDS = "input:not([type=checkbox],[type=radio],[type=range],[type=color],[type=image],[type=hidden]),textarea,select";

/** @type {Array<HTMLElement | SVGElement>} */
let listed = [];

/** @type {(element: Element) => { text: string, box?: DOMRect }} */
const writingOf = (element) => {
  if (element.matches(FIELDS)) {
    const { left, top, width, height } = boxOf(element);
    const [across, down] = [element.clientLeft + parseFloat(styleOf(element).paddingLeft), Math.min(height / 4, 8)];
    const box = new DOMRect(left + across, top + down, Math.min(width - 2 * across, SAMPLE), Math.min(height - 2 * down, 32));
    return { text: /** @type {HTMLInputElement} */ (element).value, box };
  }
  return firstLineOf(element);
};

/** @type {(holder: Element | null, box: DOMRect) => boolean} */
const isCutOff = (holder, box) =>
  !!holder &&
  !isRoot(holder) &&
  ((styleOf(holder).overflow !== "visible" && !liesUnder({ box: boxOf(holder) }, box)) || isCutOff(holder.parentElement, box));

// Under a dialog or its backdrop, or scrolled out of its box. Nobody is meant to read it there.
/** @type {(element: Element, box: DOMRect) => boolean} */
const isCovered = (element, box) => {
  const tree = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const stack = tree.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  if (!stack.length) return isCutOff(element, box); // It lies outside the viewport.
  const depth = stack.indexOf(element);
  return depth < 0 || stack.slice(0, depth).some((it) => alphaOf(styleOf(it).backgroundColor) > 0.2 || it.matches("img,video"));
};

/** @type {(query: TextQuery) => ShownText[]} */
export const shownTexts = ({ wholePage, checksCover }) => {
  /** @type {Map<Element, { opacity: number, altered: boolean }>} */
  const effects = new Map();
  /** @type {(element: Element | null) => { opacity: number, altered: boolean }} */
  const effectsOn = (element) => {
    if (!element) return { opacity: 1, altered: false };
    const known = effects.get(element);
    if (known) return known;
    const [above, style] = [effectsOn(element.parentElement), styleOf(element)];
    const own = { opacity: above.opacity * Number(style.opacity), altered: above.altered || altersColours(style) };
    effects.set(element, own);
    return own;
  };
  /** @type {ShownText[]} */
  const texts = [];
  listed = [];
  // A modal often turns the pointer off for the whole page, and with it the finding of boxes by a point.
  const sheets = checksCover ? [...ownSheets.values()].map(({ freeze }) => freeze) : [];
  for (const sheet of sheets) sheet.insertRule("*{pointer-events:auto!important}");
  for (const element of queryAll(":not(head *, script, style, option)")) {
    const { text, box } = writingOf(element);
    if (!text || !box || texts.length >= MAX_TEXTS) continue;
    const { left, top, width, bottom } = pageBoxOf(element, box);
    if (!wholePage && (bottom < 0 || top > innerHeight)) continue;
    const style = styleOf(element);
    if (style.visibility !== "visible" || element.closest(DORMANT)) continue;
    const { opacity, altered } = effectsOn(element);
    const ink = "ownerSVGElement" in element ? style.fill : style.webkitTextFillColor;
    const [middle, reach, down] = [left + width / 2, Math.min(width, SAMPLE) / 2, wholePage ? scrollY : 0];
    texts.push({
      text: text.trim().replace(/\s+/g, " ").slice(0, 40).toWellFormed(),
      number: listed.push(element) - 1,
      covered: checksCover && isCovered(element, box),
      ink: altered || !alphaOf(ink) ? "" : ink,
      opacity,
      box: [middle - reach, top + down, middle + reach, bottom + down],
    });
  }
  for (const sheet of sheets) sheet.deleteRule(0);
  return texts;
};

// styles/freeze.css paints what is marked here.
/** @type {(inks: Array<[number, string]>) => void} */
export const mendTexts = (inks) => {
  for (const element of queryAll("[data-fu-mend]")) element.removeAttribute("data-fu-mend");
  for (const [number, ink] of inks) listed[number].setAttribute("data-fu-mend", ink);
};
