// The stylesheet that gives the page its theme.

import { ownSheets, skin } from "../dom/roots.js";

/** @type {(css: string) => void} */
export const setSkin = (css) => {
  if (css === skin.css) return;
  skin.css = css;
  for (const sheets of ownSheets.values()) sheets.skin.replaceSync(css);
};
