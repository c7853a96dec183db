// Marks what a stylesheet cannot tell: circles, switches, kinds of corner, fields, headings and icons.

import { config } from "fourup:config";
import { ownText } from "../dom/elements.js";
import { boxOf, styleOf } from "../dom/native.js";
import { queryAll } from "../dom/roots.js";
import { blocks } from "./blocks.js";
import { cornerMarker } from "./corners.js";
import { familiesIn, iconFamilies } from "./icon-fonts.js";

const HEADINGS = "h1,h2,h3,h4,[role=heading],[data-slot$=-title]";
const FIELDS = "input:not([type=button],[type=submit],[type=reset],[type=hidden]),select,textarea,[role=combobox],[role=checkbox],[role=radio]";
const FIELD_HEIGHT = 72; // Pixels. A box around a field that is no taller draws that field's outline.
const PARTS = ["before", "after"];
const HEADLINE = 20; // Pixels. Text this large is a heading or a figure, whatever its tag.

/** @type {(style: CSSStyleDeclaration, side: number) => boolean} */
const isRounded = (style, side) => {
  const corners = [style.borderTopLeftRadius, style.borderBottomRightRadius];
  return side > 0 && corners.every((corner) => !corner.includes("%") && parseFloat(corner) >= side / 2);
};

/** @type {(style: CSSStyleDeclaration) => boolean} */
const isCircle = (style) => {
  const [width, height] = [parseFloat(style.width), parseFloat(style.height)];
  return Math.abs(width - height) <= 1 && isRounded(style, Math.min(width, height));
};

/** @type {(element: Element, style: CSSStyleDeclaration) => boolean} */
const isSwitch = (element, style) => {
  const [width, height] = [parseFloat(style.width), parseFloat(style.height)];
  const looksIt = width > 1.5 * height && width < 2.4 * height && height >= 14 && height <= 36;
  // The pill that slides behind a tab has the same shape, and lies under its parent's text.
  const holder = style.position === "absolute" ? element.parentElement : element;
  return element.role === "switch" || (looksIt && isRounded(style, height) && !holder?.textContent.trim());
};

/** @type {(style: CSSStyleDeclaration) => boolean} */
const isIcon = ({ fontFamily }) => {
  const [first] = familiesIn(fontFamily);
  return iconFamilies.has(first) || /icon|awesome|symbols|emoji/.test(first);
};

/** @type {(element: Element, style: CSSStyleDeclaration) => boolean} */
const isHeading = (element, style) => {
  const size = parseFloat(style.fontSize);
  const isLabel = size < 14 || (size < HEADLINE && style.textTransform === "uppercase");
  const isSpecial = /mono/i.test(style.fontFamily.split(",")[0]) && !config.skin;
  const isTitle = !!element.closest(HEADINGS) || (size >= HEADLINE && Number(style.fontWeight) >= 500);
  return isTitle && !isLabel && !isSpecial && !isIcon(style) && !(iconFamilies.size && /\p{Co}/u.test(element.textContent));
};

export const markShapes = () => {
  /** @type {Array<() => void>} */
  const marks = [];
  /** @type {(element: Element, name: string, value?: string) => unknown} */
  const mark = (element, name, value = "") => marks.push(() => element.setAttribute(`data-fu-${name}`, value));
  const rounded = new Set(
    blocks.filter((block) => block.text.includes("radius")).flatMap((it) => (it.pseudo ? it.elements : [])),
  );
  const written = new Set(iconFamilies.size ? blocks.flatMap((it) => (it.pseudo ? it.elements : [])) : []);
  const cornersOf = cornerMarker();
  for (const element of queryAll(":not(head *, svg *)")) {
    const style = styleOf(element);
    const fixed = style.borderTopLeftRadius !== "0px" && isSwitch(element, style);
    const round = PARTS.filter((part) => rounded.has(element) && isCircle(styleOf(element, `::${part}`)));
    if (style.borderTopLeftRadius !== "0px" && (fixed ? isRounded(style, parseFloat(style.height)) : isCircle(style)))
      round.push("self");
    if (round.length) mark(element, "round", round.join(" "));
    if (fixed) mark(element, "fixed");
    const corners = fixed ? [] : cornersOf(element, style, rounded.has(element) ? PARTS.filter((it) => !round.includes(it)) : []);
    if (corners.length) mark(element, "corners", corners.join(" "));
    const icons = written.has(element) ? PARTS.filter((part) => isIcon(styleOf(element, `::${part}`))) : [];
    if (iconFamilies.size && isIcon(style)) icons.push("self");
    if (icons.length) mark(element, "icon", icons.join(" "));
    if (ownText(element) && isHeading(element, style)) mark(element, "heading");
  }
  for (const field of queryAll(FIELDS)) {
    const holder = field.parentElement;
    mark(holder && boxOf(holder).height <= FIELD_HEIGHT ? holder : field, "field");
  }
  for (const apply of marks) apply(); // All at once, since each would make the next reading compute styles again.
};
