// Notes whether the page's script looks at the layout or at colours. If it never does, no theme can change its work.

import { styleOf } from "../dom/native.js";
import { shared } from "../dom/shared.js";
import { wrap } from "../dom/wrap.js";

/** @import { Around } from "../dom/wrap.js" */

export const reads = shared("reads", { layout: false, colours: false, hook: () => {} });
/** @type {Set<Element | Document>} */
export const scrolled = shared("scrolled", new Set());
export const readLayout = () => ((reads.layout = true), reads.hook());
/** @type {Around<object>} */
const reading = (proceed) => (readLayout(), proceed());

/** @type {Array<[prototype: object, part: "value" | "get", names: string]>} */
const LAYOUT_READERS = [
  [Element.prototype, "value", "getBoundingClientRect getClientRects computedStyleMap"],
  [Element.prototype, "get", "clientWidth clientHeight scrollWidth scrollHeight"],
  [HTMLElement.prototype, "get", "offsetWidth offsetHeight offsetTop offsetLeft"],
  [Range.prototype, "value", "getBoundingClientRect getClientRects"],
  [Document.prototype, "value", "elementFromPoint elementsFromPoint"],
  [SVGGraphicsElement.prototype, "value", "getBBox getScreenCTM"],
  [SVGTextContentElement.prototype, "value", "getComputedTextLength getSubStringLength"],
];
for (const [prototype, part, names] of LAYOUT_READERS) {
  for (const name of names.split(" ")) wrap(prototype, name, reading, part);
}

// A smooth scroll takes real frames, so each is made at once.
/** @type {Around<object>} */
const scrolling = (proceed, target, [options, ...rest]) => {
  readLayout();
  scrolled.add(target instanceof Element && target !== document.scrollingElement ? target : document);
  return options?.behavior ? proceed({ ...options, behavior: "instant" }, ...rest) : proceed();
};
for (const name of ["scroll", "scrollTo", "scrollBy"]) [window, Element.prototype].forEach((it) => wrap(it, name, scrolling));
for (const name of ["scrollTop", "scrollLeft"]) wrap(Element.prototype, name, scrolling, "set");
wrap(Element.prototype, "scrollIntoView", scrolling);
// How far focus scrolls would depend on the density, and the cards of a set must show the same part of the page.
wrap(HTMLElement.prototype, "focus", (proceed, _, [options]) => proceed({ ...options, preventScroll: true }));

const UNTHEMED = /^(?:display|visibility|position|direction|overflow|animation|transition|opacity|content)/;
/** @type {(name: string) => void} */
const readStyle = (name) => {
  if (UNTHEMED.test(name)) return;
  readLayout();
  if (/^--|color|background|fill|stroke|shadow|radius/i.test(name)) reads.colours = true;
};
window.getComputedStyle = (...values) => {
  reads.hook();
  return new Proxy(styleOf(...values), {
    get(/** @type {any} */ style, name) {
      if (name === "getPropertyValue") {
        return (/** @type {string} */ property) => (readStyle(String(property)), style.getPropertyValue(property));
      }
      if (typeof style[name] === "function") return style[name].bind(style);
      if (typeof name === "string") readStyle(name);
      return style[name];
    },
  });
};
