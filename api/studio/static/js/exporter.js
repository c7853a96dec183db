// Shows a token file in the chosen format, to copy or download.

import { $, $$ } from "./dom.js";
import { Region } from "./feedback.js";
import { copy, save } from "./saving.js";

/** @typedef {keyof typeof SUFFIXES} Format */

const SUFFIXES = { css: ".css", "css-v3": ".v3.css", shadcn: ".json", dtcg: ".tokens.json" };

/** Gives `show(name, fetchAs)`, where `fetchAs(format, signal)` resolves to the file's response. @param {HTMLElement} root */
export function exporter(root) {
  const region = new Region($(".region", root), "The file could not be made");
  const [code, buttons] = [$("pre", root), $$("button[data-do]", root)];

  /** @param {string} name @param {(format: Format, signal: AbortSignal) => Promise<Response>} fetchAs */
  return function show(name, fetchAs) {
    const format = /** @type {Format} */ ($("input[name=format]:checked", root).value);
    root.onchange = () => show(name, fetchAs);
    code.textContent = "";
    for (const button of buttons) button.disabled = true;
    region.load(async (signal) => {
      const text = await (await fetchAs(format, signal)).text();
      code.textContent = text;
      $("[data-do=copy]", root).onclick = () => copy(text, "the tokens");
      $("[data-do=download]", root).onclick = () => save(new Blob([text]), name + SUFFIXES[format]);
      for (const button of buttons) button.disabled = false;
    });
  };
}
