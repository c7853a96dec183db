// Small questions about one element.

/** @import { Tags } from "./roots.js" */

/**
 * @template {keyof Tags} Tag
 * @param {Element} element
 * @param {Tag} tag
 * @returns {element is Tags[Tag]}
 */
export const isTag = (element, tag) => element.localName === tag;

/** @type {(element: Element) => boolean} */
export const isRoot = (element) => element === document.documentElement || element === document.body;

/** @type {(element: Element) => number} */
export const ownText = (element) => {
  let length = 0;
  for (let node = element.firstChild; node; node = node.nextSibling)
    if (node.nodeType === 3) length += /** @type {Text} */ (node).data.trim().length;
  return length;
};
