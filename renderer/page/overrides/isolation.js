// Leaves the page nothing that outlasts it, that tells one machine from another, or that opens a socket.
// The network itself is closed in renderer/browser/.

import { config } from "fourup:config";

/** @type {(object: object, name: string, value: unknown) => unknown} */
const redefine = (object, name, value) => Object.defineProperty(object, name, { value, configurable: true, writable: true });

/** @type {(items: Record<string, string>) => Storage} */
const storage = (items) => {
  /** @type {Record<string, (key: any, value: unknown) => unknown>} */
  const methods = {
    getItem: (key) => items[key] ?? null,
    setItem: (key, value) => void (items[key] = String(value)),
    removeItem: (key) => void delete items[key],
    clear: () => Object.keys(items).forEach((key) => delete items[key]),
    key: (index) => Object.keys(items)[index] ?? null,
  };
  return new Proxy(Object.setPrototypeOf(items, null), {
    get: (_, /** @type {string} */ name) =>
      (name === "length" ? Object.keys(items).length : (methods[name] ?? items[name])),
  });
};

/** @type {Map<string, string>} */
const cookies = new Map();
Object.defineProperty(Document.prototype, "cookie", {
  get: () => [...cookies.values()].join("; "),
  set(text) {
    cookies.set(String(text).split("=")[0].trim(), String(text).split(";")[0].trim());
  },
});
redefine(window, "localStorage", storage(config.mode ? { theme: config.mode, "vite-ui-theme": config.mode } : {}));
redefine(window, "sessionStorage", storage({}));
window.name = "";
for (const name of ["back", "forward", "go"]) Reflect.set(History.prototype, name, () => {});
for (const name of ["moveBy", "moveTo", "resizeBy", "resizeTo"]) Reflect.set(window, name, () => {});

for (const name of [
  ...["indexedDB", "caches", "cookieStore", "BroadcastChannel", "SharedWorker", "webkitRequestFileSystem"],
  ...["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"],
]) {
  Reflect.deleteProperty(window, name);
}
for (const name of ["serviceWorker", "storage", "storageBuckets", "locks", "getBattery", "connection", "gpu"]) {
  Reflect.deleteProperty(Navigator.prototype, name);
}
redefine(navigator, "hardwareConcurrency", 4);
redefine(navigator, "deviceMemory", 8);

window.navigation?.addEventListener("navigate", (event) => {
  // Stopping the load for a navigation that is refused later would leave half a page.
  if (!event.destination.sameDocument && event.cancelable) event.preventDefault();
});
