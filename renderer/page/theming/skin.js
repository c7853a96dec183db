// The stylesheet that gives the page its theme.

import { skinSheet } from "../dom/roots.js";

let current = "";

/** @type {(css: string) => void} */
export const setSkin = (css) => {
  if (css !== current) skinSheet.replaceSync((current = css));
};
