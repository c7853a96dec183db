// Says what each rounded box is, so that its corners follow that and not the size which its author gave them.
// renderer/theming/corners.py has the radius of each kind.

import { boxOf, styleOf } from "../dom/native.js";
import { blocks } from "./blocks.js";

/** @typedef {"tick" | "control" | "tall" | "inner" | "panel"} Kind */

const CORNERS = /** @type {const} */ ([
  ["borderTopLeftRadius", "top", "left"],
  ["borderTopRightRadius", "top", "right"],
  ["borderBottomRightRadius", "bottom", "right"],
  ["borderBottomLeftRadius", "bottom", "left"],
]);
/** @typedef {typeof CORNERS[number]} Corner */

// The greatest height of each, in pixels.
const [TICK, CONTROL, TALL] = [32, 44, 64];
const FLUSH = 3; // Pixels between two corners that are drawn as one.
const PRESSED = "button,a,select,summary,[role=button],[role=tab]";
const CHECKBOX = "[type=checkbox],[role=checkbox],[type=checkbox]~*,:has(>[type=checkbox])";
const ON_SCALE = /radius:[^;]*var\(--radius(?:-(?:xs|sm|md|lg|\d?xl|pill))?[,)]/;

/** @type {(size: { width: number, height: number }) => boolean} */
const isSmallSquare = ({ width, height }) => Math.abs(width - height) <= 2 && height <= TICK;

/** @type {(element: Element, style: CSSStyleDeclaration) => boolean} */
const isFilled = (element, style) => style.backgroundColor !== "rgba(0, 0, 0, 0)" || element.localName === "img";

// Where a page has shadcn's scale of radii, its author has said what each box is, and an export will follow that.
const elementsOnScale = () =>
  new Set(
    blocks
      .filter(({ text, pseudo }) => !pseudo && ON_SCALE.test(text))
      .flatMap(({ elements }) => (styleOf(elements[0]).getPropertyValue("--radius") ? elements : [])),
  );

/** @type {(element: Element, box: DOMRect, isNested: boolean) => Kind} */
const kindOf = (element, box, isNested) => {
  if (isSmallSquare(box) && !element.matches(PRESSED)) return "tick";
  if (box.height <= CONTROL) return "control";
  if (element.localName === "textarea") return "inner";
  if (Math.min(box.width, box.height) > TALL) return isNested ? "inner" : "panel";
  // A tile for an icon or a picture must not become a circle.
  return box.width > 1.2 * box.height || element.matches(PRESSED) ? "tall" : "inner";
};

// Gives a function that takes elements in the order of their tree, and tells the marks of each.
export const cornerMarker = () => {
  const onScale = elementsOnScale();
  /** @type {Map<Element, { kind: Kind | null, box: DOMRect, corners: Corner[] }>} */
  const rounded = new Map();
  /** @type {(element: Element | null) => ReturnType<typeof rounded.get>} */
  const nearest = (element) => (element ? (rounded.get(element) ?? nearest(element.parentElement)) : undefined);

  /** @type {(element: Element, style: CSSStyleDeclaration) => string[]} */
  const ownMarks = (element, style) => {
    const isSquare = style.borderRadius === "0px";
    if (isSquare ? !isFilled(element, style) : /[%/]/.test(style.borderRadius)) return [];
    const outer = nearest(element.parentElement);
    if (isSquare && !outer?.kind) return [];
    const box = boxOf(element);
    // A fill that stayed square in the corner of its card would stick out once that corner has grown.
    const flush = outer?.corners.filter(([, ...sides]) => sides.every((it) => Math.abs(outer.box[it] - box[it]) <= FLUSH)) ?? [];
    const corners = CORNERS.filter((it) => style[it[0]] !== "0px" || flush.includes(it));
    if (!corners.length) return [];
    const isPill = corners.some(([name]) => parseFloat(style[name]) >= Math.min(box.width, box.height) / 2);
    /** @type {Kind | null} */
    let kind = null;
    if (!isPill && isSmallSquare(box) && element.matches(CHECKBOX)) kind = "tick";
    else if (!isPill && !onScale.has(element)) kind = outer && flush.length ? outer.kind : kindOf(element, box, !!outer);
    rounded.set(element, { kind, box, corners });
    return kind ? [kind, ...corners.map(([, down, across]) => `${down}-${across}`)] : [];
  };

  /** @type {(element: Element, style: CSSStyleDeclaration, parts: string[]) => string[]} */
  return (element, style, parts) => {
    const marks = ownMarks(element, style);
    const partMarks = parts.flatMap((part) => {
      const own = styleOf(element, `::${part}`);
      const size = { width: parseFloat(own.width), height: parseFloat(own.height) };
      if (own.borderRadius === "0px" || own.borderRadius.includes("%")) return [];
      if (marks.length && own.borderRadius === style.borderRadius) return [part];
      return isSmallSquare(size) && element.matches("label,label>*") ? [`tick-${part}`] : [];
    });
    return [...marks, ...partMarks];
  };
};
