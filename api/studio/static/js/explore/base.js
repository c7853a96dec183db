// What the knobs start from: the bundle's own theme, a pack or a pasted theme, and the brand colour.

import { call } from "../api.js";
import { showMove } from "../brand.js";
import { $, $$, clone, counted, fill, set } from "../dom.js";
import { commit, draft, state, watch } from "../state.js";
import { knownThemes, themeOf } from "./themes.js";

/** @import { Skin } from "#api" */
/** @import { Values } from "../state.js" */

const [select, brand, picker] = [$("select#base"), $("input#brand"), $("input#brand-picker")];

export const packs = call("GET /v1/packs", {}).catch(() => []); // If the server is down, the preview says so.

/** @param {Values} base */
async function showBase({ pack, theme }) {
  const chosen = theme ? await themeOf(theme) : undefined;
  const listed = await packs;
  if (pack !== state.pack || theme !== state.theme) return;
  const value = theme ? `theme:${theme}` : pack ? `pack:${pack}` : "";
  const options = [
    new Option("As drawn", ""),
    ...knownThemes().map(({ id, name }) => new Option(name, `theme:${id}`)),
    ...listed.map(({ id, name }) => new Option(name, `pack:${id}`)),
  ];
  if (!options.some((option) => option.value === value)) options.push(new Option(theme ? "Unknown theme" : pack, value));
  set(select, options).value = value;
  const notes = chosen?.notes ?? [];
  for (const list of $$(".theme-notes")) {
    list.hidden = !notes.length;
    fill(list, { count: `${counted(notes.length, "note")} on your theme`, notes: notes.map((textContent) => clone("note", {}, { textContent })) });
  }
}

/** The picker takes only #rrggbb, and a canvas gives that for any CSS colour. @param {Skin} skin */
export function showBrand(skin) {
  showMove(skin.brand);
  const pixel = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  pixel.fillStyle = skin.tokens.primary;
  pixel.fillStyle = state.brand?.replace(/^[0-9a-f]{6}$/i, "#$&") ?? pixel.fillStyle;
  pixel.fillRect(0, 0, 1, 1);
  const channels = [...pixel.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  picker.value = `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

select.onchange = () => {
  const [kind, id] = select.value.split(/:(.*)/);
  commit({ pack: kind === "pack" ? id : null, theme: kind === "theme" ? id : null });
};

picker.oninput = () => draft({ brand: picker.value });
picker.onchange = () => commit({ brand: picker.value });
brand.onchange = () => commit({ brand: brand.value.trim() });
$("#unset-brand").onclick = () => {
  commit({ brand: null });
  brand.focus();
};

watch(({ pack, theme }) => ({ pack, theme }), showBase);
watch(
  (values) => values.brand,
  (colour = "") => {
    brand.value = colour;
    $("button#unset-brand").disabled = !colour;
  },
);
