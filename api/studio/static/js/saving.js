// Out of the page: to the clipboard, or to a file.

import { toast } from "./feedback.js";

/** @param {string} text @param {string} what */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied ${what}`);
  } catch {
    // A page on plain HTTP has no clipboard, unless it is on localhost.
    prompt(`Copy ${what}:`, text);
  }
}

/** @param {Blob} blob @param {string} name */
export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href));
}
