// Records the page's errors, its blocked requests and the kinds of canvas that it uses.

import { shared } from "../dom/shared.js";
import { wrap } from "../dom/wrap.js";

/** @type {{ errors: string[], blocked: string[], contexts: Set<string> }} */
export const diagnostics = shared("diagnostics", { errors: [], blocked: [], contexts: new Set() });
const MAX_RECORDED = 50;
/** @type {(list: string[], text: unknown) => unknown} */
const record = (list, text) => list.length < MAX_RECORDED && list.push(String(text).slice(0, 4096));
addEventListener("error", (event) => event.message && record(diagnostics.errors, event.message));
addEventListener("unhandledrejection", (event) => record(diagnostics.errors, event.reason?.message ?? event.reason));
addEventListener("securitypolicyviolation", (event) => record(diagnostics.blocked, event.blockedURI), true);

/** @type {Set<HTMLCanvasElement>} */
export const webglCanvases = shared("webglCanvases", new Set());
wrap(HTMLCanvasElement.prototype, "getContext", (proceed, canvas, [kind, options]) => {
  diagnostics.contexts.add(String(kind));
  // A WebGL canvas is otherwise cleared after the first picture of it.
  const context = proceed(kind, { ...options, preserveDrawingBuffer: true });
  if (context && String(kind).includes("webgl")) webglCanvases.add(canvas);
  return context;
});
