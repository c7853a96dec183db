// The document together with its shadow trees: finding elements, counting changes, and the sheets that all adopt.

import { wrap } from "./wrap.js";
import freezeCss from "../styles/freeze.css" with { type: "text" };

/** @typedef {Document | ShadowRoot} Root */
/** @typedef {HTMLElementTagNameMap & Omit<SVGElementTagNameMap, keyof HTMLElementTagNameMap>} Tags */

/** @type {Root[]} */
export const roots = [document];

/**
 * @template {string} Selector
 * @param {Selector} selector
 */
export const queryAll = (selector) =>
  /** @type {Array<Selector extends keyof Tags ? Tags[Selector] : HTMLElement>} */ (
    roots.flatMap((root) => [...root.querySelectorAll(selector)])
  );

/** @type {(root: Root) => Element | undefined} */
export const hostOf = (root) => /** @type {ShadowRoot} */ (root).host;

export const changes = { count: 0 };
const watcher = new MutationObserver((records) => {
  for (const { type, target, attributeName, oldValue } of records) {
    const element = /** @type {Element} */ (target);
    if (type !== "attributes" || element.getAttribute(attributeName ?? "") !== oldValue) changes.count++;
  }
});
/** @type {(root: Root) => void} */
const watch = (root) => watcher.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
watch(document);

/** @type {(root: ShadowRoot) => ShadowRoot} */
const addRoot = (root) => {
  if (!roots.includes(root)) {
    roots.push(root);
    watch(root);
    adopt(root);
  }
  return root;
};
wrap(Element.prototype, "attachShadow", (proceed) => addRoot(proceed()));

// Shadow trees that the parser made.
export const findRoots = () => {
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) if (element.shadowRoot) addRoot(element.shadowRoot);
  }
};

export const freezeSheet = new CSSStyleSheet();
export const skinSheet = new CSSStyleSheet();
freezeSheet.replaceSync(freezeCss);
/** @type {(root: Root) => void} */
export const adopt = (root) => {
  if (!root.adoptedStyleSheets.includes(skinSheet)) root.adoptedStyleSheets.push(freezeSheet, skinSheet);
};
adopt(document);
