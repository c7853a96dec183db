// The settled page as one HTML file with no script and nothing to fetch.

import { config } from "fourup:config";
import { animationsOf } from "../dom/animations.js";
import { isTag } from "../dom/elements.js";
import { firstEvent } from "../dom/events.js";
import { realFetch, styleOf } from "../dom/native.js";
import { hostOf, roots } from "../dom/roots.js";
import { rulesOf, sheetsOf } from "../dom/stylesheets.js";
import { blocks, edited } from "../theming/blocks.js";
import { canvasHash } from "./state.js";
import freezeCss from "../styles/freeze.css" with { type: "text" };
import endAnimationsCss from "../styles/end-animations.css" with { type: "text" };

/** @import { Root } from "../dom/roots.js" */

/** @typedef {Map<CSSStyleDeclaration, string>} Texts */

const DROPPED = new Set([
  "script",
  "noscript",
  "template",
  "style",
  "link",
  "meta",
  "base",
  "iframe",
  "object",
  "embed",
  "source",
]);
const ACTIVE = /^(?:on|srcset$|action$|formaction$|ping$|autofocus$|srcdoc$)/;
const URL_VALUE = /url\("((?:[^"\\]|\\.)*)"\)/g;

/** @type {(source: string, base?: string) => Promise<string>} */
const inlined = async (source, base = document.baseURI) => {
  if (/^(?:data:|#)/.test(source)) return source;
  try {
    const response = await realFetch(`${config.host}/file?${encodeURIComponent(new URL(source, base).href)}`);
    const reader = new FileReader();
    reader.readAsDataURL(await response.blob());
    await firstEvent(reader, "loadend");
    return String(reader.result);
  } catch {
    return "data:,";
  }
};

/** @type {(css: string, base?: string) => Promise<string>} */
const withFilesInlined = async (css, base) => {
  /** @type {Map<string, string>} */
  const found = new Map();
  for (const [, source] of css.matchAll(URL_VALUE))
    found.set(source, found.get(source) ?? (await inlined(source, base)));
  return css.replace(URL_VALUE, (_, source) => `url("${found.get(source)}")`);
};

/** @type {(rule: CSSRule, texts: Texts) => string} */
const ruleText = (rule, texts) => {
  if (rule instanceof CSSImportRule) return rulesText(rule, texts);
  // Rules that match nothing are left out. Ours select by marks, which are made after the matching.
  const { selectorText, style } = /** @type {Partial<CSSStyleRule>} */ (rule);
  if (selectorText?.startsWith("[data-fu-")) return rule.cssText;
  const own = style && (edited.get(style) ?? texts.get(style));
  if (rule instanceof CSSStyleRule) {
    const inner = rulesText(rule, texts);
    return own || inner ? `${rule.selectorText}{${own ?? ""};${inner}}` : "";
  }
  if (rule.constructor.name === "CSSNestedDeclarations") return `${own ?? ""};`;
  if (rule instanceof CSSGroupingRule)
    return `${rule.cssText.slice(0, rule.cssText.indexOf("{"))}{${rulesText(rule, texts)}}`;
  return rule.cssText;
};
/** @type {(parent: CSSStyleSheet | CSSRule, texts: Texts) => string} */
const rulesText = (parent, texts) => [...rulesOf(parent)].map((rule) => ruleText(rule, texts)).join("");

/** @type {(skin: string) => Promise<string>} */
export const snapshot = async (skin) => {
  const inert = document.implementation.createHTMLDocument("");
  const texts = new Map(blocks.map((block) => [block.style, block.text]));
  const scripted = animationsOf(document).filter((animation) => !animation.animationName);
  /** @type {(css: string) => HTMLStyleElement} */
  const sheet = (css) => Object.assign(inert.createElement("style"), { textContent: css.replaceAll("</", "<\\/") });
  /** @type {(root: Root) => Promise<HTMLStyleElement>} */
  const stylesOf = async (root) => {
    const each = sheetsOf(root).map(async (it) => {
      const css = await withFilesInlined(rulesText(it, texts), it.href ?? undefined);
      return it.disabled ? "" : it.media.length ? `@media ${it.media.mediaText}{${css}}` : css;
    });
    return sheet([...(await Promise.all(each)), freezeCss, endAnimationsCss].join("\n"));
  };
  /** @type {(node: Node) => Promise<Node | string>} */
  const copyOf = async (node) => {
    if (node.nodeType === Node.TEXT_NODE) return inert.createTextNode(/** @type {Text} */ (node).data);
    const element = /** @type {HTMLElement} */ (node);
    return node.nodeType !== Node.ELEMENT_NODE || DROPPED.has(element.localName) ? "" : copyOfElement(element);
  };
  /** @type {(node: HTMLElement) => Promise<HTMLElement>} */
  const copyOfElement = async (node) => {
    const copy = inert.importNode(node);
    for (const name of copy.getAttributeNames()) if (ACTIVE.test(name)) copy.removeAttribute(name);
    if (isTag(node, "a"))
      ["href", "xlink:href"].forEach((name) => copy.hasAttribute(name) && copy.setAttribute(name, "#"));
    if (isTag(node, "img")) copy.setAttribute("src", await inlined(node.currentSrc));
    if (isTag(node, "image")) copy.setAttribute("href", await inlined(node.href.baseVal));
    if (isTag(node, "input")) {
      copy.setAttribute("value", node.value);
      copy.toggleAttribute("checked", node.checked);
    }
    if (isTag(node, "option")) copy.toggleAttribute("selected", node.selected);
    // Where no script may run, a canvas is only a span of its fallback text. `content` makes it a picture again.
    if (isTag(node, "canvas") && canvasHash(node)) copy.style.content = `url("${node.toDataURL()}")`;
    if (copy.getAttribute("style")?.includes("url("))
      copy.setAttribute("style", await withFilesInlined(copy.style.cssText));
    for (const animation of scripted.filter((it) => it.effect.target === node)) {
      const names = animation.effect.getKeyframes().flatMap(Object.keys);
      for (const name of names.filter((it) => it !== "offset" && it in copy.style))
        Reflect.set(copy.style, name, Reflect.get(styleOf(node), name));
    }
    const shadow = roots.find((root) => hostOf(root) === node);
    if (shadow) {
      const template = copy.appendChild(inert.createElement("template"));
      template.setAttribute("shadowrootmode", "open");
      template.content.append(await stylesOf(shadow), ...(await Promise.all([...shadow.childNodes].map(copyOf))));
    }
    copy.append(
      ...(isTag(node, "textarea") ? [node.value] : await Promise.all([...node.childNodes].map(copyOf))),
    );
    return copy;
  };
  const html = await copyOfElement(document.documentElement);
  const head = html.querySelector("head") ?? html.insertBefore(inert.createElement("head"), html.firstChild);
  const charset = inert.createElement("meta");
  charset.setAttribute("charset", "utf-8");
  head.replaceChildren(charset, await stylesOf(document), Object.assign(sheet(skin), { id: "fourup-skin" }));
  return `${document.doctype ? "<!doctype html>" : ""}${html.outerHTML}`;
};
