// What the browser paints unasked, and what attributes paint, as rules that lose to every rule of the page's.
// The attributes themselves stay, since stylesheets select by them.

import { config } from "fourup:config";
import { styleOf } from "../dom/native.js";
import { attributeRules } from "./attributes.js";
import defaultsCss from "../styles/defaults.css" with { type: "text" };

const SVG_PAINTS = ["fill", "stroke", "stop-color", "color", "font-family"];

/** @type {(owner: Document) => void} */
export const addDefaults = (owner) => {
  const html = owner.documentElement;
  const { color, colorScheme, fontFamily } = styleOf(html);
  /** @type {(element: Element | null) => boolean} */
  const isBare = (element) => !element || styleOf(element).background.startsWith("rgba(0, 0, 0, 0) none");
  const isDark = colorScheme === "dark" || (colorScheme.includes("dark") && config.mode === "dark");
  const canvas = owner === document && isBare(html) && isBare(owner.body) ? `background-color:${isDark ? "#121212" : "#fff"}` : "";
  const rules = new Set([`html{color:${color};font-family:${fontFamily};${canvas}}`, ...attributeRules(owner)]);
  const paints = SVG_PAINTS.map((name) => `[${name}]`).join();
  for (const shape of owner.querySelectorAll(`:is(svg, svg *):is(${paints}):not(:is(mask, filter) *)`)) {
    for (const name of SVG_PAINTS) {
      const value = shape.getAttribute(name);
      if (!value || /^(?:none|currentcolor|url.*)$|[{};]/i.test(value) || !CSS.supports(name, value)) continue;
      rules.add(`${shape.localName}[${name}="${CSS.escape(value)}"]:not(:is(mask, filter) *){${name}:${value}}`);
    }
  }
  /** @type {(element: Element) => boolean} */
  const isUnset = (element) => styleOf(element).fill === "rgb(0, 0, 0)";
  const bare = "svg:not([fill], svg *, :has(mask))";
  const drawings = [...owner.querySelectorAll(bare)];
  /** @type {(drawing: Element) => boolean} */
  const drawsBlack = (drawing) => [...drawing.querySelectorAll("text,path:not(defs *)")].some(isUnset);
  if (drawings.some(drawsBlack) && drawings.every((it) => it.parentElement && isUnset(it.parentElement))) {
    rules.add(`${bare}{fill:#000}`);
  }
  const style = owner.querySelector("style[data-fourup]") ?? owner.createElement("style");
  style.setAttribute("data-fourup", "");
  style.textContent = `@layer fourup{${defaultsCss}${[...rules].join("")}}`;
  (owner.head ?? html).prepend(style);
};
