// Recovers the declarations that the browser cannot spell from the stylesheet's own text.

import { realFetch } from "../dom/native.js";

// The browser cannot spell a shorthand that holds var() once a longhand has overridden a part of it.
export const isLossy = (text) => /: ;|: {1,2}!important/.test(text);

// The selector and own declarations of each rule in a stylesheet's text that holds a var().
const rulesIn = (text) => {
  const [open, found] = [[{ body: "" }], []];
  for (const [piece] of text.matchAll(/\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\\.|[^{}"'/\\]+|[^]/g)) {
    const rule = open.at(-1);
    if (piece === "{") {
      const start = rule.body.lastIndexOf(";") + 1;
      found.push({ selector: rule.body.slice(start), body: "" });
      rule.body = rule.body.slice(0, start);
      open.push(found.at(-1));
    } else if (piece === "}") open.length = Math.max(open.length - 1, 1);
    else if (!piece.startsWith("/*")) rule.body += piece;
  }
  return found.filter(({ body }) => body.includes("var("));
};

const sources = new Map();

// A lossy rule's declarations as its author wrote them, found by what the browser makes of each candidate.
export const sourceOf = async (rule) => {
  const sheet = rule.parentStyleSheet;
  const spelling = (it) => `${it?.selectorText?.replaceAll("& ", "")}{${it?.style?.cssText}`;
  if (!sources.has(sheet)) {
    const text = sheet.href ? await (await realFetch(sheet.href)).text() : (sheet.ownerNode?.textContent ?? "");
    const scratch = new CSSStyleSheet();
    const parsed = ({ selector, body }) => (scratch.replaceSync(`${selector}{${body}}`), spelling(scratch.cssRules[0]));
    sources.set(
      sheet,
      rulesIn(text).map((it) => ({ body: it.body, parsed: parsed(it) })),
    );
  }
  const at = sources.get(sheet).findIndex(({ parsed }) => parsed === spelling(rule));
  return at < 0 ? rule.style.cssText : sources.get(sheet).splice(at, 1)[0].body;
};
