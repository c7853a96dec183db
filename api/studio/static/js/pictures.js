// Pictures are fetched, not linked: that can carry the API key, be aborted, and tell why a render failed.

import { request, urlOf } from "./api.js";
import { messageOf } from "./feedback.js";

/** @import { Query } from "./types.js" */
/** @typedef {Query<"GET /v1/render/{bundle}.{extension}">} RenderQuery */

// A browser opens six connections to a server. Thumbnails must leave some for a slider's requests.
const AT_ONCE = 3;
const THUMBNAIL_WIDTH = 720;

/** An <img> that is decoded, so it appears whole. @param {string} url @param {string} alt @param {AbortSignal} [signal] */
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

/** @type {Set<Picture>} */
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
    for (const { target, isIntersecting } of entries) {
      if (target instanceof Picture) waiting[isIntersecting && !target.dataset.state ? "add" : "delete"](target);
    }
    advance();
  },
  { rootMargin: "200px" },
);

/** A placeholder that loads its picture once it is in view, and gives up when it leaves the page. */
class Picture extends HTMLElement {
  url = "";
  alt = "";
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
      this.textContent = messageOf(error);
      this.dataset.state = "failed";
    }
  }
}
customElements.define("fu-picture", Picture);

/** @param {string} url */
export const picture = (url, alt = "") => Object.assign(new Picture(), { url, alt });

/** @param {string} bundle @param {RenderQuery} query @param {string} [alt] */
export const rendered = (bundle, query, alt) =>
  picture(urlOf("GET /v1/render/{bundle}.{extension}", { path: { bundle, extension: "webp" }, query }), alt);

/** @param {string} bundle @param {RenderQuery} query */
export const thumbnail = (bundle, query = {}) => rendered(bundle, { ...query, thumbnail: THUMBNAIL_WIDTH });
