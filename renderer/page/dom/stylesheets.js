// Walks the page's stylesheets and their rules.

import { isOurs } from "./roots.js";

/** @import { Root } from "./roots.js" */

/** @typedef {CSSRule & { style: CSSStyleDeclaration }} StyledRule */

/** @type {(root: Root) => CSSStyleSheet[]} */
export const sheetsOf = (root) =>
  [...root.styleSheets, ...root.adoptedStyleSheets].filter((sheet) => !isOurs(sheet));

/** @type {(parent: CSSStyleSheet | CSSRule) => CSSRuleList | CSSRule[]} */
export const rulesOf = (parent) => {
  try {
    const imported = /** @type {CSSImportRule} */ (parent).styleSheet;
    return /** @type {CSSStyleSheet} */ (imported ?? parent).cssRules ?? [];
  } catch {
    return []; // A sheet from another origin.
  }
};

// Not `instanceof`, since each frame has classes of its own.
/**
 * @param {CSSRule} rule
 * @returns {rule is CSSStyleRule}
 */
const isStyleRule = (rule) => rule.constructor.name === "CSSStyleRule";

/** @type {(parent: CSSStyleSheet | CSSRule, visit: (rule: StyledRule, selector: string) => void, outer?: string) => void} */
export const eachRule = (parent, visit, outer = "") => {
  for (const rule of rulesOf(parent)) {
    let selector = outer;
    if (isStyleRule(rule)) {
      selector = outer ? rule.selectorText.replaceAll(/(?<!\\)&/g, `:is(${outer})`) : rule.selectorText;
    }
    if ("style" in rule && selector) visit(/** @type {StyledRule} */ (rule), selector);
    eachRule(rule, visit, "name" in rule && "findRule" in rule ? `@keyframes ${rule.name}` : selector);
  }
};
