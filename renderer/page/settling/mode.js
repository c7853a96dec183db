// Holds the page in the light or dark mode that was asked for.

import { config } from "fourup:config";
import { documents } from "../dom/roots.js";

// Theme providers reset the mode when they mount.
export const keepMode = () => {
  const { mode } = config;
  if (!mode) return;
  for (const element of documents().flatMap((it) => [it.documentElement, it.body])) {
    if (!element) continue;
    const other = mode === "dark" ? "light" : "dark";
    const isRoot = element === element.ownerDocument.documentElement;
    if (element.classList.contains(other)) element.classList.replace(other, mode);
    else if (isRoot && !element.classList.contains(mode)) element.classList.add(mode);
    if (element.style.colorScheme === other) element.style.colorScheme = mode;
    for (const name of ["data-theme", "data-mode", "data-color-scheme", "data-bs-theme"]) {
      const value = element.getAttribute(name);
      if (value === other || (value === null && isRoot && name === "data-theme")) element.setAttribute(name, mode);
    }
  }
};

// Script that runs while the page is parsed must find the mode already set.
export const setModeEarly = () => {
  const watcher = new MutationObserver(() => {
    if (!document.documentElement) return;
    watcher.disconnect();
    keepMode();
  });
  watcher.observe(document, { childList: true });
};
