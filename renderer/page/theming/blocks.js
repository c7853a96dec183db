// Lists the declaration blocks that apply to the page.

import { animationsOf } from "../dom/animations.js";
import { isRoot } from "../dom/elements.js";
import { styleOf } from "../dom/native.js";
import { documents, hostOf, queryAll, roots } from "../dom/roots.js";
import { eachRule, sheetsOf } from "../dom/stylesheets.js";
import { addDefaults } from "./defaults.js";
import { isLossy, sourceOf, withComputed } from "./shorthands.js";

/** @import { Root } from "../dom/roots.js" */
/** @import { StyledRule } from "../dom/stylesheets.js" */
/** @import { ReportedBlock, Settled } from "../messages.js" */

/**
 * The declarations of a rule that matches something, or of an element's style attribute.
 * @typedef {object} Block
 * @property {StyledRule} [rule]
 * @property {Element} [element]
 * @property {CSSStyleDeclaration} style
 * @property {string} selector
 * @property {string} text
 * @property {Element[]} elements Those that it matches.
 * @property {string} [pseudo]
 * @property {string} [key] Names it to the host. One that is already edited has none.
 */

const MAX_COUNTED = 500;
const PSEUDO = /(?<!\\)(?:::[\w-]+(?:\([^()]*\))?|:(?:before|after)(?![\w-]))/g;

/** @type {Block[]} */
export const blocks = [];
// Style declarations, with their whole text after the edits.
/** @type {Map<CSSStyleDeclaration, string>} */
export const edited = new Map();

/** @type {(root: Root, selector: string) => Element[]} */
const matching = (root, selector) => {
  if (selector.startsWith("@keyframes ")) {
    const playing = animationsOf(root).filter((it) => `@keyframes ${it.animationName}` === selector);
    return playing.map((it) => it.effect.target);
  }
  try {
    const plain = selector.replace(PSEUDO, (_, at) => (/^$|[\s,(>+~]/.test(selector[at - 1] ?? "") ? "*" : ""));
    const host = hostOf(root);
    return host && /:host|::slotted/.test(selector) ? [host] : [...root.querySelectorAll(plain)];
  } catch {
    return [];
  }
};

/** @type {(owner: Document) => CSSStyleDeclaration} */
const bodyStyleOf = (owner) => styleOf(owner.body ?? owner.documentElement);

// The custom properties on each <body>. A frame that gives one another value stands apart, as a part of a page would.
/** @type {(owners: Document[]) => { values: Record<string, string>, apart: Set<Document> }} */
const rootValues = (owners) => {
  const names = [...new Set(blocks.flatMap(({ text }) => text.match(/--[\w-]+/g) ?? []))];
  /** @type {Record<string, string>} */
  const values = {};
  const apart = new Set();
  for (const owner of owners) {
    const body = bodyStyleOf(owner);
    const own = names.map((name) => [name, body.getPropertyValue(name)]).filter(([, value]) => value);
    if (own.some(([name, value]) => (values[name] ?? value) !== value)) apart.add(owner);
    else Object.assign(values, Object.fromEntries(own));
  }
  return { values, apart };
};

// Returns what the host has yet to rewrite.
/** @type {() => Promise<Pick<Settled, "blocks" | "values" | "font">>} */
export const collectBlocks = async () => {
  const owners = documents().filter((owner) => owner.documentElement);
  owners.forEach(addDefaults);
  for (const root of roots) {
    for (const sheet of sheetsOf(root)) {
      eachRule(sheet, (rule, selector) => {
        const elements = rule.style.length ? matching(root, selector) : [];
        const pseudo = /::?(?:before|after)$/.exec(selector)?.[0];
        if (elements.length)
          blocks.push({ rule, style: rule.style, selector, text: rule.style.cssText, elements, pseudo });
      });
    }
  }
  for (const element of queryAll("[style]:not(:is(mask, filter) *)")) {
    blocks.push({
      element,
      style: element.style,
      selector: "",
      text: element.getAttribute("style") ?? "",
      elements: [element],
    });
  }
  const open = blocks.filter((block) => !edited.has(block.style));
  for (const block of open) {
    if (block.element && isLossy(block.text)) block.text = withComputed(block.element, block.text);
    block.key = `${block.selector}{${block.text}`;
    if (block.rule && isLossy(block.text)) block.text = await sourceOf(block.rule);
  }
  const { values, apart } = rootValues(owners);
  /** @type {Map<string, ReportedBlock>} */
  const fresh = new Map();
  for (const { key = "", rule, selector, text, elements } of open) {
    const count = Math.min((fresh.get(key)?.count ?? 0) + elements.length, MAX_COUNTED);
    const root = elements.every((it) => isRoot(it) && !apart.has(it.ownerDocument));
    if (!fresh.has(key) || !rule) fresh.set(key, { key, selector, text, count, root });
  }
  return { blocks: [...fresh.values()], values, font: bodyStyleOf(document).fontFamily };
};
