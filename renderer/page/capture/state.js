// What script drew for one layout, so that a warm page can take it on again without being loaded.

import { animationsOf } from "../dom/animations.js";
import { hashOf } from "../dom/hash.js";
import { queryAll, roots } from "../dom/roots.js";
import { rulesOf, sheetsOf } from "../dom/stylesheets.js";
import { freezeAnimations } from "../settling/freeze.js";
import { blocks, edited } from "../theming/blocks.js";
import { isLossy } from "../theming/shorthands.js";

/** @import { Offset } from "../settling/positions.js" */

/** @typedef {HTMLElement | Text} Restorable */

/** @type {(canvas: HTMLCanvasElement) => number} */
export const canvasHash = (canvas) => {
  try {
    return hashOf(canvas.toDataURL());
  } catch {
    return 0; // It holds a picture from another origin.
  }
};

/** @type {(element: Element) => string} */
const scrollOf = (element) => (element.scrollTop || element.scrollLeft ? `${element.scrollLeft} ${element.scrollTop}` : "");

// What cannot be put back by setting attributes and text.
const unrestorable = () =>
  JSON.stringify([
    roots.slice(1).map((root) => ("innerHTML" in root ? root.innerHTML : root.body?.outerHTML)),
    roots.slice(1).map((root) => [...root.querySelectorAll("*")].map(scrollOf).join()),
    queryAll("canvas").map(canvasHash),
    /** @type {HTMLInputElement[]} */ (queryAll("input,textarea,select")).map((field) => [field.value, field.checked]),
    queryAll("style:not([data-fourup])").map((style) => hashOf(style.textContent)),
    roots.flatMap(sheetsOf).map((sheet) => rulesOf(sheet).length),
    queryAll(":focus,:modal,:popover-open").map((element) => /** @type {Element} */ (element.cloneNode()).outerHTML),
    animationsOf(document).map((it) => it.animationName ?? [it.effect.getKeyframes(), it.effect.target.closest("svg")?.innerHTML]),
    queryAll("[style]").map((element) => element.getAttribute("style") ?? "").filter(isLossy),
  ]);

// Differs between two loads if script drew anything differently.
export const drawnHash = () => hashOf(`${document.body?.outerHTML}${unrestorable()}${queryAll("*").map(scrollOf)}`);

/**
 * @param {Node} node
 * @returns {node is HTMLElement}
 */
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;

/** @type {(node: Node) => boolean} */
const isDrawing = (node) => isElement(node) && node.localName === "svg";

// Elements and text outside drawings. A chart has as many ticks as fit, so its inside is kept as markup.
/** @type {(node?: Node, nodes?: Restorable[]) => Restorable[]} */
const restorableNodes = (node = document.documentElement, nodes = []) => {
  if (node.nodeType === Node.COMMENT_NODE) return nodes;
  if (isElement(node) && ["head", "script", "style"].includes(node.localName)) return nodes;
  nodes.push(/** @type {Restorable} */ (node));
  if (!isDrawing(node)) for (const child of node.childNodes) restorableNodes(child, nodes);
  return nodes;
};

/** @type {{ nodes: Restorable[], parts: string[] }} */
const captured = { nodes: [], parts: [] };

/** @type {(node: Restorable) => string} */
const partOf = (node) =>
  !isElement(node)
    ? node.data
    : JSON.stringify({
        attributes: Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value])),
        inside: isDrawing(node) ? node.innerHTML : undefined,
        scroll: scrollOf(node),
      });

export const captureState = () => {
  captured.nodes = restorableNodes();
  const parts = captured.nodes.map(partOf);
  const rules = blocks.filter((block) => block.rule && edited.has(block.style)).map((block) => block.selector);
  const state = JSON.stringify(parts);
  // Even the page that drew a state takes it on afresh, so that it equals any other page that does.
  captured.parts = [];
  restoreState(state);
  const tree = captured.nodes.map((node) => [node.nodeName, isDrawing(node) ? 0 : node.childNodes.length]);
  return { state, shape: hashOf(`${tree}${unrestorable()}${[...new Set(rules)].sort()}`) };
};

// Returns the scroll offsets that it set.
/** @type {(state: string) => Offset[]} */
export const restoreState = (state) => {
  /** @type {string[]} */
  const parts = JSON.parse(state);
  /** @type {Offset[]} */
  const scrolls = [];
  captured.nodes.forEach((node, at) => {
    const part = parts[at];
    if (part === captured.parts[at] && (!isElement(node) || part.endsWith('"scroll":""}'))) return;
    if (!isElement(node)) return void (node.data = part);
    /** @type {{ attributes: Record<string, string>, inside?: string, scroll: string }} */
    const { attributes, inside, scroll } = JSON.parse(part);
    for (const name of node.getAttributeNames()) if (!(name in attributes)) node.removeAttribute(name);
    for (const [name, value] of Object.entries(attributes)) {
      if (name === "style" && !isLossy(value)) node.style.cssText = "";
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    }
    if (inside !== undefined && !animationsOf(node, { subtree: true }).some((it) => !it.animationName)) node.innerHTML = inside;
    const [left, top] = (scroll || "0 0").split(" ").map(Number);
    if (scroll || captured.parts[at]?.endsWith('"scroll":""}') === false) scrolls.push([node, left, top]);
  });
  captured.parts = parts;
  freezeAnimations();
  for (const [node, left, top] of scrolls) node.scrollTo(left, top);
  return scrolls;
};
