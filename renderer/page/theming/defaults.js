// What the browser paints unasked, and what SVG attributes paint, as rules that lose to every rule of the page's.
// The attributes themselves stay, since stylesheets select by them.

import { config } from "fourup:config";
import { styleOf } from "../dom/native.js";
import defaultsCss from "../styles/defaults.css" with { type: "text" };

const SVG_PAINTS = ["fill", "stroke", "stop-color", "color", "font-family"];

export const addDefaults = () => {
  const html = document.documentElement;
  const { color, colorScheme, fontFamily } = styleOf(html);
  /** @type {(element: Element | null) => boolean} */
  const isBare = (element) => !element || styleOf(element).background.startsWith("rgba(0, 0, 0, 0) none");
  const isDark = colorScheme === "dark" || (colorScheme.includes("dark") && config.mode === "dark");
  const canvas = isBare(html) && isBare(document.body) ? `background-color:${isDark ? "#121212" : "#fff"}` : "";
  const rules = new Set([`html{color:${color};font-family:${fontFamily};${canvas}}`]);
  const paints = SVG_PAINTS.map((name) => `[${name}]`).join();
  for (const shape of document.querySelectorAll(`:is(svg, svg *):is(${paints}):not(:is(mask, filter) *)`)) {
    for (const name of SVG_PAINTS) {
      const value = shape.getAttribute(name);
      if (!value || /^(?:none|currentcolor|url.*)$|[{};]/i.test(value) || !CSS.supports(name, value)) continue;
      rules.add(`${shape.localName}[${name}="${CSS.escape(value)}"]:not(:is(mask, filter) *){${name}:${value}}`);
    }
  }
  /** @type {(element: Element) => boolean} */
  const isUnset = (element) => styleOf(element).fill === "rgb(0, 0, 0)";
  const bare = "svg:not([fill], svg *, :has(mask))";
  const drawings = [...document.querySelectorAll(bare)];
  /** @type {(drawing: Element) => boolean} */
  const drawsBlack = (drawing) => [...drawing.querySelectorAll("text,path:not(defs *)")].some(isUnset);
  if (drawings.some(drawsBlack) && drawings.every((it) => it.parentElement && isUnset(it.parentElement))) {
    rules.add(`${bare}{fill:#000}`);
  }
  const style = document.querySelector("style[data-fourup]") ?? document.createElement("style");
  style.setAttribute("data-fourup", "");
  style.textContent = `@layer fourup{${defaultsCss}${[...rules].join("")}}`;
  (document.head ?? html).prepend(style);
};
