// Makes the edits that renderer/css works out for the declaration blocks.

import { roots } from "../dom/roots.js";
import { eachRule, rulesOf, sheetsOf } from "../dom/stylesheets.js";
import { blocks, edited } from "./blocks.js";
import { isLossy } from "./shorthands.js";

/** @import { BlockEdits } from "../messages.js" */
/** @import { Block } from "./blocks.js" */

/** @type {(block: Pick<Block, "element" | "style">, edits: BlockEdits) => void} */
const edit = ({ element, style }, { text, edits }) => {
  const added = edits.map(([name, value, important]) => `${name}:${value}${important ? "!important" : ""}`);
  const whole = [text, ...added].join(";");
  if (element && !isLossy(text)) element.setAttribute("style", whole);
  else for (const [name, value, important] of edits) style.setProperty(name, value, important ? "important" : "");
  edited.set(style, whole);
};

/** @type {(byKey: Record<string, BlockEdits>) => void} */
export const applyEdits = (byKey) => {
  for (const block of blocks) {
    if (block.key && byKey[block.key] && !edited.has(block.style)) edit(block, byKey[block.key]);
  }
};

// On a later load the edits are known. They go in before script measures anything, so that it measures the theme.
/** @type {(byKey: Record<string, BlockEdits>) => () => void} */
export const earlyEditor = (byKey) => {
  const selectors = new Set(Object.keys(byKey).map((key) => key.slice(0, key.indexOf("{"))));
  /** @type {WeakMap<CSSStyleSheet, number>} */
  const done = new WeakMap();
  return () => {
    for (const sheet of roots.flatMap(sheetsOf)) {
      if (done.get(sheet) === rulesOf(sheet).length) continue;
      done.set(sheet, rulesOf(sheet).length);
      eachRule(sheet, ({ style }, selector) => {
        const known = selectors.has(selector) && !edited.has(style) && byKey[`${selector}{${style.cssText}`];
        if (known) edit({ style }, known);
      });
    }
  };
};
