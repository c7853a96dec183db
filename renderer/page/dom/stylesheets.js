// Walks the page's stylesheets and their rules.

import { freezeSheet, skinSheet } from "./roots.js";

export const sheetsOf = (root) =>
  [...root.styleSheets, ...root.adoptedStyleSheets].filter((sheet) => sheet !== freezeSheet && sheet !== skinSheet);

export const rulesOf = (parent) => {
  try {
    return (parent.styleSheet ?? parent).cssRules ?? [];
  } catch {
    return []; // A sheet from another origin.
  }
};

export const eachRule = (parent, visit, outer = "") => {
  for (const rule of rulesOf(parent)) {
    let selector = outer;
    if (rule instanceof CSSStyleRule) {
      selector = outer ? rule.selectorText.replaceAll(/(?<!\\)&/g, `:is(${outer})`) : rule.selectorText;
    }
    if (rule.style && selector) visit(rule, selector);
    eachRule(rule, visit, rule instanceof CSSKeyframesRule ? `@keyframes ${rule.name}` : selector);
  }
};
