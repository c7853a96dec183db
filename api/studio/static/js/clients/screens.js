// The designer's own screens for an invitation, chosen from the corpus or dropped on the page.

import { bundleGrid } from "../bundles/grid.js";
import { $, $$, clone, counted, fill, set } from "../dom.js";
import { thumbnail } from "../pictures.js";

/** @import { Values } from "../state.js" */

/** @type {Set<string>} */
export const screens = new Set();

const dialog = $("dialog#chooser");
/** @type {Values} */
const filters = {};

function markTiles() {
  for (const item of $$(".tiles li", dialog)) $(".tile", item).ariaPressed = String(screens.has(item.dataset.id ?? ""));
}

/** @param {string} id */
function toggle(id) {
  if (!screens.delete(id)) screens.add(id);
  showScreens();
}

function showScreens() {
  /** @param {string} id */
  const item = (id) => clone("screen", { picture: thumbnail(id), name: id, remove: { ariaLabel: `Leave out ${id}`, onclick: () => toggle(id) } });
  set($("#screens"), [...screens].map(item));
  $("#screens-note").textContent = screens.size ? `Only ${counted(screens.size, "screen")} of your choice.` : "The built-in screens.";
  fill(dialog, { title: screens.size ? `${counted(screens.size, "screen")} chosen` : "Choose screens" });
  markTiles();
}

const showGrid = bundleGrid(dialog, {
  onFilter: (change) => showGrid(Object.assign(filters, change)),
  onChoose(id, how) {
    if (!how?.added) return toggle(id);
    for (const each of how.all ?? [id]) screens.add(each);
    showScreens();
    if (dialog.open) showGrid(filters, { again: true });
  },
});

new MutationObserver(markTiles).observe($(".tiles", dialog), { childList: true });
$("#choose-screens").onclick = () => {
  dialog.showModal();
  showGrid(filters);
};
showScreens();
