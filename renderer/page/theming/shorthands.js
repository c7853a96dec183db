// Recovers the declarations that the browser cannot spell from the text that the stylesheet was given.

import { realFetch, styleOf } from "../dom/native.js";
import { shared } from "../dom/shared.js";
import { wrap } from "../dom/wrap.js";

/** @import { StyledRule } from "../dom/stylesheets.js" */

/** @typedef {{ selector: string, body: string }} RuleText */

// The browser cannot spell a shorthand that holds var() once a longhand has overridden a part of it.
/** @type {(text: string) => boolean} */
export const isLossy = (text) => /: ;|: {1,2}!important/.test(text);

// The selector and own declarations of each rule in a stylesheet's text that holds a var().
/** @type {(text: string) => RuleText[]} */
const rulesIn = (text) => {
  const open = [{ body: "" }];
  /** @type {RuleText[]} */
  const found = [];
  for (const [piece] of text.matchAll(/\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\\.|[^{}"'/\\]+|[^]/g)) {
    const rule = open[open.length - 1];
    if (piece === "{") {
      const start = rule.body.lastIndexOf(";") + 1;
      const inner = { selector: rule.body.slice(start), body: "" };
      found.push(inner);
      rule.body = rule.body.slice(0, start);
      open.push(inner);
    } else if (piece === "}") open.length = Math.max(open.length - 1, 1);
    else if (!piece.startsWith("/*")) rule.body += piece;
  }
  return found.filter(({ body }) => body.includes("var("));
};

// The texts that script gave each sheet, which are in no element or file.
const scripted = shared("scripted", /** @type {WeakMap<CSSStyleSheet, string[]>} */ (new WeakMap()));
/** @type {(sheet: CSSStyleSheet | null, text: unknown) => void} */
const remember = (sheet, text) => {
  if (!sheet || !String(text).includes("var(")) return;
  if (!scripted.has(sheet)) scripted.set(sheet, []);
  scripted.get(sheet)?.push(String(text));
};
for (const name of ["insertRule", "replace", "replaceSync"]) {
  wrap(CSSStyleSheet.prototype, name, (proceed, sheet, [text]) => (remember(sheet, text), proceed()));
}
wrap(CSSStyleSheet.prototype, "addRule", (proceed, sheet, [selector, body]) => (remember(sheet, `${selector}{${body}}`), proceed()));
wrap(CSSGroupingRule.prototype, "insertRule", (proceed, rule, [text]) => (remember(rule.parentStyleSheet, text), proceed()));

// A style attribute that script has set in parts has no text, so its lost colours and widths are read as they came out.
/** @type {(element: Element, text: string) => string} */
export const withComputed = (element, text) =>
  text.replace(/([\w-]+-(?:color|width|radius)): (?=;)/g, (_, name) => `${name}: ${styleOf(element).getPropertyValue(name)}`);

/** @type {Map<CSSStyleSheet, Array<{ body: string, parsed: string }>>} */
const sources = new Map();

// A lossy rule's declarations as its author wrote them, found by what the browser makes of each candidate.
/** @type {(rule: StyledRule) => Promise<string>} */
export const sourceOf = async (rule) => {
  const sheet = /** @type {CSSStyleSheet} */ (rule.parentStyleSheet);
  /** @type {(rule?: CSSRule & Partial<Pick<CSSStyleRule, "selectorText" | "style">>) => string} */
  const spelling = (it) => `${it?.selectorText?.replaceAll("& ", "")}{${it?.style?.cssText}`;
  if (!sources.has(sheet)) {
    const text = sheet.href ? await (await realFetch(sheet.href)).text() : (sheet.ownerNode?.textContent ?? "");
    const scratch = new CSSStyleSheet();
    /** @type {(rule: RuleText) => string} */
    const parsed = ({ selector, body }) => (scratch.replaceSync(`${selector}{${body}}`), spelling(scratch.cssRules[0]));
    sources.set(
      sheet,
      [text, ...(scripted.get(sheet) ?? [])].flatMap(rulesIn).map((it) => ({ body: it.body, parsed: parsed(it) })),
    );
  }
  const candidates = sources.get(sheet) ?? [];
  const at = candidates.findIndex(({ parsed }) => parsed === spelling(rule));
  return at < 0 ? rule.style.cssText : candidates.splice(at, 1)[0].body;
};
