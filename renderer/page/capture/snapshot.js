// The settled page as one HTML file with no script and nothing to fetch.

import { config } from "fourup:config";
import { firstEvent } from "../dom/events.js";
import { realFetch, styleOf } from "../dom/native.js";
import { roots } from "../dom/roots.js";
import { rulesOf, sheetsOf } from "../dom/stylesheets.js";
import { blocks, edited } from "../theming/blocks.js";
import { canvasHash } from "./state.js";
import freezeCss from "../styles/freeze.css" with { type: "text" };
import endAnimationsCss from "../styles/end-animations.css" with { type: "text" };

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

const inlined = async (source, base = document.baseURI) => {
  if (/^(?:data:|#)/.test(source)) return source;
  try {
    const response = await realFetch(`${config.host}/file?${encodeURIComponent(new URL(source, base).href)}`);
    const reader = new FileReader();
    reader.readAsDataURL(await response.blob());
    await firstEvent(reader, "loadend");
    return reader.result;
  } catch {
    return "data:,";
  }
};

const withFilesInlined = async (css, base) => {
  const found = new Map();
  for (const [, source] of css.matchAll(URL_VALUE))
    found.set(source, found.get(source) ?? (await inlined(source, base)));
  return css.replace(URL_VALUE, (_, source) => `url("${found.get(source)}")`);
};

const ruleText = (rule, texts) => {
  if (rule instanceof CSSImportRule) return rulesText(rule, texts);
  // Rules that match nothing are left out. Ours select by marks, which are made after the matching.
  if (rule.selectorText?.startsWith("[data-fu-")) return rule.cssText;
  const own = rule.style && (edited.get(rule.style) ?? texts.get(rule.style));
  if (rule instanceof CSSStyleRule) {
    const inner = rulesText(rule, texts);
    return own || inner ? `${rule.selectorText}{${own ?? ""};${inner}}` : "";
  }
  if (rule.constructor.name === "CSSNestedDeclarations") return `${own ?? ""};`;
  if (rule instanceof CSSGroupingRule)
    return `${rule.cssText.slice(0, rule.cssText.indexOf("{"))}{${rulesText(rule, texts)}}`;
  return rule.cssText;
};
const rulesText = (parent, texts) => [...rulesOf(parent)].map((rule) => ruleText(rule, texts)).join("");

export const snapshot = async (skin) => {
  const inert = document.implementation.createHTMLDocument("");
  const texts = new Map(blocks.map((block) => [block.style, block.text]));
  const scripted = document.getAnimations().filter((animation) => !animation.animationName);
  const sheet = (css) => Object.assign(inert.createElement("style"), { textContent: css.replaceAll("</", "<\\/") });
  const stylesOf = async (root) => {
    const each = sheetsOf(root).map(async (it) => {
      const css = await withFilesInlined(rulesText(it, texts), it.href ?? undefined);
      return it.disabled ? "" : it.media.length ? `@media ${it.media.mediaText}{${css}}` : css;
    });
    return sheet([...(await Promise.all(each)), freezeCss, endAnimationsCss].join("\n"));
  };
  const copyOf = async (node) => {
    if (node.nodeType === Node.TEXT_NODE) return inert.createTextNode(node.data);
    if (node.nodeType !== Node.ELEMENT_NODE || DROPPED.has(node.localName)) return "";
    const copy = inert.importNode(node);
    for (const name of copy.getAttributeNames()) if (ACTIVE.test(name)) copy.removeAttribute(name);
    if (node.localName === "a")
      ["href", "xlink:href"].forEach((name) => copy.hasAttribute(name) && copy.setAttribute(name, "#"));
    if (node.localName === "img") copy.setAttribute("src", await inlined(node.currentSrc));
    if (node.localName === "image") copy.setAttribute("href", await inlined(node.href.baseVal));
    if (node.localName === "input") {
      copy.setAttribute("value", node.value);
      copy.toggleAttribute("checked", node.checked);
    }
    if (node.localName === "option") copy.toggleAttribute("selected", node.selected);
    if (node.localName === "canvas" && canvasHash(node))
      copy.style.background = `url("${node.toDataURL()}") 0 0 / 100% 100%`;
    if (copy.getAttribute("style")?.includes("url("))
      copy.setAttribute("style", await withFilesInlined(copy.style.cssText));
    for (const animation of scripted.filter((it) => it.effect.target === node)) {
      const names = animation.effect.getKeyframes().flatMap(Object.keys);
      for (const name of names.filter((it) => it !== "offset" && it in copy.style))
        copy.style[name] = styleOf(node)[name];
    }
    const shadow = roots.find((root) => root.host === node);
    if (shadow) {
      const template = copy.appendChild(inert.createElement("template"));
      template.setAttribute("shadowrootmode", "open");
      template.content.append(await stylesOf(shadow), ...(await Promise.all([...shadow.childNodes].map(copyOf))));
    }
    copy.append(
      ...(node.localName === "textarea" ? [node.value] : await Promise.all([...node.childNodes].map(copyOf))),
    );
    return copy;
  };
  const html = await copyOf(document.documentElement);
  const head = html.querySelector("head") ?? html.insertBefore(inert.createElement("head"), html.firstChild);
  const charset = inert.createElement("meta");
  charset.setAttribute("charset", "utf-8");
  head.replaceChildren(charset, await stylesOf(document), Object.assign(sheet(skin), { id: "fourup-skin" }));
  return `${document.doctype ? "<!doctype html>" : ""}${html.outerHTML}`;
};
