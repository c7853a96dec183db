// What the knobs start from: the bundle's own theme, a pack or a pasted theme, and the brand colour.

import { call } from "../api.js";
import { $, fieldOf, set } from "../dom.js";
import { complain, onSubmit } from "../feedback.js";
import { commit, draft, state, watch } from "../state.js";

/** @import { Skin } from "#api" */
/** @import { Values } from "../state.js" */

const [select, dialog, brand, picker] = [$("select#base"), $("dialog#theme"), $("input#brand"), $("input#brand-picker")];
const themeOption = $("[value=theme]", select);
/** @type {Map<string, string[]>} */
const notesOnReading = new Map();

export const packs = call("GET /v1/packs", {}).catch(() => []); // If the server is down, the preview says so.

/** @param {Values} base */
async function showBase({ pack, theme }) {
  set($("#theme-notes"), null);
  set(themeOption, theme ? "Pasted theme" : null);
  await packs;
  if (pack && ![...select.options].some(({ value }) => value === `pack:${pack}`)) select.add(new Option(pack, `pack:${pack}`));
  select.value = theme ? "theme" : pack ? `pack:${pack}` : "";
  const stored = theme && (await call("GET /v1/themes/{id}", { path: { id: theme } }).catch(() => null));
  if (!stored || theme !== state.theme) return;
  set(themeOption, stored.name);
  set($("#theme-notes"), (notesOnReading.get(theme) ?? stored.notes).join(" ") || null);
}

/** The picker takes only #rrggbb, and a canvas gives that for any CSS colour. @param {Skin} skin */
export function showBrand(skin) {
  const pixel = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  pixel.fillStyle = skin.tokens.primary;
  pixel.fillStyle = state.brand?.replace(/^[0-9a-f]{6}$/i, "#$&") ?? pixel.fillStyle;
  pixel.fillRect(0, 0, 1, 1);
  const channels = [...pixel.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  picker.value = `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

packs.then((list) => select.append(...list.map(({ id, name }) => new Option(name, `pack:${id}`))));
select.onchange = () => select.value !== "theme" && commit({ pack: select.value.replace("pack:", ""), theme: null });

$("#paste").onclick = () => {
  dialog.showModal();
  $("textarea", dialog).focus();
};
$("[type=file]", dialog).onchange = (event) =>
  fieldOf(event).files?.[0]?.text().then((text) => ($("textarea", dialog).value = text), complain);
onSubmit($(".dialog-body form", dialog), async ({ text }) => {
  const { id, notes } = await call("POST /v1/themes", { query: { name: "Pasted theme" }, body: text });
  notesOnReading.set(id, notes);
  dialog.close();
  commit({ theme: id, pack: null });
});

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
