// Reads where the dyes of renderer/theming/tracing.py show: which boxes they fill, and what each text is painted over.

import { hashOf } from "../dom/hash.js";
import { isDoubtful } from "./doubts.js";
import { areaOf, liesUnder } from "./geometry.js";
import { alphaOf, byOrder, listPainted } from "./painted.js";

/** @import { Place, Tint, Traced, TracedFill, TracedText } from "../messages.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Item, Layer } from "./painted.js" */

/** @typedef {(box: Box) => Layer[]} Near */

const WHOLE = 0.9; // Of the viewport.
const PANEL = 0.03;
const SOLID = 0.75; // Opacity from which what lies behind hardly counts.
const THIN = 3; // Pixels. A filled box no thicker is a divider.
const WATERMARK = 96; // Pixels of font size.
const BAND = 256; // Pixels.
const MAX_GROUNDS = 12;

// A canvas of sparks and a cut-out logo show what is behind them.
/** @type {(picture: Element) => boolean} */
const hidesItsGround = (picture) => {
  try {
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(8, 8).getContext("2d"));
    context.drawImage(/** @type {CanvasImageSource} */ (picture), 0, 0, 8, 8);
    return context.getImageData(0, 0, 8, 8).data.filter((value, at) => at % 4 === 3 && value > 200).length > 48;
  } catch {
    return picture.localName !== "canvas"; // It is from another origin.
  }
};

/** @type {(layer: Layer) => boolean} */
const isPhoto = (layer) =>
  layer.opacity >= 0.5 && (layer.photo || (layer.isPicture && (layer.hides ??= hidesItsGround(layer.element))));

/** @type {(layer: Layer, least: number) => boolean} */
const isSolid = ({ colour, stops, opacity }, least) =>
  (colour !== null && alphaOf(colour) * opacity >= least) ||
  (stops.length > 0 && stops.every((stop) => alphaOf(stop) * opacity >= least));

// Finds the layers that are level with a box, in order, without going through a whole long page for each.
/** @type {(layers: Layer[]) => Near} */
const indexOf = (layers) => {
  /** @type {Map<number, Layer[]>} */
  const bands = new Map();
  return ({ top, bottom }) => {
    const from = Math.floor((top + bottom) / 2 / BAND) * BAND;
    /** @type {(layer: Layer) => boolean} */
    const isLevel = ({ box }) => box.top <= from + BAND && box.bottom >= from;
    const level = bands.get(from) ?? layers.filter(isLevel);
    bands.set(from, level);
    return level;
  };
};

// The layers that show behind a box, from the lowest up, out of those that are painted before it.
/** @type {(near: Near, item: Item) => Layer[]} */
const behind = (near, item) => {
  const layers = near(item.box);
  const found = [];
  for (let at = layers.length - 1; at >= 0; at--) {
    const layer = layers[at];
    if (!liesUnder(layer, item.box) || byOrder(layer, item) >= 0) continue;
    if (layer.vague && layer.element.contains(item.element)) continue;
    found.unshift(layer);
    if (!layer.vague && (isPhoto(layer) || isSolid(layer, 1))) break;
  }
  return found;
};

/** @type {(stack: Layer[]) => boolean} */
const showsPhoto = (stack) => stack.length > 0 && isPhoto(stack[0]) && !stack.slice(1).some((it) => isSolid(it, SOLID));

// One colour does different work as the canvas, a fade into it, a panel, a veil over a picture or a page, or a divider.
/** @type {(layer: Layer, near: Near, photos: Layer[]) => Place | null} */
const placeOf = (layer, near, photos) => {
  const [width, height] = [layer.box.right - layer.box.left, layer.box.bottom - layer.box.top];
  if (layer.isPseudo || layer.vague) return null;
  if (Math.min(width, height) <= THIN && Math.max(width, height) >= 12) return "line";
  if (isSolid(layer, SOLID)) return layer.share >= WHOLE ? "canvas" : layer.share >= PANEL ? "panel" : null;
  if (layer.share >= WHOLE && layer.colour && layer.style.position === "fixed") return "veil";
  if (photos.some((photo) => liesUnder(photo, layer.box) && byOrder(photo, layer) < 0)) return "veil";
  const fades = layer.stops.some((stop) => !alphaOf(stop));
  return fades && behind(near, layer)[0]?.share >= WHOLE ? "fade" : null;
};

