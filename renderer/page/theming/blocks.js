// Lists the declaration blocks that apply to the page.

import { isRoot } from "../dom/elements.js";
import { styleOf } from "../dom/native.js";
import { queryAll, roots } from "../dom/roots.js";
import { eachRule, sheetsOf } from "../dom/stylesheets.js";
import { addDefaults } from "./defaults.js";
import { isLossy, sourceOf } from "./shorthands.js";

const MAX_COUNTED = 500;
const PSEUDO = /(?<!\\)(?:::[\w-]+(?:\([^()]*\))?|:(?:before|after)(?![\w-]))/g;

export const blocks = [];
export const edited = new Map(); // Style declarations, with their whole text after the edits.

const matching = (root, selector) => {
  if (selector.startsWith("@keyframes ")) {
    const playing = root.getAnimations().filter((it) => `@keyframes ${it.animationName}` === selector);
    return playing.map((it) => it.effect.target);
  }
  try {
    const plain = selector.replace(PSEUDO, (_, at) => (/^$|[\s,(>+~]/.test(selector[at - 1] ?? "") ? "*" : ""));
    return root.host && /:host|::slotted/.test(selector) ? [root.host] : [...root.querySelectorAll(plain)];
  } catch {
    return [];
  }
};

// Returns what the host has yet to rewrite.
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
      text: element.getAttribute("style"),
      elements: [element],
    });
  }
  const fresh = new Map();
  for (const block of blocks) {
    if (edited.has(block.style)) continue;
    block.key = `${block.selector}{${block.text}`;
    if (block.rule && isLossy(block.text)) block.text = await sourceOf(block.rule);
    const { key, selector, text, elements } = block;
    const count = Math.min((fresh.get(key)?.count ?? 0) + elements.length, MAX_COUNTED);
    if (!fresh.has(key) || !block.rule) fresh.set(key, { key, selector, text, count, root: elements.every(isRoot) });
  }
  const body = styleOf(document.body ?? document.documentElement);
  const names = new Set(blocks.flatMap(({ text }) => text.match(/--[\w-]+/g) ?? []));
  const values = [...names].map((name) => [name, body.getPropertyValue(name)]).filter(([, value]) => value);
  return { blocks: [...fresh.values()], values: Object.fromEntries(values), font: body.fontFamily };
};
