// Finds where a pointer would meet an element. It imports nothing, so that it also runs in a page that fourup does not render.

/** @import { Aim } from "../messages.js" */

/** @type {(root: Document | ShadowRoot, x: number, y: number) => Element | null} */
const topmost = (root, x, y) => {
  const found = root.elementFromPoint(x, y);
  return found?.shadowRoot && found.shadowRoot !== root ? (topmost(found.shadowRoot, x, y) ?? found) : found;
};

/** @type {(outer: Element, inner: Node | null) => boolean} */
const holds = (outer, inner) =>
  inner !== null && (inner === outer || holds(outer, inner instanceof ShadowRoot ? inner.host : (/** @type {Element} */ (inner).assignedSlot ?? inner.parentNode)));

/** @type {(element: Element) => Aim} */
const look = (element) => {
  const box = [...element.getClientRects()].find((it) => it.width && it.height) ?? element.getBoundingClientRect();
  const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
  const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
  const found = topmost(document, x, y);
  const control = element.closest("button, a, label, [role=button], [role=link]") ?? element;
  const field = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  const isReached = holds(control, found) || found?.closest("label")?.control === element;
  return {
    x,
    y,
    cover: isReached ? "" : found ? `<${found.localName}${found.id ? `#${found.id}` : ""}>` : "the edge of the page",
    disabled: control.matches(":disabled") || field.matches(":disabled, [aria-disabled=true]"),
    options: field instanceof HTMLSelectElement ? [...field.options].map((it) => [it.value, it.label.trim()]) : null,
  };
};

/** @type {(element: Element, toTop: boolean) => Aim} */
export const aim = (element, toTop) => {
  if (toTop) element.scrollIntoView({ block: "start", behavior: "instant" });
  else if (look(element).cover) element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return look(element);
};

// An app often scrolls a pane and not the page.
/** @type {(distance: number) => boolean} */
export const scrollMain = (distance) => {
  const panes = [document.scrollingElement];
  for (let it = topmost(document, innerWidth / 2, innerHeight / 2); it; it = it.parentElement) {
    if (/auto|scroll/.test(getComputedStyle(it).overflowY)) panes.splice(-1, 0, it);
  }
  const pane = panes.find((it) => it && it.scrollHeight > it.clientHeight);
  pane?.scrollBy({ top: distance, behavior: "instant" });
  return Boolean(pane);
};
