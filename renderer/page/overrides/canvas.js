// Gives the colours and fonts of 2D canvases to the theme. The first load reports each as a declaration, which gets a
// slot like any other. On a load under a skin, what that skin puts in the slot is drawn in its place.

import { config } from "fourup:config";
import { styleOf } from "../dom/native.js";
import { shared } from "../dom/shared.js";
import { wrap } from "../dom/wrap.js";

/** @import { ReportedBlock } from "../messages.js" */
/** @import { Around } from "../dom/wrap.js" */

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

const MAX_DECLARATIONS = 256; // More are the frames of a fade, or the pixels of a picture.
const GREY = 40; // Of 255, between channels.

// Each declaration, with the value that is drawn for it.
const drawn = shared("canvas declarations", /** @type {Map<string, string>} */ (new Map()));
const painted = shared("painted canvases", /** @type {Set<HTMLCanvasElement>} */ (new Set()));
/** @type {WeakSet<Context>} */
const pictured = new WeakSet();

/** @type {(text: string) => string} */
const keyOf = (text) => `canvas{${text}`;

/** @type {(property: string, value: string) => string} */
const themed = (property, value) => {
  const text = `${property}:${value}`;
  if (!drawn.has(text) && (config.skin || drawn.size < MAX_DECLARATIONS)) {
    const [, before = "", slot, after = ""] = /^(.*?)var\((--fu-[\w-]+),.*\)(.*)$/.exec(config.edits[keyOf(text)]?.edits[0][1] ?? "") ?? [];
    const filling = slot && styleOf(document.documentElement).getPropertyValue(slot);
    drawn.set(text, filling ? before + filling + after : value);
  }
  return drawn.get(text) ?? value;
};

// A context spells an sRGB colour in hex, or as rgba().
/** @type {(colour: string) => boolean} */
const isGrey = (colour) => {
  const channels = colour[0] === "#" ? [...Uint8Array.fromHex(colour.slice(1))] : (/^rgba\((\d+), (\d+), (\d+)/.exec(colour)?.slice(1).map(Number) ?? [0, 255]);
  return Math.max(...channels) - Math.min(...channels) < GREY;
};

// The page's script still reads back the style that it set.
/** @type {(style: "fillStyle" | "strokeStyle", propertyOf: (context: Context, colour: string) => string) => Around<Context>} */
const painting = (style, propertyOf) => (proceed, context) => {
  const own = context[style];
  if (pictured.has(context) || context.canvas.width * context.canvas.height <= 1) return proceed();
  if ("style" in context.canvas) painted.add(context.canvas);
  const colour = typeof own === "string" ? themed(propertyOf(context, own), own) : own;
  if (colour === own) return proceed();
  context[style] = colour;
  try {
    return proceed();
  } finally {
    context[style] = own;
  }
};

/** @type {Around<Context>} */
const picturing = (proceed, context, [source, ...numbers]) => {
  const [width, height] = numbers.length > 2 ? numbers.slice(-2) : [source?.width, source?.height];
  const { canvas } = context;
  if (source?.getContext && "style" in canvas) painted.add(canvas);
  // What is drawn over a photograph keeps its colour, as the photograph does.
  if (!source?.getContext && width * height > (canvas.width * canvas.height) / 2) pictured.add(context);
  return proceed();
};

const filling = painting("fillStyle", () => "fill");
const stroking = painting("strokeStyle", (context, colour) => (context.lineWidth <= 1 && isGrey(colour) ? "border-color" : "stroke"));
const writing = painting("fillStyle", () => "color");
const PAINTERS = { fill: filling, fillRect: filling, stroke: stroking, strokeRect: stroking, fillText: writing, strokeText: stroking };

for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
  for (const [name, around] of Object.entries({ ...PAINTERS, drawImage: picturing })) wrap(prototype, name, around);
}
wrap(CanvasRenderingContext2D.prototype, "font", (proceed, _, [font]) => proceed(themed("font", String(font))), "set");
wrap(CanvasGradient.prototype, "addColorStop", (proceed, _, [offset, colour]) => proceed(offset, themed("stop-color", String(colour))));

// None, unless a canvas that script has painted is on show.
/** @type {() => ReportedBlock[]} */
export const canvasBlocks = () =>
  [...painted].some((canvas) => canvas.checkVisibility())
    ? [...drawn.keys()].map((text) => ({ key: keyOf(text), selector: "canvas", text, count: 1, root: false }))
    : [];
