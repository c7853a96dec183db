// Records what the page asked for and how much it depends on it. renderer/scenes/needs.py judges that.

import { shared } from "../dom/shared.js";
import { wrap } from "../dom/wrap.js";

/** @import { AwaitedRequest, FailedElement } from "../messages.js" */

const MAX_RECORDED = 1000;
const MAX_LOGGED = 20;

/** @type {{ failed: FailedElement[], awaited: AwaitedRequest[], logged: string[] }} */
export const recorded = shared("needs", { failed: [], awaited: [], logged: [] });

/** @type {WeakSet<Element>} */
let writtenLinks = new WeakSet();
document.addEventListener("readystatechange", () => (writtenLinks = new WeakSet(document.querySelectorAll("link"))), { once: true });

/** @type {(link: HTMLLinkElement) => boolean} */
const isHint = (link) => {
  const { relList, media } = link;
  // Bundlers add one of these just before they import its module.
  if (relList.contains("modulepreload")) return document.readyState === "loading" || writtenLinks.has(link);
  if (link.hasAttribute("onload")) return false; // It becomes a stylesheet for the screen once it has come.
  return !relList.contains("stylesheet") || relList.contains("alternate") || !matchMedia(media || "all").matches;
};

addEventListener(
  "error",
  ({ target }) => {
    if (recorded.failed.length >= MAX_RECORDED) return;
    if (target instanceof HTMLScriptElement && target.src) {
      recorded.failed.push({ url: target.src, kind: "script", role: target.async && !target.onload ? "background" : "needed" });
    } else if (target instanceof HTMLLinkElement) {
      const kind = target.relList.contains("stylesheet") || target.as === "style" ? "stylesheet" : "script";
      recorded.failed.push({ url: target.href, kind, role: isHint(target) ? "hint" : "needed" });
    }
  },
  true,
);

// A framework that catches an error says so here.
wrap(console, "error", (proceed, _, values) => {
  const error = values.find((value) => value instanceof Error);
  if (error && recorded.logged.length < MAX_LOGGED) recorded.logged.push(`${error.name}: ${error.message}`.slice(0, 4096).toWellFormed());
  return proceed();
});

/** @type {(address: unknown, method: string) => void} */
const noteAwaited = (address, method) => {
  const url = URL.parse(String(address), document.baseURI)?.href;
  if (!url?.startsWith("http") || /^(?:HEAD|OPTIONS)$/i.test(method)) return;
  if (recorded.awaited.length < MAX_RECORDED) recorded.awaited.push({ url, method: method.toUpperCase() });
};

/** @type {WeakMap<Promise<unknown>, () => void>} */
const whenAwaited = new WeakMap();
const RealPromise = Promise;

// `await` calls `then` only on a promise of another class than its own.
/** @extends {Promise<unknown>} */
class WatchedPromise extends Promise {
  /** @override */
  static get [Symbol.species]() {
    return RealPromise;
  }

  /** @override @type {Promise<unknown>["then"]} */
  // oxlint-disable-next-line no-thenable -- It is a promise.
  then(use, recover) {
    const [next, onAwaited] = [super.then(use, recover), whenAwaited.get(this)];
    if (use) onAwaited?.();
    return use || !onAwaited ? next : watched(next, onAwaited);
  }
}

/** @type {<Value>(answer: Promise<Value>, onAwaited: () => void) => Promise<Value>} */
const watched = (answer, onAwaited) => (whenAwaited.set(answer, onAwaited), Object.setPrototypeOf(answer, WatchedPromise.prototype));

wrap(window, "fetch", (proceed, _, [given, options]) => {
  const request = given instanceof Request ? given : null;
  /** @type {(name: "method" | "mode" | "keepalive" | "headers") => any} */
  const option = (name) => options?.[name] ?? request?.[name];
  const answer = proceed();
  const headers = Object(option("headers"));
  const isPrefetch = options?.priority === "low" || /prefetch/i.test(String(Symbol.iterator in headers ? [...headers] : Object.entries(headers)));
  if (isPrefetch || option("keepalive") || option("mode") === "no-cors") return answer;
  return watched(answer, () => noteAwaited(request?.url ?? given, option("method") ?? "GET"));
});

/** @type {WeakMap<XMLHttpRequest, [url: unknown, method: string]>} */
const opened = new WeakMap();
wrap(XMLHttpRequest.prototype, "open", (proceed, request, [method, url]) => (opened.set(request, [url, String(method)]), proceed()));
wrap(XMLHttpRequest.prototype, "send", (proceed, request) => {
  const [url, method] = opened.get(request) ?? ["", "HEAD"];
  if (method.toUpperCase() === "GET" || request.onload || request.onloadend || request.onreadystatechange) noteAwaited(url, method);
  return proceed();
});

/** @type {Map<FontFace, string>} */
export const scriptedFaces = shared("scriptedFaces", new Map());
window.FontFace = new Proxy(FontFace, {
  construct(real, values, target) {
    const face = Reflect.construct(real, values, target);
    if (typeof values[1] === "string") scriptedFaces.set(face, values[1]);
    return face;
  },
});
