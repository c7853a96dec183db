// Markup comes from the page's <template>s. Data enters it only as text or as properties, never as HTML.

/** @import { Selected } from "./types.js" */
/** @typedef {string | Node} Content */
/** @typedef {Partial<HTMLElement> & Record<string, unknown>} Properties */
/** @typedef {Content | Content[] | Properties | null | undefined} Filling */

/** An element that the page must have. Name its tag to get its type. @template {string} S @param {S} selector @param {ParentNode} root */
export function $(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return /** @type {Selected<S>} */ (element);
}

/** @template {string} S @param {S} selector @param {ParentNode} root */
export const $$ = (selector, root = document) => /** @type {Selected<S>[]} */ ([...root.querySelectorAll(selector)]);

/** @param {string} name @param {ParentNode} root @returns {HTMLElement} */
export const slot = (name, root) => $(`[data-slot="${name}"]`, root);

/** The field that an input or change event came from. @param {Event} event */
export const fieldOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * Text and nodes become the content, an object sets properties, and null hides the element.
 * @template {HTMLElement} E @param {E} element @param {Filling} value
 */
export function set(element, value) {
  element.hidden = value == null;
  if (typeof value === "string" || value instanceof Node || Array.isArray(value)) replaceContent(element, [value].flat());
  else Object.assign(element, value);
  return element;
}

/**
 * A button that redraws its own list hands the focus to its successor, or to the nearest that can take it.
 * @param {HTMLElement} element @param {Content[]} content
 */
function replaceContent(element, content) {
  const focused = $$(":scope > *", element).findIndex((child) => child.contains(document.activeElement));
  element.replaceChildren(...content);
  if (focused >= 0) focusNear(element, focused);
}

/** Focuses the list's item at this place, or the nearest that takes it, and says whether one did. @param {HTMLElement} list @param {number} place */
export function focusNear(list, place) {
  // Of two neighbours, the current one wins.
  const items = $$(":scope > *", list).map((item, at) => ({ item, distance: Math.abs(at - place) - (item.ariaCurrent ? 0.5 : 0) }));
  return items.sort((a, b) => a.distance - b.distance).some(({ item }) => {
    (item.querySelector("button") ?? item).focus({ preventScroll: true });
    return item.contains(document.activeElement);
  });
}

/** @template {ParentNode} E @param {E} root @param {Record<string, Filling>} slots */
export function fill(root, slots) {
  for (const [name, value] of Object.entries(slots)) set(slot(name, root), value);
  return root;
}

/** @param {string} template @param {Record<string, Filling>} slots @param {Properties} properties @returns {HTMLElement} */
export function clone(template, slots = {}, properties = {}) {
  const { content } = /** @type {HTMLTemplateElement} */ ($(`template#${template}`));
  return Object.assign(fill(document.importNode($("*", content), true), slots), properties);
}

/** @template {HTMLElement} E @param {E} element @param {Record<string, string | number | null | undefined>} variables */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value ?? ""));
  return element;
}

/** The properties of a badge. @param {string} textContent @param {"good" | "fair" | "bad" | "plain"} tone */
export const badge = (textContent, tone = "plain") => ({ textContent, className: `badge ${tone}` });

/** @param {string} name @param {unknown} value @param {ParentNode} root */
export function check(name, value, root = document) {
  for (const radio of $$("input", root)) if (radio.name === name) radio.checked = radio.value === String(value);
}

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
