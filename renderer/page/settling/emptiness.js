// Whether a settled page shows its content, or only the place for it.

import { isTag, ownText } from "../dom/elements.js";
import { boxOf, styleOf } from "../dom/native.js";
import { roots, hostOf } from "../dom/roots.js";

// Where frameworks and their templates put an application.
const MOUNTS = "#root,#app,#__next,#__nuxt,#storybook-root,app-root,main";
const OBJECTS = new Set(["img", "svg", "video", "iframe", "input", "select", "textarea", "button"]);
const WAITING = /^\W*(?:loading|please wait)\b.{0,30}$/i;
const LITTLE_TEXT = 4000; // Characters. Room for an error's stack.

/** @type {(canvas: HTMLCanvasElement) => boolean} */
const isDrawnOn = (canvas) => {
  const unused = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height });
  try {
    return canvas.toDataURL() !== unused.toDataURL();
  } catch {
    return true; // It holds a picture from another origin.
  }
};

/** @type {(element: Element) => boolean} */
const paints = (element) => {
  const { width, height } = boxOf(element);
  if (width <= 1 || height <= 1 || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  if (ownText(element) || OBJECTS.has(element.localName)) return true;
  if (isTag(element, "canvas")) return isDrawnOn(element);
  const { backgroundColor, backgroundImage } = styleOf(element);
  const isBackdrop = width >= innerWidth * 0.9 && height >= innerHeight * 0.9;
  return !isBackdrop && (backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none");
};

/** @type {(element: Element) => boolean} */
const holdsPaint = (element) => {
  const shadow = roots.find((root) => hostOf(root) === element);
  return [...element.children, ...(shadow?.children ?? [])].some((child) => paints(child) || holdsPaint(child));
};

/** @type {(element: HTMLElement) => boolean} */
const isVacant = (element) => WAITING.test(element.innerText.trim()) || !((ownText(element) && paints(element)) || holdsPaint(element));

export const isEmpty = () => {
  const mounts = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(MOUNTS)]).filter((it) => it.checkVisibility());
  return !document.body || isVacant(document.body) || (mounts.length > 0 && mounts.every(isVacant));
};

// All that the page says, unless that is much.
export const littleText = () => {
  const text = document.body?.innerText ?? "";
  return text.length <= LITTLE_TEXT ? text.toWellFormed() : "";
};
