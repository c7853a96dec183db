// Keeps animations that script starts from depending on real frames.

import { stopIfTrusted } from "../dom/events.js";
import { changes } from "../dom/roots.js";
import { wrap } from "../dom/wrap.js";

/** @import { Around } from "../dom/wrap.js" */

wrap(Element.prototype, "animate", (proceed) => {
  const animation = proceed();
  animation.addEventListener("finish", stopIfTrusted);
  changes.count++;
  return animation;
});

// A view transition would hold a picture of the old page over the new one for as long as real frames take.
/** @type {Around<object>} */
const withoutTransition = (_, __, [options]) => {
  const done = Promise.resolve().then(options?.update ?? options);
  return { updateCallbackDone: done, ready: done, finished: done, types: new Set(), skipTransition() {} };
};
for (const { prototype } of [Document, Element]) {
  if ("startViewTransition" in prototype) wrap(prototype, "startViewTransition", withoutTransition);
}
