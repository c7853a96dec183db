// A result as plain text, to send to someone who does not have the page.

import { limitsInWords } from "../clients/wording.js";
import { $, $$, slot } from "../dom.js";
import { copy } from "../saving.js";

/** @import { ElicitationView } from "#api" */

const root = $("#result");

/** What the designer set. @param {ElicitationView} view */
export const briefOf = ({ brand, font, limits }) =>
  [brand && `Brand colour ${brand.given}`, font && `Font ${font}`, limitsInWords(limits)].filter(Boolean).join(" · ");

/** It is read from the page, so that it claims no more than the page does. */
function summary() {
  /** @param {string} name */
  const text = (name) => slot(name, root).checkVisibility() && slot(name, root).textContent;
  /** @param {HTMLElement} level */
  const line = (level) => {
    const note = slot("note", level).textContent;
    return `${slot("name", level).textContent}: ${slot("value", level).textContent}${note && ` (${note})`}`;
  };
  const levels = $$(".levels", root).filter((list) => list.checkVisibility()).slice(0, 1).flatMap((list) => $$(".level", list).map(line));
  const pack = text("name") ? [`${text("rank")}: ${text("name")}`, text("description"), `Download: ${$("a[data-slot=archive]", root).href}`] : [];
  const parts = [["basis", "heading", "caveat", "brief"].map(text), levels, pack];
  return parts.map((lines) => lines.filter(Boolean).join("\n")).filter(Boolean).join("\n\n");
}

slot("print", root).onclick = () => print();
slot("summary", root).onclick = () => copy(summary(), "the summary");
slot("mail", root).onclick = () => {
  location.href = `mailto:?subject=${encodeURIComponent(document.title)}&body=${encodeURIComponent(summary())}`;
};
