// The document together with its shadow trees: finding elements, counting changes, and the sheets that all adopt.

import { wrap } from "./wrap.js";
import freezeCss from "../styles/freeze.css" with { type: "text" };

export const roots = [document];
export const queryAll = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);

export const changes = { count: 0 };
const watcher = new MutationObserver((records) => {
  for (const { type, target, attributeName, oldValue } of records) {
    if (type !== "attributes" || target.getAttribute(attributeName) !== oldValue) changes.count++;
  }
});
const watch = (root) => watcher.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
watch(document);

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
export const adopt = (root) => {
  if (!root.adoptedStyleSheets.includes(skinSheet)) root.adoptedStyleSheets.push(freezeSheet, skinSheet);
};
adopt(document);
