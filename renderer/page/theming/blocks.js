// Lists the declaration blocks that apply to the page.

import { animationsOf } from "../dom/animations.js";
import { isRoot } from "../dom/elements.js";
import { styleOf } from "../dom/native.js";
import { hostOf, queryAll, roots } from "../dom/roots.js";
import { eachRule, sheetsOf } from "../dom/stylesheets.js";
import { addDefaults } from "./defaults.js";
import { isLossy, sourceOf } from "./shorthands.js";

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

// Returns what the host has yet to rewrite.
/** @type {() => Promise<Pick<Settled, "blocks" | "values" | "font">>} */
export const collectBlocks = async () => {
  addDefaults();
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
  /** @type {Map<string, ReportedBlock>} */
  const fresh = new Map();
  for (const block of blocks) {
    if (edited.has(block.style)) continue;
    const key = (block.key = `${block.selector}{${block.text}`);
    if (block.rule && isLossy(block.text)) block.text = await sourceOf(block.rule);
    const { selector, text, elements } = block;
    const count = Math.min((fresh.get(key)?.count ?? 0) + elements.length, MAX_COUNTED);
    if (!fresh.has(key) || !block.rule) fresh.set(key, { key, selector, text, count, root: elements.every(isRoot) });
  }
  const body = styleOf(document.body ?? document.documentElement);
  const names = new Set(blocks.flatMap(({ text }) => text.match(/--[\w-]+/g) ?? []));
  const values = [...names].map((name) => [name, body.getPropertyValue(name)]).filter(([, value]) => value);
  return { blocks: [...fresh.values()], values: Object.fromEntries(values), font: body.fontFamily };
};
