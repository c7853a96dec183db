// Tracks the requests that script makes, so that the clock can wait for all of them.

import { firstEvent } from "../dom/events.js";
import { changes } from "../dom/roots.js";
import { isFrame, shared } from "../dom/shared.js";
import { wrap } from "../dom/wrap.js";

/** @import { Around } from "../dom/wrap.js" */

/** @type {Set<Promise<unknown>>} */
export const pending = shared("pending", new Set());
// The outermost page does the waiting, since the promises of a frame that has gone never settle.
/** @type {(promise: Promise<unknown>, frame: Window | null) => void} */
const awaitInPage = shared("awaitInPage", (promise, frame) => {
  /** @type {Promise<unknown>} */
  const tracked = new Promise((resolve) => {
    promise.then(resolve, resolve);
    frame?.addEventListener("pagehide", resolve);
  }).then(() => pending.delete(tracked));
  pending.add(tracked);
});
/** @type {<Value>(promise: Promise<Value>) => Promise<Value>} */
export const track = (promise) => (awaitInPage(promise, isFrame ? window : null), promise);
// Answers reach the page in the order in which it asked.
/** @type {Promise<unknown>} */
let lastAnswer = Promise.resolve();
/** @type {Around<object>} */
const inOrder = (proceed) => {
  const answer = proceed();
  lastAnswer = Promise.allSettled([lastAnswer, answer]);
  return track(lastAnswer.then(() => answer));
};
wrap(window, "fetch", inOrder);
wrap(window, "createImageBitmap", inOrder);
wrap(SubtleCrypto.prototype, "digest", inOrder);
wrap(HTMLImageElement.prototype, "decode", inOrder);
for (const name of ["json", "text", "blob", "arrayBuffer"]) wrap(Response.prototype, name, inOrder);
wrap(XMLHttpRequest.prototype, "send", (proceed, request) => {
  proceed();
  if (request.readyState !== XMLHttpRequest.DONE) track(firstEvent(request, "loadend"));
});

/** @type {Set<HTMLImageElement>} */
export const scriptedImages = shared("scriptedImages", new Set());
wrap(HTMLImageElement.prototype, "src", (proceed, image) => (scriptedImages.add(image), changes.count++, proceed()), "set");
