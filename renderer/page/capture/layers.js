// What tab.py and frames.py in renderer/browser/ need of the page's compositor layers.

import { animationsOf } from "../dom/animations.js";
import { realFrame, styleOf } from "../dom/native.js";
import { freezeSheet, queryAll, roots } from "../dom/roots.js";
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

// A frame in which nothing shows has the browser drop its layers. A page that draws by itself is given time for one.
/** @type {(hiding: Hiding) => Promise<void>} */
export const setHidden = async ({ on, waits }) => {
  if (on) freezeSheet.insertRule(":root,:modal,:popover-open,::backdrop{opacity:0!important}");
  else freezeSheet.deleteRule(0);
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
