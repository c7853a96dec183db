// Frames whose documents are the bundle's own, and where their content lies on the page.

import { boxOf, realTimeout, styleOf } from "./native.js";

const POLL = 5; // Milliseconds.
const MAX_POLLS = 2000; // A frame that the browser declines to load says nothing of it.

/** @type {(element: Element) => Document | null} */
export const documentIn = (element) =>
  element.localName === "iframe" ? /** @type {HTMLIFrameElement} */ (element).contentDocument : null;

/** @type {(element: Element) => Element | null | undefined} */
export const frameAround = (element) => (element.ownerDocument === document ? null : element.ownerDocument.defaultView?.frameElement);

// A box from within an element's document, measured from the corner of the outermost viewport.
/** @type {(element: Element, box?: DOMRect) => DOMRect} */
export const pageBoxOf = (element, box = boxOf(element)) => {
  const frame = frameAround(element);
  if (!frame) return box;
  const [outer, style] = [pageBoxOf(frame), styleOf(frame)];
  const left = outer.left + frame.clientLeft + parseFloat(style.paddingLeft);
  const top = outer.top + frame.clientTop + parseFloat(style.paddingTop);
  return new DOMRect(left + box.left, top + box.top, box.width, box.height);
};

/** @type {WeakMap<HTMLIFrameElement, string>} */
const awaited = new WeakMap();

/** @type {(frame: HTMLIFrameElement) => Promise<void>} */
const untilLoaded = async (frame) => {
  /** @type {(inner: Document | null) => boolean} */
  const isLoaded = (inner) => !!inner && inner.URL !== "about:blank" && inner.readyState === "complete";
  for (let polls = 0; polls < MAX_POLLS && frame.isConnected && !isLoaded(frame.contentDocument); polls++) {
    await new Promise((resolve) => realTimeout(resolve, POLL));
  }
};

// Gives a promise for each of these frames that has a new document of the bundle's to load.
/** @type {(frames: HTMLIFrameElement[]) => Array<Promise<void>>} */
export const loadFrames = (frames) =>
  frames.flatMap((frame) => {
    const name = frame.hasAttribute("srcdoc") ? "srcdoc" : "src";
    const source = frame.getAttribute(name) ?? "";
    const isOwn = name === "srcdoc" || (source && URL.parse(frame.src)?.origin === location.origin);
    if (!isOwn || awaited.get(frame) === source) return [];
    awaited.set(frame, source);
    if (frame.loading === "lazy") frame.loading = "eager";
    if (frame.hasAttribute("sandbox") && !frame.sandbox.contains("allow-same-origin")) {
      // No skin reaches another origin. The page's own policy and sandbox hold in the frame as before.
      frame.sandbox.add("allow-same-origin");
      frame.setAttribute(name, source);
    }
    return [untilLoaded(frame)];
  });
