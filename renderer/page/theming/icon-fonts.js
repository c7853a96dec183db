// Finds the page's icon fonts by what they draw, since their names may be anything.

import { styleOf } from "../dom/native.js";
import { documents, queryAll } from "../dom/roots.js";
import { blocks } from "./blocks.js";

const PRIVATE = /^[\p{Co}\s]+$/u;
const WORD = /^[\w-]{2,40}$/;
const SIZE = 100; // Pixels.
const MAX_TRIED = 40; // Texts of one family.
const COLLAPSED = 0.3; // The share of a word's width by which no kerning, and no ligature of letters, changes it.

/** @type {(stack: string) => string[]} */
export const familiesIn = (stack) => stack.split(",").map((name) => name.trim().replace(/^(["'])(.*)\1$/, "$2").toLowerCase());

/** @type {Set<string>} */
export const iconFamilies = new Set();

/** @type {(owner: Document, family: string, texts: string[]) => boolean} */
const drawsIcons = (owner, family, texts) => {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new (owner.defaultView ?? window).OffscreenCanvas(1, 1).getContext("2d"));
  /** @type {(text: string, stack?: string) => TextMetrics} */
  const measured = (text, stack = `"${CSS.escape(family)}",serif`) => {
    context.font = `${SIZE}px ${stack}`;
    return context.measureText(text);
  };
  /** @type {(text: string, stack?: string) => string} */
  const shapeOf = (text, stack) => {
    const { width, actualBoundingBoxAscent: top, actualBoundingBoxLeft: left, actualBoundingBoxRight: right } = measured(text, stack);
    return `${width} ${top} ${left} ${right}`;
  };
  /** @type {(text: string) => boolean} */
  const has = (text) => shapeOf(text) !== shapeOf(text, "serif");
  /** @type {(word: string) => boolean} */
  const isLigature = (word) => {
    const [whole, letters] = [measured(word).width, [...word].reduce((sum, it) => sum + measured(it).width, 0)];
    const isBlank = [...word].every((it) => !measured(it).actualBoundingBoxAscent);
    return isBlank || Math.abs(whole - letters) > COLLAPSED * Math.max(whole, letters);
  };
  if (texts.some((text) => (PRIVATE.test(text) ? has(text) : WORD.test(text) && isLigature(text)))) return true;
  // Older ones put pictures in the place of letters or symbols.
  const own = texts.filter(has);
  const hasAlphabet = [..."aeilnost"].every(has) && measured("i").width < 0.7 * SIZE;
  return own.length > 0 && own.every((text) => [...text].length === 1) && !hasAlphabet;
};

// Returns their names in lower case.
export const findIconFonts = () => {
  for (const owner of documents()) {
    /** @type {Map<string, Set<string>>} */
    const written = new Map([...owner.fonts].filter((face) => face.status === "loaded").map((face) => [familiesIn(face.family)[0], new Set()]));
    if (!written.size) continue;
    /** @type {(style: CSSStyleDeclaration, text: string) => void} */
    const note = (style, text) => {
      for (const texts of text ? familiesIn(style.fontFamily).map((name) => written.get(name)) : []) {
        if (texts && (texts.size < MAX_TRIED || PRIVATE.test(text))) texts.add(text);
      }
    };
    for (const element of queryAll("body :not(script, style, :empty)")) {
      const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
      const text = texts.map((node) => node.nodeValue).join("").trim();
      note(styleOf(element), text.match(/\p{Co}/u)?.[0] ?? text);
    }
    for (const { pseudo, elements } of blocks.filter((it) => it.pseudo && it.text.includes("content:"))) {
      for (const style of elements.slice(0, MAX_TRIED).map((it) => styleOf(it, pseudo))) note(style, /^"(.*?)"/.exec(style.content)?.[1].trim() ?? "");
    }
    for (const [family, texts] of written) if (drawsIcons(owner, family, [...texts])) iconFamilies.add(family);
  }
  return [...iconFamilies];
};
