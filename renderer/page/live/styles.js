// A live page's stylesheets, as near to what their authors wrote as the page still has them.

import { records } from "./records.js";

/** @import { CopiedSheet } from "../messages.js" */

/** @type {(sheet: CSSStyleSheet | null) => CSSRule[]} */
const rulesIn = (sheet) => {
  try {
    return [...(sheet?.cssRules ?? [])];
  } catch {
    return []; // It is from another origin.
  }
};

/** @type {(sheet: CSSStyleSheet) => string} */
const fingerprint = (sheet) =>
  rulesIn(sheet)
    .flatMap((rule) => (rule instanceof CSSImportRule ? [] : rule.cssText))
    .join("");

/** @type {(sheet: CSSStyleSheet | null, written: string) => boolean} */
const isAsWritten = (sheet, written) => {
  const parsed = new CSSStyleSheet();
  parsed.replaceSync(written);
  return !sheet || fingerprint(parsed) === fingerprint(sheet);
};

/** @type {(sheet: CSSStyleSheet | null) => string} */
const textOfRules = (sheet) =>
  rulesIn(sheet)
    .map((rule) => {
      const record = records().rules.get(rule);
      return record?.read === rule.cssText ? record.given : rule.cssText;
    })
    .join("\n");

/** @type {(sheet: CSSStyleSheet | null, written: string) => CopiedSheet} */
const inline = (sheet, written) => ({
  url: document.baseURI,
  text: isAsWritten(sheet, written) ? written : textOfRules(sheet),
});

/** @type {(owner: HTMLLinkElement | HTMLStyleElement) => CopiedSheet} */
export const sheetOf = (owner) => {
  if (!("href" in owner)) return inline(owner.sheet, owner.textContent);
  const isEdited = rulesIn(owner.sheet).some((rule) => records().rules.has(rule));
  return { url: owner.href, text: isEdited || owner.href.startsWith("blob:") ? textOfRules(owner.sheet) : null };
};

/** @type {(root: Document | ShadowRoot) => CopiedSheet[]} */
export const adoptedBy = (root) =>
  root.adoptedStyleSheets.filter((it) => !it.disabled).map((it) => inline(it, records().sheets.get(it) ?? ""));

/** @type {() => CopiedSheet[]} */
export const scriptedFonts = () =>
  [...document.fonts].flatMap((face) => {
    const source = records().fonts.get(face);
    const family = JSON.stringify(face.family.replace(/^"|"$/g, ""));
    const traits = `font-weight:${face.weight};font-style:${face.style};unicode-range:${face.unicodeRange}`;
    return source ? { url: document.baseURI, text: `@font-face{font-family:${family};src:${source};${traits}}` } : [];
  });
