// Leaves the page nothing that outlasts it, that tells one machine from another, or that opens a socket.
// The network itself is closed in renderer/browser.py and renderer/network.py.

import { config } from "fourup:config";

const redefine = (object, name, value) => Object.defineProperty(object, name, { value, configurable: true, writable: true });

const storage = (items) => {
  const methods = {
    getItem: (key) => items[key] ?? null,
    setItem: (key, value) => void (items[key] = String(value)),
    removeItem: (key) => void delete items[key],
    clear: () => Object.keys(items).forEach((key) => delete items[key]),
    key: (index) => Object.keys(items)[index] ?? null,
  };
  return new Proxy(Object.setPrototypeOf(items, null), {
    get: (_, name) => (name === "length" ? Object.keys(items).length : (methods[name] ?? items[name])),
  });
};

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
for (const name of ["back", "forward", "go"]) History.prototype[name] = () => {};
for (const name of ["moveBy", "moveTo", "resizeBy", "resizeTo"]) window[name] = () => {};

for (const name of [
  ...["indexedDB", "caches", "cookieStore", "BroadcastChannel", "SharedWorker", "webkitRequestFileSystem"],
  ...["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"],
]) {
  delete window[name];
}
for (const name of ["serviceWorker", "storage", "storageBuckets", "locks", "getBattery", "connection", "gpu"]) {
  delete Navigator.prototype[name];
}
redefine(navigator, "hardwareConcurrency", 4);
redefine(navigator, "deviceMemory", 8);

window.navigation?.addEventListener("navigate", (event) => {
  // Stopping the load for a navigation that is refused later would leave half a page.
  if (!event.destination.sameDocument && event.cancelable) event.preventDefault();
});
