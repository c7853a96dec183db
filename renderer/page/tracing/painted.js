// Lists every box that paints and every text, with where it lies and when it is painted.

import { isRoot, ownText } from "../dom/elements.js";
import { documentIn, frameAround, pageBoxOf } from "../dom/frames.js";
import { boxOf, styleOf } from "../dom/native.js";
import { hostOf, roots } from "../dom/roots.js";
import { blocks } from "../theming/blocks.js";
import { svgPictureOf } from "../theming/svg-pictures.js";
import { areaOf, liesUnder, overlap, shareOf, sidesOf } from "./geometry.js";

/** @import { Part, Picture, Place } from "../messages.js" */
/** @import { Box } from "./geometry.js" */

/**
 * What an element takes from its ancestors.
 * @typedef {object} Inherited
 * @property {number[]} context
 * @property {number[]} flow
 * @property {number} opacity
 * @property {Box} clip
 * @property {boolean} altered A filter or a blend changes its colours.
 * @property {string} [letters] The first colour of a gradient that fills the letters.
 */

/** @typedef {Inherited & { order: number[] }} Position */
/** @typedef {Position & { element: Element, style: CSSStyleDeclaration, box: Box }} Item */
/** @typedef {{ colour: string | null, blend: string[], stops: string[], photo: boolean }} Paint */

/**
 * @typedef {object} LayerTraits
 * @property {boolean} isPseudo
 * @property {boolean} isPicture
 * @property {boolean} vague Its colour is not known: it is a drawing, blurred or masked.
 * @property {number} share Of the viewport.
 * @property {boolean} [hides] It is a picture that hides what is behind it. Worked out when first needed.
 * @property {Place | null} place
 */

/** @typedef {Position & { box: Box, drawing?: Element }} Doubt Where something is painted that no layer describes. */
/** @typedef {Item & Paint & LayerTraits} Layer A box that paints. */
/** @typedef {Item & { part: Part, ink: string, characters: number, picture?: Picture }} Run A text or an icon. */

const COLOURS = /(?:rgba?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g;
const SHAPES = "path,rect,circle,ellipse,polygon";
const INSET_FILL = /((?:rgba?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)) 0px 0px 0px ([\d.e+]+)px inset/g;
const HEAVY = /(?<![\d.])(?:[5-9]|\d{2,})[\d.e+]*px/; // More than a line's width.
const LETTER = 8; // Pixels. A thinner box hides no text.
const ICON = 96; // Pixels, on the shorter side.
const PICTURES = new Set(["img", "canvas", "video"]);

/** @type {(colour: string) => number} */
export const alphaOf = (colour) => Number(/(?:^rgba.*,|\/) ([\d.e-]+)\)$/.exec(colour)?.[1] ?? 1);

// A place in the order of painting is a list of numbers, compared from the front.
/** @type {(a: Position, b: Position) => number} */
export const byOrder = ({ order: a }, { order: b }) => {
  const at = a.findIndex((step, index) => step !== b[index]);
  return at < 0 ? 0 : a[at] < b[at] ? -1 : 1;
};

// The order of a box's own background, and the orders that its positioned and its other children start from.
/** @type {(style: CSSStyleDeclaration, above: Inherited, serial: number) => Pick<Position, "order" | "context" | "flow">} */
const stacked = (style, { context, flow }, serial) => {
  const level = parseInt(style.zIndex);
  const effects = [style.transform, style.translate, style.scale, style.filter, style.backdropFilter];
  const isolates = Number(style.opacity) < 1 || style.isolation === "isolate" || style.position === "fixed";
  if (!Number.isNaN(level) || isolates || effects.some((it) => it !== "none")) {
    context = [...context, level || 0, serial];
    return { order: [...context, -Infinity], context, flow: [...context, -0.5] };
  }
  if (style.position !== "static") flow = [...context, 0, serial];
  return { order: [...flow, serial], context, flow };
};

