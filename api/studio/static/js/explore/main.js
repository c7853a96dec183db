// The explore page.

import "../key.js";
import "./compare.js";
import "./font.js";
import "./sweeps.js";
import { send } from "../api.js";
import { startChooser } from "../bundles/chooser.js";
import { $, check, fieldOf, set } from "../dom.js";
import { exporter } from "../exporter.js";
import { copy } from "../saving.js";
import { commit, state, watch } from "../state.js";
import { showBrand } from "./base.js";
import { measureEffects } from "./effects.js";
import { showPosition } from "./panel.js";
import { markStale, showFailure, showSkin } from "./preview.js";
import { showReadings } from "./readings.js";
import { followSkins } from "./skins.js";
import { bodyOf, stimulusOf } from "./stimulus.js";

const showExport = exporter($("#exports .exporter"));

startChooser((entry) => {
  set($("#shell"), entry.kind === "screen" ? null : {});
  measureEffects(entry);
});

$(".toolbar").onchange = (event) => commit({ [fieldOf(event).name]: fieldOf(event).value });
$("#shell").onchange = (event) => commit({ shell: fieldOf(event).checked || null });
$("#share").onclick = () => copy(location.href, "the link");
$("#export").onclick = () => {
  $("dialog#exports").showModal();
  const json = bodyOf(stimulusOf(state));
  showExport("theme", (format, signal) => send("POST /v1/exports", { query: { format }, json, signal }));
};

watch(
  ({ view, viewport, mode }) => ({ view, viewport, ...(mode && { mode }) }),
  (choices) => {
    for (const [name, value] of Object.entries(choices)) check(name, value);
    $("#preview").hidden = !$("#sweeps").hidden || !$("#compare").hidden;
  },
);
watch(({ shell }) => Boolean(shell), (shell) => ($("#shell input").checked = shell));

followSkins({
  onStale: markStale,
  onError(error, retry) {
    $(".readings").hidden = true;
    showFailure(error, retry);
  },
  onSkin(skin, about) {
    showSkin(skin, about);
    $(".readings").hidden = false;
    showReadings(skin);
    if (!about.current) return;
    showPosition(skin);
    showBrand(skin);
    check("mode", skin.mode);
  },
});
