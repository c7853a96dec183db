// Waits for what the browser loads on its own time: pictures, fonts and code.

import { config } from "fourup:config";
import { loadFrames } from "../dom/frames.js";
import { realFetch, realTimeout, styleOf, yieldToBrowser } from "../dom/native.js";
import { documents, findFrames, queryAll } from "../dom/roots.js";
import { pending, scriptedImages, track } from "../overrides/requests.js";
import { blocks } from "../theming/blocks.js";

/** @type {WeakMap<HTMLImageElement, string>} */
const awaited = new WeakMap();

const trackImages = () => {
  for (const image of new Set([...scriptedImages, ...queryAll("img")])) {
    const source = `${image.src} ${image.srcset}`;
    if (awaited.get(image) === source) continue;
    awaited.set(image, source);
    if (image.loading === "lazy") image.loading = "eager";
    image.decode().catch(() => {});
  }
  scriptedImages.clear();
};

// Nothing tells a page when `import()` or an added <link> is done, so this asks the host until its count stands still.
export const hostIsIdle = async () => {
  const count = async () => {
    await new Promise((resolve) => realTimeout(resolve, 5));
    return (await realFetch(`${config.host}/requests`)).headers.get("count");
  };
  /** @type {string | null} */
  let before = null;
  for (let now = await count(); now !== before; now = await count()) before = now;
};

export const loadResources = async () => {
  let frames;
  do {
    findFrames();
    frames = loadFrames(queryAll("iframe")).map(track);
    trackImages();
    for (const face of documents().flatMap((it) => [...it.fonts])) {
      if (face.status === "unloaded" || face.status === "loading") track(face.load());
    }
    await Promise.all(pending);
    await yieldToBrowser();
  } while (pending.size || frames.length);
};

// Pictures that CSS or SVG name are fetched only when first drawn, which would be too late.
export const loadStyleImages = async () => {
  const sources = new Set(queryAll("image").map((image) => image.href.baseVal));
  for (const { text, elements, pseudo } of blocks.filter((block) => block.text.includes("url("))) {
    const values = pseudo || elements.length ? [text] : [];
    for (const element of elements) values.push(styleOf(element, pseudo).backgroundImage, styleOf(element, pseudo).maskImage);
    for (const [, source] of values.join().matchAll(/url\("((?:[^"\\]|\\.)*)"\)/g)) sources.add(source.replace(/\\(.)/g, "$1"));
  }
  for (const video of queryAll("video")) if (video.hasAttribute("poster")) sources.add(video.poster);
  for (const source of sources) if (!source.startsWith("#")) new Image().src = source;
  await loadResources();
};
