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
export const isRoot = (element) => element === element.ownerDocument.documentElement || element === element.ownerDocument.body;

/** @type {(element: Element) => number} */
export const ownText = (element) => {
  let length = 0;
  for (let node = element.firstChild; node; node = node.nextSibling)
    if (node.nodeType === 3) length += /** @type {Text} */ (node).data.trim().length;
  return length;
};

const realRects = Range.prototype.getClientRects;

// The first line of an element's own words, within its document.
/** @type {(element: Element) => { text: string, box?: DOMRect }} */
export const firstLineOf = (element) => {
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType !== Node.TEXT_NODE || !/[\p{L}\p{N}\p{Co}]/u.test(node.nodeValue ?? "")) continue;
    const range = element.ownerDocument.createRange();
    range.selectNodeContents(node);
    return { text: node.nodeValue ?? "", box: [...realRects.call(range)].find((box) => box.width > 1) };
  }
  return { text: "" };
};
