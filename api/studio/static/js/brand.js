// The note on a brand colour that had to move, with both swatches.

import { $, fill, styled } from "./dom.js";

/** @import { Skin } from "#api" */

/** @param {Skin["brand"]} colours */
export function showMove(colours) {
  const note = $("#brand-moved");
  note.hidden = colours?.exact ?? true;
  if (!colours) return;
  fill(note, { before: colours.given, after: colours.light });
  styled($("[data-slot=given]", note), { colour: colours.given });
  styled($("[data-slot=light]", note), { colour: colours.light });
}
