// A live document as plain data, without its script and without what it holds but does not show.
//
// It is a tree and no markup, since script builds trees that no parser would give back, such as a <div> in a <p>.

import { animationsOf } from "../dom/animations.js";
import { isTag } from "../dom/elements.js";
import { records } from "./records.js";
import { adoptedBy, scriptedFonts, sheetOf } from "./styles.js";

/** @import { CopiedDocument, CopiedElement } from "../messages.js" */

const XHTML = "http://www.w3.org/1999/xhtml";
const UNSHOWN =
  "script, noscript, template, base, source, track, link:not([rel~=stylesheet i]), link[rel~=alternate i], " +
  "meta:not([name=viewport i], [name=color-scheme i]), input[type=hidden i]";
// They run script, or hold addresses, and an address may hold a token.
const DROPPED = /^(?:on.*|src|srcset|srcdoc|sizes|poster|data|(?:form)?action|ping|nonce|integrity|crossorigin|loading|autofocus|sandbox)$/;
const MASK = "••••••••";

/** @type {(source: HTMLCanvasElement | HTMLImageElement | HTMLVideoElement, width: number, height: number) => string} */
const pixelsOf = (source, width, height) => {
  try {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.drawImage(source, 0, 0, width, height);
    return canvas.toDataURL();
  } catch {
    return ""; // It has no size, or shows something from another origin.
  }
};

/** @type {(image: HTMLImageElement, copy: CopiedElement) => Promise<void>} */
const addPicture = async (image, copy) => {
  const url = image.currentSrc || image.src;
  if (!url) return;
  copy.files.src = url.startsWith("blob:") ? pixelsOf(image, image.naturalWidth, image.naturalHeight) : url;
  if (!image.naturalWidth || !(image.srcset || image.closest("picture"))) return;
  const plain = Object.assign(new Image(), { src: url });
  await plain.decode().catch(() => {});
  if (plain.naturalWidth) copy.state.density = plain.naturalWidth / image.naturalWidth;
};

/** @type {(element: Element, copy: CopiedElement) => void} */
const addState = (element, { attributes, state }) => {
  if (isTag(element, "input")) {
    const isSecret = element.type === "password" || /password|one-time-code|cc-(?:number|csc)/.test(element.autocomplete);
    if (isSecret) attributes.value = element.value && MASK;
    else if (element.type !== "file" && element.value !== element.defaultValue) attributes.value = element.value;
    if (element.checked !== element.defaultChecked) state.checked = element.checked;
    if (element.indeterminate) state.indeterminate = true;
  }
  if (isTag(element, "option")) state.selected = element.selected;
  if (element.scrollTop) state.scrollTop = element.scrollTop;
  if (element.scrollLeft) state.scrollLeft = element.scrollLeft;
  if (element.matches("dialog:modal")) state.modal = true;
  if (element.matches(":popover-open")) state.popover = true;
  if (element.matches(":focus-visible")) state.focus = true;
  if (element.localName.includes("-") && customElements.get(element.localName)) state.defined = true;
};

/** @type {(element: Element, copy: CopiedElement, frames: Map<Element, string>) => Promise<void>} */
const addContent = async (element, copy, frames) => {
  const link = element.getAttribute("href") ?? element.getAttribute("xlink:href");
  if (link !== null) {
    delete copy.attributes["xlink:href"];
    const isShown = element.matches("use, image, feImage, textPath, mpath, pattern, linearGradient, radialGradient");
    copy.attributes.href = isShown && link.startsWith("#") ? link : "#";
    if (isShown && !link.startsWith("#")) copy.files.href = URL.parse(link, document.baseURI)?.href ?? "";
  }
  if (isTag(element, "link") || isTag(element, "style")) copy.sheet = sheetOf(element);
  else if (isTag(element, "img")) await addPicture(element, copy);
  else if (isTag(element, "textarea")) copy.children = [element.value];
  else if (isTag(element, "iframe")) copy.attributes.src = frames.get(element) ?? "about:blank";
  else if (isTag(element, "canvas")) copy.files.pixels = pixelsOf(element, element.width, element.height);
  else if (isTag(element, "video"))
    copy.files.poster = (element.currentTime && pixelsOf(element, element.videoWidth, element.videoHeight)) || element.poster;
  else copy.children = await childrenOf(element, frames);
};

/** @type {(element: Element, frames: Map<Element, string>) => Promise<CopiedElement>} */
const copyOf = async (element, frames) => {
  const names = element.getAttributeNames().filter((name) => !DROPPED.test(name));
  /** @type {CopiedElement} */
  const copy = {
    tag: element.localName,
    namespace: element.namespaceURI === XHTML ? null : element.namespaceURI,
    attributes: Object.fromEntries(names.map((name) => [name, element.getAttribute(name) ?? ""])),
    files: {},
    state: {},
    sheet: null,
    children: [],
    shadow: null,
    adopted: [],
  };
  addState(element, copy);
  await addContent(element, copy, frames);
  const shadow = element.shadowRoot ?? records().shadows.get(element);
  if (shadow) {
    endAnimations(shadow);
    copy.shadow = await childrenOf(shadow, frames);
    copy.adopted = adoptedBy(shadow);
  }
  return copy;
};

/** @type {(node: Node) => boolean} */
const isKept = (node) =>
  node instanceof Text ||
  (node instanceof Element && !node.matches(UNSHOWN) && !(/** @type {HTMLStyleElement} */ (node).sheet?.disabled));

/** @type {(parent: Node, frames: Map<Element, string>) => Promise<Array<CopiedElement | string>>} */
const childrenOf = (parent, frames) =>
  Promise.all(
    [...parent.childNodes].filter(isKept).map((node) => (node instanceof Element ? copyOf(node, frames) : (node.nodeValue ?? ""))),
  );

// What script animates is written into the element's style. Animations in stylesheets play again.
/** @type {(root: Document | ShadowRoot) => void} */
const endAnimations = (root) => {
  for (const animation of animationsOf(root).filter((it) => it.constructor === Animation)) {
    if (animation.playbackRate && animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
    if (!animation.effect.pseudoElement && animation.effect.target.checkVisibility()) animation.commitStyles();
  }
};

/** @type {(name: "localStorage" | "sessionStorage") => Record<string, string>} */
const stored = (name) => {
  try {
    return { ...window[name] };
  } catch {
    return {}; // A sandboxed frame has none.
  }
};

/** @type {(frames: Array<[Element, string]>) => Promise<string>} */
export const copy = async (frames) => {
  endAnimations(document);
  /** @type {CopiedDocument} */
  const copied = {
    base: document.baseURI,
    hasDoctype: document.compatMode === "CSS1Compat",
    storage: { ...stored("localStorage"), ...stored("sessionStorage") },
    adopted: [...adoptedBy(document), ...scriptedFonts()],
    root: await copyOf(document.documentElement, new Map(frames)),
  };
  return JSON.stringify(copied, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
};

// Whether the document stays as it is for so many milliseconds, and until its script has no work left.
/** @type {(milliseconds: number) => Promise<boolean>} */
export const staysQuiet = async (milliseconds) => {
  let isQuiet = document.readyState === "complete";
  const watcher = new MutationObserver(() => (isQuiet = false));
  watcher.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  /** @type {IdleDeadline} */
  const idle = await new Promise((resolve) => requestIdleCallback(resolve, { timeout: milliseconds }));
  watcher.disconnect();
  return isQuiet && !idle.didTimeout;
};
