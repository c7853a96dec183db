// The live preview: a script-free snapshot that takes each new skin, under the real screenshot once the look rests.

import { local, request } from "../api.js";
import { $, $$, clone, fill, styled } from "../dom.js";
import { Region, pause } from "../feedback.js";
import { loadImage } from "../pictures.js";
import { sizeOf } from "./stimulus.js";

/** @import { Skin } from "#api" */
/** @import { About } from "./skins.js" */

const REST_MS = 250; // Longer than the gaps in a slow drag, in which a render would only be thrown away.

const view = $("#preview");
const screen = $(".screen", view);
const region = new Region(view, "This look could not be shown");
/** @type {{ url: string, frame: Promise<HTMLIFrameElement> } | null} */
let snapshot = null;

/** @param {string} source @param {string} label */
function mark(source, label) {
  screen.dataset.source = source;
  fill(view, { source: label });
}

/** The frame stays hidden until it has its skin. The request before it is what can tell why a page fails. @param {string} url */
async function framed(url) {
  await (await request(url)).blob();
  const frame = /** @type {HTMLIFrameElement} */ (clone("snapshot", {}, { src: local(url), className: "waiting" }));
  await new Promise((resolve) => {
    frame.onload = resolve;
    screen.prepend(frame);
  });
  return frame;
}

/** @param {string} url */
function frameFor(url) {
  if (snapshot?.url === url) return snapshot.frame;
  const own = { url, frame: framed(url) };
  own.frame.catch(() => snapshot === own && (snapshot = null));
  snapshot = own;
  return own.frame;
}

/** @param {Skin} skin @param {About} about */
export function showSkin(skin, { stimulus, current }) {
  region.load(async (signal) => {
    const frame = await frameFor(skin.snapshot);
    signal.throwIfAborted();
    $("#fourup-skin", /** @type {Document} */ (frame.contentDocument)).textContent = skin.css;
    frame.className = "";
    for (const other of $$(":scope > *", screen)) if (other !== frame) other.remove();
    const { width, height } = sizeOf(stimulus.viewport);
    styled(view, { width, height });
    fill(view, { size: `${width} × ${height}` });
    mark("live", "Live preview");
    if (!current) return;
    await pause(REST_MS, signal);
    screen.append(await loadImage(skin.url, "A screenshot of the bundle in this look", signal));
    mark("screenshot", "Exact screenshot");
  });
}

export function markStale() {
  region.load((signal) => new Promise((resolve) => signal.addEventListener("abort", resolve)));
}

/** @param {unknown} error @param {() => void} retry */
export const showFailure = (error, retry) => region.fail(error, retry);

new ResizeObserver(([{ contentRect }]) => styled(screen, { shown: contentRect.width })).observe(screen);