// What one box paints. Tiles and the fill of letters are not a ground.
/** @type {(style: CSSStyleDeclaration) => Paint} */
const paintOf = (style) => {
  const { backgroundImage: image, backgroundColor: colour } = style;
  const stops = image.includes("gradient(") && !image.includes("url(") ? (image.match(COLOURS) ?? []) : [];
  const inLetters = image !== "none" && style.backgroundClip === "text";
  const spreads = image !== "none" && !inLetters && !/^[\d.]+px/.test(style.backgroundSize);
  return {
    colour: alphaOf(colour) && !inLetters ? colour : null,
    blend: stops.filter(alphaOf),
    stops: spreads ? stops : [],
    photo: spreads && /url\("(?!data:image\/svg)/.test(image) && /cover|100%/.test(style.backgroundSize),
  };
};

/** @type {(style: CSSStyleDeclaration) => boolean} */
export const altersColours = (style) => style.mixBlendMode !== "normal" || /invert|brightness|contrast|opacity|url/.test(style.filter);

// Whether a box paints more than its layer says, or paints it in only a part of itself.
/** @type {(style: CSSStyleDeclaration) => boolean} */
const paintsUntraced = (style) =>
  (style.backgroundImage !== "none" && (!paintOf(style).stops.length || style.backgroundSize !== "auto")) ||
  style.borderImageSource !== "none" ||
  (style.backdropFilter !== "none" && !/^blur\([^()]*\)$/.test(style.backdropFilter)) ||
  (style.clipPath !== "none" && alphaOf(style.backgroundColor) > 0) ||
  HEAVY.test(style.borderWidth) ||
  (style.outlineStyle !== "none" && HEAVY.test(style.outlineWidth)) ||
  (style.boxShadow.includes("inset") && HEAVY.test(style.boxShadow));

export const listPainted = () => {
  /** @type {Doubt[]} */
  const doubts = [];
  /** @type {[Layer[], Run[]]} */
  const [layers, runs] = [[], []];
  let serial = 0;
  let hasLabelOnShape = false;
  /** @type {(element: Element, style: CSSStyleDeclaration, at: Position, whole: () => Box, isPseudo: boolean) => void} */
  const paint = (element, style, at, whole, isPseudo) => {
    const painted = paintOf(style);
    const isPicture = !isPseudo && PICTURES.has(element.localName);
    const isDrawing = !isPseudo && element.matches("svg,iframe") && !documentIn(element);
    const insets = style.boxShadow === "none" ? [] : [...style.boxShadow.matchAll(INSET_FILL)];
    const stripes = insets.filter(([, colour, reach]) => alphaOf(colour) && 2 * Number(reach) >= Math.min(...sidesOf(whole())));
    const isUntraced = isPicture || paintsUntraced(style) || (at.altered && painted.colour);
    if (isUntraced) doubts.push({ ...at, box: overlap(whole(), at.clip) });
    if (!(painted.colour || painted.blend.length || painted.photo || isPicture || isDrawing || stripes.length)) return;
    const vague = isDrawing || /blur\((?!0px)/.test(style.filter) || style.maskImage !== "none";
    const box = overlap(whole(), at.clip);
    const layer = { ...painted, ...at, element, isPseudo, isPicture, vague, box, share: shareOf(box), style, place: null };
    if (vague) doubts.push({ ...at, box, drawing: element.localName === "svg" ? element : undefined });
    layers.push(layer, ...stripes.reverse().map(([, colour]) => ({ ...layer, colour, blend: [], stops: [], photo: false })));
  };
  /** @type {(element: Element, above: Inherited) => void} */
  const visit = (element, above) => {
    const style = styleOf(element);
    if (style.display === "none" || style.opacity === "0") return;
    const frame = isRoot(element) && frameAround(element);
    let known = isRoot(element) && !frame ? new DOMRect(-1e6, -1e6, 2e6, 2e6) : null;
    const box = () => (known ??= pageBoxOf(frame || element));
    const at = { ...above, ...stacked(style, above, ++serial), opacity: above.opacity * Number(style.opacity) };
    if (isRoot(element) && !frame) at.order = [-Infinity, serial];
    at.altered ||= altersColours(style);
    if (style.position === "fixed") at.clip = everywhere;
    /** @type {(part: Part, ink: string, characters: number, holder?: Element) => unknown} */
    const write = (part, ink, characters, holder = element) =>
      runs.push({ ...at, order: [...at.flow, Infinity], element: holder, part, ink, characters, style, box: box() });
    /** @type {(part: Part, own: CSSStyleDeclaration, source?: string) => void} */
    const draw = (part, own, source) => {
      const shown = svgPictureOf(own, source);
      if (!shown) return;
      const { colour, ...declaration } = shown;
      const picture = { ...declaration, large: Math.min(...sidesOf(box())) > ICON };
      runs.push({ ...at, order: [...at.flow, Infinity], element, part, ink: colour, characters: 0, style, box: box(), picture });
    };
    if (style.visibility === "visible") {
      paint(element, style, at, box, false);
      draw("", style, /** @type {HTMLImageElement} */ (element).currentSrc);
      const characters = ownText(element);
      if (style.backgroundClip === "text") at.letters = paintOf(style).blend[0];
      if (characters && at.letters && !alphaOf(style.webkitTextFillColor)) write("letters", at.letters, characters);
      else if (characters || element.matches("svg,input,textarea,select")) write("", style.color, characters);
      if (/** @type {HTMLInputElement} */ (element).placeholder) write("::placeholder", styleOf(element, "::placeholder").color, 0);
    }
    if (style.overflow !== "visible") at.clip = overlap(at.clip, style.overflow === "auto" ? everywhere : box());
    /** @type {(part: "::before" | "::after") => void} */
    const pseudo = (part) => {
      const own = decorated.has(element) && styleOf(element, part);
      if (!own || own.content === "none" || own.display === "none") return;
      const [width, height] = [parseFloat(own.width), parseFloat(own.height)];
      draw(part, own);
      if (own.position === "absolute" && width * height >= 0.8 * areaOf(box())) {
        const opacity = at.opacity * Number(own.opacity);
        paint(element, own, { ...at, ...stacked(own, at, ++serial), opacity }, box, true);
      } else if (alphaOf(own.backgroundColor) || own.backgroundImage !== "none") {
        if (own.position !== "absolute" || Math.min(width, height) <= LETTER) return;
        const isPlaced = style.position !== "static" && own.transform === "none" && own.translate === "none";
        const placed = new DOMRect(box().left + parseFloat(own.left), box().top + parseFloat(own.top), width, height);
        doubts.push({ ...at, box: isPlaced ? placed : box() });
      } else if (own.content.length > 2) write(part, own.color, 0);
    };
    pseudo("::before");
    if (element.localName === "svg") {
      const { free, onShapes } = labelsOf(element);
      for (const label of free) write("fill", styleOf(label).fill, ownText(label), label);
      hasLabelOnShape ||= onShapes;
    } else {
      const shadow = roots.length > 1 ? roots.find((root) => hostOf(root) === element) : null;
      for (const child of [...(shadow?.children ?? []), ...element.children]) visit(child, at);
      const inner = documentIn(element)?.documentElement;
      if (inner) visit(inner, { ...at, clip: overlap(at.clip, box()) });
    }
    pseudo("::after");
  };
  const everywhere = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  const decorated = new Set(blocks.flatMap((it) => (it.pseudo && /content:/.test(it.text) ? it.elements : [])));
  visit(document.documentElement, { context: [], flow: [-0.5], opacity: 1, clip: everywhere, altered: false });
  return { layers: layers.sort(byOrder), runs, doubts, hasLabelOnShape };
};

// The texts of a drawing that stand on its ground, and whether others stand on its shapes.
/** @type {(drawing: Element) => { free: Element[], onShapes: boolean }} */
const labelsOf = (drawing) => {
  const labels = [...drawing.querySelectorAll("text,tspan")].filter(ownText);
  const shapes = labels.length ? [.../** @type {NodeListOf<SVGGeometryElement>} */ (drawing.querySelectorAll(SHAPES))] : [];
  const filled = shapes.filter((it) => styleOf(it).fill !== "none" && !it.closest("defs,clipPath,mask"));
  const boxes = filled.map(boxOf);
  const free = labels.filter((label) => {
    const box = boxOf(label);
    const middle = new DOMPoint(box.left + box.width / 2, box.top + box.height / 2);
    /** @type {(shape: SVGGeometryElement) => boolean} */
    const holds = (shape) => shape.isPointInFill(middle.matrixTransform(shape.getScreenCTM()?.inverse()));
    return !filled.some((shape, at) => liesUnder({ box: boxes[at] }, box) && holds(shape));
  });
  return { free, onShapes: free.length < labels.length };
};
