// Finds the SVG pictures that have one colour, and makes a copy of each that can be given another.
// No stylesheet reaches into a picture, so a skin puts that copy in its place.

import { realFetch, styleOf } from "../dom/native.js";
import { queryAll } from "../dom/roots.js";
import { blocks } from "./blocks.js";

/** @import { Picture } from "../messages.js" */

const INK = "FOURUP-INK"; // renderer/theming/skin.py puts the colour here.
const SVG = /^data:image\/svg|\.svg(?:$|[?#])/i;
const URLS = /url\("((?:[^"\\]|\\.)*)"\)/g;
const MAX_PICTURES = 200;
const MAX_LENGTH = 1 << 16; // Characters. A larger one is an illustration.
const SIDE = 48; // Pixels at which a picture is looked at.
const ALIKE = 24; // Of 255, between channels. The edge of a shape is rounded by about half of that.

/** @type {Map<string, { colour: string, copy: string } | null>} */
const found = new Map();

/** @type {(value: string) => string[]} */
const sourcesIn = (value) => [...value.matchAll(URLS)].map(([, source]) => source.replace(/\\(.)/g, "$1"));

// The colour of a picture that has only one, and some clear ground around it.
/** @type {(source: string) => Promise<string | null>} */
const onlyColourOf = async (source) => {
  const image = Object.assign(new Image(), { src: source });
  await image.decode();
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(SIDE, SIDE).getContext("2d"));
  context.drawImage(image, 0, 0, SIDE, SIDE);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  const pixels = Array.from({ length: SIDE * SIDE }, (_, at) => data.subarray(4 * at, 4 * at + 4));
  const strongest = pixels.reduce((best, it) => (it[3] > best[3] ? it : best));
  const inked = pixels.filter((it) => it[3] > strongest[3] / 2);
  const isOne = inked.every((it) => [0, 1, 2].every((at) => Math.abs(it[at] - strongest[at]) <= ALIKE));
  return isOne && inked.length && inked.length < 0.95 * pixels.length ? `#${new Uint8Array(strongest.subarray(0, 3)).toHex()}` : null;
};

/** @type {(source: string) => Promise<{ colour: string, copy: string } | null>} */
const read = async (source) => {
  const markup = await (await realFetch(source)).text();
  const colour = markup.length <= MAX_LENGTH && (await onlyColourOf(source));
  if (!colour) return null;
  const drawing = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  // A flood through the picture's own opacity colours it however its shapes are painted.
  const flood = `<feFlood flood-color="${INK}"/><feComposite in2="SourceAlpha" operator="in"/>`;
  drawing.insertAdjacentHTML("beforeend", `<filter xmlns="${drawing.namespaceURI}" id="fourup-ink">${flood}</filter>`);
  drawing.setAttribute("filter", "url(#fourup-ink)");
  const text = encodeURIComponent(new XMLSerializer().serializeToString(drawing));
  return { colour, copy: `url("data:image/svg+xml,${text}${new URL(source).hash}")` };
};

export const findSvgPictures = async () => {
  const sources = new Set(queryAll("img").map((image) => image.currentSrc));
  if (blocks.some(({ text }) => /url\(.*svg/i.test(text))) {
    for (const { elements, pseudo } of blocks.filter(({ text }) => /(?:background(?:-image)?|content):[^;]*(?:url|var)\(/.test(text))) {
      for (const style of elements.map((it) => styleOf(it, pseudo))) {
        for (const source of sourcesIn(`${style.backgroundImage} ${style.content}`)) sources.add(source);
      }
    }
  }
  const drawings = [...sources].filter((source) => SVG.test(source) && (source.startsWith("data:") || source.startsWith(origin)));
  await Promise.all(drawings.slice(0, MAX_PICTURES).map(async (it) => found.set(it, await read(it).catch(() => null))));
};

// The picture of one colour that a box shows, if any, as the declaration that shows its copy.
/** @type {(style: CSSStyleDeclaration, source?: string) => (Omit<Picture, "large"> & { colour: string }) | null} */
export const svgPictureOf = (style, source = "") => {
  // Its author has already fitted a filtered one to the page.
  if (!found.size || style.filter !== "none") return null;
  const shown = found.get(source);
  if (shown) return { name: "content", value: shown.copy, colour: shown.colour };
  for (const name of ["background-image", "content"]) {
    const drawn = style.getPropertyValue(name);
    const colour = sourcesIn(drawn).map((it) => found.get(it)).find(Boolean)?.colour;
    if (!colour || drawn.replace(URLS, "").includes("gradient(")) continue;
    const value = drawn.replace(URLS, (url) => {
      const picture = found.get(sourcesIn(url)[0]);
      return picture?.colour === colour ? picture.copy : url;
    });
    return { name, value, colour };
  }
  return null;
};
