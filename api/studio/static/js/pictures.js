// Pictures are fetched, not linked: that can carry the API key, be aborted, and tell why a render failed.

import { path, request } from "./api.js";

// A browser opens six connections to a server. Thumbnails must leave some for a slider's requests.
const AT_ONCE = 3;
const THUMBNAIL_WIDTH = 720;

/** An <img> that is decoded, so it appears whole. */
export async function loadImage(url, alt, signal) {
  const blob = await (await request(url, { signal })).blob();
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob), alt, draggable: false });
  try {
    await new Promise((resolve, reject) => {
      image.onload = resolve;
      image.onerror = () => reject(new Error("The picture arrived damaged."));
    });
    await image.decode().catch(() => {}); // It refuses when memory is short, and the picture is then decoded as it is drawn.
  } finally {
    URL.revokeObjectURL(image.src);
  }
  signal?.throwIfAborted();
  return image;
}

const waiting = new Set();
let running = 0;

function advance() {
  for (const element of waiting) {
    // One with a description is the subject of its page or dialog, and does not wait behind thumbnails.
    if (running >= AT_ONCE && !element.alt) continue;
    waiting.delete(element);
    running += 1;
    element.load().finally(() => {
      running -= 1;
      advance();
    });
  }
}

const onScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) waiting[isIntersecting && !target.dataset.state ? "add" : "delete"](target);
    advance();
  },
  { rootMargin: "200px" },
);

/** A placeholder that loads its picture once it is in view, and gives up when it leaves the page. */
class Picture extends HTMLElement {
  #controller = new AbortController();

  connectedCallback() {
    if (this.url) onScreen.observe(this);
  }

  disconnectedCallback() {
    onScreen.unobserve(this);
    waiting.delete(this);
    this.#controller.abort();
  }

  async load() {
    this.dataset.state = "loading";
    try {
      this.replaceChildren(await loadImage(this.url, this.alt, this.#controller.signal));
      this.dataset.state = "ready";
    } catch (error) {
      this.textContent = error.message;
      this.dataset.state = "failed";
    }
  }
}
customElements.define("fu-picture", Picture);

export const picture = (url, alt = "") => Object.assign(new Picture(), { url, alt });

export const rendered = (bundle, options, alt) => picture(path`v1/render/${bundle}.webp?${options}`, alt);

export const thumbnail = (bundle, options = {}) => rendered(bundle, { ...options, thumbnail: THUMBNAIL_WIDTH });
