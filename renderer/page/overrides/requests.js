// Tracks the requests that script makes, so that the clock can wait for all of them.

import { firstEvent } from "../dom/events.js";
import { changes } from "../dom/roots.js";
import { wrap } from "../dom/wrap.js";

export const pending = new Set();
export const track = (promise) => {
  const tracked = promise.catch(() => {}).then(() => pending.delete(tracked));
  pending.add(tracked);
  return promise;
};
// Answers reach the page in the order in which it asked.
let lastAnswer = Promise.resolve();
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

export const scriptedImages = new Set();
wrap(HTMLImageElement.prototype, "src", (proceed, image) => (scriptedImages.add(image), changes.count++, proceed()), "set");
