// The button that shows the current bundle, and the dialog that changes it.

import { call, path } from "./api.js";
import { bundleGrid, nameOf } from "./bundles.js";
import { $, fill } from "./dom.js";
import { thumbnail } from "./pictures.js";
import { commit, state, watch } from "./state.js";

/** `onEntry` gets the corpus entry of each bundle that becomes the current one. */
export function startChooser(onEntry = () => {}) {
  const [button, dialog] = [$("#bundle"), $("#chooser")];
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
      const entry = await call(path`v1/bundles/${id}`).catch(() => null); // The page's main part says what went wrong.
      if (id !== state.bundle) return;
      fill(button, { name: entry ? nameOf(entry) : "Choose one", picture: entry && thumbnail(id) });
      if (entry) onEntry(entry);
    },
  );
}
