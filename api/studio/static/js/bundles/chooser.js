// The button that shows the current bundle, and the dialog that changes it.

import { call } from "../api.js";
import { bundleGrid, nameOf } from "./grid.js";
import { $, fill } from "../dom.js";
import { thumbnail } from "../pictures.js";
import { commit, state, watch } from "../state.js";

/** @import { Entry } from "#api" */
/** @import { Values } from "../state.js" */

/** `onEntry` gets the corpus entry of each bundle that becomes the current one. @param {(entry: Entry) => void} onEntry */
export function startChooser(onEntry = () => {}) {
  const [button, dialog] = [$("#bundle"), $("dialog#chooser")];
  /** @type {Values} */
  const filters = {};
  const show = bundleGrid(dialog, {
    onFilter: (change) => show(Object.assign(filters, change)),
    onChoose(bundle) {
      dialog.close();
      commit({ bundle, shell: null });
    },
  });
  button.onclick = () => {
    dialog.showModal();
    $("[type=search]", dialog).focus();
    show(filters);
  };
  watch(
    ({ bundle }) => bundle,
    async (id) => {
      const entry = await call("GET /v1/bundles/{id}", { path: { id } }).catch(() => null); // The page's main part says what went wrong.
      if (id !== state.bundle) return;
      fill(button, { name: entry ? nameOf(entry) : "Choose one", picture: entry && thumbnail(id) });
      if (entry) onEntry(entry);
    },
  );
}