// A layer as colours to lay over each other. The stops of a gradient add up to their mean.
/** @type {(layer: Layer, seenAt?: number) => Tint[]} */
const tintsOf = ({ colour, stops, place, opacity }, seenAt = 1) => {
  const tints = [];
  const strength = Math.min(opacity / seenAt, 1);
  let left = 1;
  for (const stop of stops.slice(0, 6).filter(alphaOf).reverse()) {
    const weight = strength / Math.min(stops.length, 6);
    tints.unshift({ colour: stop, place, weight: Number(Math.min(weight / left, 1).toFixed(2)) });
    left -= weight * alphaOf(stop);
  }
  return colour ? [{ colour, place, weight: Number(strength.toFixed(2)) }, ...tints] : tints;
};

/** @type {(marking: boolean) => Traced} */
export const trace = (marking) => {
  const { layers, runs, doubts, hasLabelOnShape } = listPainted();
  /** @type {[Map<string, TracedFill>, Map<number, TracedText>, Map<string, string[]>, Map<Element, number[]>]} */
  const [fills, texts, blends, inks] = [new Map(), new Map(), new Map(), new Map()];
  const near = indexOf(layers);
  const photos = layers.filter((layer) => areaOf(layer.box) > 10000 && isPhoto(layer));
  for (const layer of layers) {
    layer.place = placeOf(layer, near, photos);
    for (const colour of [layer.colour, ...layer.blend].filter((it) => it !== null)) {
      const place = colour === layer.colour || layer.stops.length ? layer.place : null;
      const key = `${colour} ${place} ${colour === layer.colour}`;
      const fill = fills.get(key) ?? { colour, place, flat: colour === layer.colour, count: 0, largest: 0 };
      fills.set(key, { ...fill, count: fill.count + 1, largest: Math.max(fill.largest, layer.share) });
    }
    if (layer.blend.length > 1) blends.set(`${layer.blend}`, layer.blend);
  }
  for (const run of runs.filter((it) => areaOf(it.box))) {
    const { element, part, ink, characters, style, picture = null } = run;
    const stack = behind(near, run).filter((layer) => !(picture && layer.isPicture && layer.element === element));
    const clear = stack.filter((layer) => !layer.vague);
    const pictured = showsPhoto(clear);
    const grounds = pictured ? [] : clear.flatMap((it) => tintsOf(it, run.opacity)).slice(-MAX_GROUNDS);
    const isIcon = element.localName === "svg" || !!picture;
    const ornament = isIcon || clear.length < stack.length || parseFloat(style.fontSize) >= WATERMARK;
    const doubtful = characters > 0 && (hasLabelOnShape || isDoubtful(run, doubts, clear.find((it) => isSolid(it, 1))));
    const kind = { part, ink, grounds, pictured, ornament, doubtful, picture, opacity: Number(run.opacity.toFixed(2)) };
    const mark = hashOf(JSON.stringify(kind));
    const text = texts.get(mark) ?? { ...kind, mark, count: 0, characters: 0, room: 0 };
    const room = Math.max(text.room, clear.find((it) => tintsOf(it).length)?.share ?? 0);
    texts.set(mark, { ...text, count: text.count + 1, characters: text.characters + characters, room });
    inks.set(element, [...(inks.get(element) ?? []), mark]);
  }
  if (marking) {
    for (const [element, marks] of inks) element.setAttribute("data-fu-ink", marks.join(" "));
    for (const { element, place } of layers) if (place) element.setAttribute("data-fu-place", place);
  }
  const canvas = layers.findLast((layer) => layer.share >= 0.6 && !layer.vague && isSolid(layer, 0.9));
  return {
    fills: [...fills.values()],
    texts: [...texts.values()],
    blends: [...blends.values()],
    canvas: canvas ? tintsOf(canvas) : [],
  };
};
