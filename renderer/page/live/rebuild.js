// The only script of a captured page. It builds the document that was copied.

/** @import { SavedElement } from "../messages.js" */

/** @type {Array<() => void>} */
const onceStyled = [];

/** @type {(element: any, state: NonNullable<SavedElement["state"]>) => void} */
const restore = (element, { modal, popover, focus, defined, density, ...properties }) => {
  if (defined && !customElements.get(element.localName))
    customElements.define(element.localName, class extends HTMLElement {});
  if (density) {
    element.srcset = `${element.getAttribute("src")} ${density}x`;
    element.removeAttribute("src");
  }
  if (modal) element.open = false;
  onceStyled.push(() => {
    if (modal) element.showModal();
    if (popover) element.showPopover();
    if (modal && !focus) element.ownerDocument.activeElement.blur();
    if (focus) element.focus({ preventScroll: true });
    Object.assign(element, properties);
  });
};

/** @type {(root: Document | ShadowRoot, texts?: string[]) => void} */
const adopt = (root, texts = []) => {
  for (const text of texts) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }
};

/** @type {(canvas: HTMLCanvasElement, pixels: string) => void} */
const paint = (canvas, pixels) => {
  const image = Object.assign(new Image(), { src: pixels });
  image.addEventListener("load", () => canvas.getContext("2d")?.drawImage(image, 0, 0));
};

/** @type {(saved: SavedElement) => Element} */
const elementFor = ({ tag, namespace }) => {
  if (namespace) return document.createElementNS(namespace, tag);
  return { html: document.documentElement, head: document.head, body: document.body }[tag] ?? document.createElement(tag);
};

/** @type {(parent: ParentNode, children?: Array<SavedElement | string>) => void} */
const fill = (parent, children = []) => {
  for (const child of children) {
    const node = typeof child === "string" ? new Text(child) : build(child);
    if (!node.isConnected) parent.append(node);
  }
};

/** @type {(saved: SavedElement) => Element} */
const build = (saved) => {
  const element = elementFor(saved);
  const { pixels, ...attributes } = saved.attributes;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (element instanceof HTMLCanvasElement && pixels) paint(element, pixels);
  if (saved.shadow) {
    const root = element.attachShadow({ mode: "open" });
    fill(root, saved.shadow);
    adopt(root, saved.adopted);
  }
  if (saved.state) restore(element, saved.state);
  fill(element, saved.children);
  return element;
};

/** @type {(root: SavedElement) => void} */
export const rebuild = (root) => {
  document.currentScript?.remove();
  build(root);
  adopt(document, root.adopted);
  addEventListener("load", () => onceStyled.forEach((step) => step()));
};
