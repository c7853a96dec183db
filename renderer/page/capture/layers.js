// What tab.py and frames.py in renderer/browser/ need of the page's compositor layers.

import { animationsOf } from "../dom/animations.js";
import { realFrame, styleOf } from "../dom/native.js";
import { freezeSheet, ownSheets, queryAll, roots } from "../dom/roots.js";
import { hasFallbacks } from "../settling/positions.js";
import { blocks } from "../theming/blocks.js";

/** @import { Hiding } from "../messages.js" */

// A layer keeps the grid of pixels on which it was first drawn. That shows in whatever is resampled onto the grid.
/** @type {(style: CSSStyleDeclaration) => boolean} */
const isResampled = ({ transform, scale, rotate, willChange, backgroundImage }) =>
  !/^(?:none|matrix\(1, 0, 0, 1,)/.test(transform) ||
  !["none", "1"].includes(scale) ||
  !["none", "0deg"].includes(rotate) ||
  /transform|translate|scale|rotate|perspective/.test(willChange) ||
  backgroundImage.includes("url(");

export const isSticky = () => {
  const suspects = [
    ...blocks.filter(({ text }) => /transform|scale|rotate|will-change|url\(/i.test(text)),
    ...roots.flatMap((root) => animationsOf(root)).map(({ effect }) => ({ elements: [effect.target], pseudo: effect.pseudoElement })),
  ];
  return (
    queryAll("img,canvas,video,image").some((picture) => picture.checkVisibility()) ||
    suspects.some(({ elements, pseudo }) => elements.some((it) => it.checkVisibility() && isResampled(styleOf(it, pseudo))))
  );
};

// Whether it moves or scales by an amount that a binary fraction holds only nearly.
/** @type {(style: CSSStyleDeclaration) => boolean} */
const isInexact = ({ transform, translate, scale }) =>
  [...`${transform} ${translate} ${scale}`.matchAll(/([\d.]+)(%?)/g)].some(([, number, percent]) => (Number(number) / (percent ? 100 : 1)) % 2 ** -7 > 0);

// An opaque box that has a layer to itself there may be measured a row too large. Chromium takes that row for opaque too,
// and leaves in it what the tile's memory last held. With a clear outline the layer is not opaque, and so is cleared.
export const markInexact = () => {
  const moved = blocks.filter(({ text }) => /transform|translate|scale/.test(text)).flatMap(({ elements }) => elements);
  for (const outer of [...new Set(moved)].filter((it) => isInexact(styleOf(it)))) {
    for (const element of [outer, ...outer.querySelectorAll(":not(svg *)")]) {
      const { outlineStyle, backgroundColor, backgroundImage } = styleOf(element);
      const isFilled = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none" || element.matches("img,canvas,video");
      if (isFilled && outlineStyle === "none") element.setAttribute("data-fu-inexact", "");
    }
  }
};

// A frame in which nothing shows has the browser drop its layers. A page that draws by itself is given time for one.
/** @type {(hiding: Hiding) => Promise<void>} */
export const setHidden = async ({ on, waits }) => {
  if (on) freezeSheet.insertRule(":root,:modal,:popover-open,::backdrop{opacity:0!important}");
  else freezeSheet.deleteRule(0);
  // An anchored box keeps the fallback that last fitted, until a frame is drawn in which it has none.
  // https://drafts.csswg.org/css-anchor-position-1/#last-successful-position-option
  for (const { freeze } of hasFallbacks() ? ownSheets.values() : []) {
    if (on) freeze.insertRule("*,::before,::after{position-try-fallbacks:none!important}", freeze.cssRules.length);
    else freeze.deleteRule(freeze.cssRules.length - 1);
  }
  if (waits) await new Promise((resolve) => realFrame(() => realFrame(resolve)));
};

/** @type {HTMLElement | null} */
let marker = null;

/** @type {(style: string) => HTMLElement} */
const markerElement = (style) => {
  const element = document.createElement("fourup-marker");
  element.style.cssText = `all:initial;position:fixed;${style};`.replaceAll(";", "!important;");
  return element;
};

// Paints the viewport's first and last pixel above all else, or with no colours takes the paint away. Each corner has a
// layer of its own, so that the page is not drawn again.
/** @type {(colours: [string, string] | null) => void} */
export const markCorners = (colours) => {
  marker?.remove();
  if (!colours) return;
  /** @type {(sides: string, colour: string) => HTMLElement} */
  const corner = (sides, colour) => markerElement(`inset:${sides};width:8px;height:8px;will-change:opacity;background:#${colour}`);
  marker = Object.assign(markerElement("inset:0 auto auto 0"), { popover: "manual" });
  marker.append(corner("0 auto auto 0", colours[0]), corner("auto 0 0 auto", colours[1]));
  document.documentElement.prepend(marker);
  marker.showPopover();
};
