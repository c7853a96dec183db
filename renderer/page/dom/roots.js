// The document together with its shadow trees and frames: finding elements, counting changes, and the sheets that all adopt.

import { documentIn } from "./frames.js";
import { shared } from "./shared.js";
import { wrap } from "./wrap.js";
import freezeCss from "../styles/freeze.css" with { type: "text" };

/** @typedef {Document | ShadowRoot} Root */
/** @typedef {HTMLElementTagNameMap & Omit<SVGElementTagNameMap, keyof HTMLElementTagNameMap>} Tags */

/** @type {Root[]} */
export const roots = shared("roots", []);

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

export const changes = shared("changes", { count: 0 });
const watcher = new MutationObserver((records) => {
  for (const { type, target, attributeName, oldValue } of records) {
    const element = /** @type {Element} */ (target);
    if (type !== "attributes" || element.getAttribute(attributeName ?? "") !== oldValue) changes.count++;
  }
});
/** @type {(root: Root) => void} */
const watch = (root) => watcher.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true });

export const skin = shared("skin", { css: "" });

// A document can adopt only the sheets that were made for it.
/** @type {Map<Document, { freeze: CSSStyleSheet, skin: CSSStyleSheet }>} */
export const ownSheets = shared("ownSheets", new Map());

/** @type {(owner: Document) => { freeze: CSSStyleSheet, skin: CSSStyleSheet }} */
const sheetsFor = (owner) => {
  const { CSSStyleSheet: Sheet } = owner.defaultView ?? window;
  const sheets = ownSheets.get(owner) ?? { freeze: new Sheet(), skin: new Sheet() };
  if (!ownSheets.has(owner)) {
    sheets.freeze.replaceSync(freezeCss);
    sheets.skin.replaceSync(skin.css);
    ownSheets.set(owner, sheets);
  }
  return sheets;
};

/** @type {(sheet: CSSStyleSheet) => boolean} */
export const isOurs = (sheet) => ownSheets.values().some((it) => it.freeze === sheet || it.skin === sheet);

/** @type {(root: Root) => void} */
export const adopt = (root) => {
  const owner = root.ownerDocument ?? /** @type {Document} */ (root);
  if (!owner.defaultView) return;
  const sheets = sheetsFor(owner);
  if (!root.adoptedStyleSheets.includes(sheets.skin)) root.adoptedStyleSheets.push(sheets.freeze, sheets.skin);
};

/** @type {<Added extends Root>(root: Added) => Added} */
const addRoot = (root) => {
  if (!roots.includes(root)) {
    roots.push(root);
    watch(root);
    adopt(root);
  }
  return root;
};
addRoot(document);
wrap(Element.prototype, "attachShadow", (proceed) => addRoot(proceed()));

export const freezeSheet = sheetsFor(document).freeze;

// The page's own, and those of its frames.
export const documents = () => /** @type {Document[]} */ (roots.filter((root) => "defaultView" in root && root.defaultView));

// Frames load in no fixed order, and come and go. This leaves those that are there now, in the order of the page.
/** @type {(owner?: Root) => void} */
export const findFrames = (owner = document) => {
  for (const inner of [...owner.querySelectorAll("iframe")].map(documentIn).filter((it) => it !== null)) {
    roots.push(...roots.splice(roots.indexOf(addRoot(inner)), 1));
    findFrames(inner);
  }
  for (const gone of [...ownSheets.keys()].filter((it) => !it.defaultView)) {
    ownSheets.delete(gone);
    roots.splice(0, roots.length, ...roots.filter((root) => (root.ownerDocument ?? root) !== gone));
  }
};

// Shadow trees that the parser made.
export const findRoots = () => {
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) if (element.shadowRoot) addRoot(element.shadowRoot);
  }
};
