// The packs page: every pack on the chosen bundle, and one pack's gates and files.

import "./key.js";
import { call, send } from "./api.js";
import { startChooser } from "./bundles/chooser.js";
import { $, $$, badge, check, clone, counted, fieldOf, fill, set, slot, styled } from "./dom.js";
import { exporter } from "./exporter.js";
import { Region } from "./feedback.js";
import { KNOBS, levelAt, levelName, levelRow } from "./knobs.js";
import { rendered, thumbnail } from "./pictures.js";
import { commit, linkTo, lookOf, state, unset, watch } from "./state.js";

/** @import { Gate } from "#api" */
/** @import { Result } from "./types.js" */
/** @typedef {Result<"GET /v1/packs">[number]} Pack */

const RESULTS = { passed: badge("passed", "good"), failed: badge("failed", "bad"), "not run": badge("measuring…") };

const [filters, dialog] = [$("#filters"), $("dialog#pack")];
const gallery = new Region($("#gallery"), "The packs could not be shown");
const gates = new Region($("#gates"), "The gates could not be run");
const showExport = exporter($(".exporter", dialog));
/** @type {Pack[]} */
let packs = [];

/** @param {Pack} pack */
const optionsOf = (pack) => ({ pack: pack.id, mode: state.mode ?? "light", shell: state.shell });

/** @param {Pack} pack */
function tile(pack) {
  const { name, description } = pack;
  const item = clone("pack-tile", { picture: thumbnail(state.bundle, optionsOf(pack)), name, description });
  styled(slot("brand", item), { colour: pack.brand, chroma: pack.position.chroma });
  item.onclick = () => commit({ open: pack.id });
  return item;
}

function narrow() {
  const words = (state.q ?? "").toLowerCase().split(/\s+/);
  const tiles = $$("#gallery .tiles > li");
  const matching = packs.filter((pack, index) => {
    const levels = KNOBS.map((knob) => levelName(knob, levelAt(pack.position, knob)));
    const text = [pack.name, pack.description, ...levels].join(" ").toLowerCase();
    const matches = words.every((word) => text.includes(word));
    tiles[index].hidden = !matches;
    return matches;
  });
  fill(filters, { count: counted(matching.length, "pack") });
  if (!matching.length) gallery.empty("No pack matches", "Try a level's name, such as round, flat, editorial or vivid.");
}

/** @param {Gate} gate */
function gateRow({ id, name, status, failures }) {
  const detail = failures.map(({ token, message }) => `${token}: ${message}`).join("\n") || null;
  return clone("finding", { name: `${id} · ${name}`, result: RESULTS[status], detail });
}

function showOpen() {
  const pack = packs.find(({ id }) => id === state.open);
  gates.abort();
  if (!pack) return dialog.close();
  fill(dialog, {
    title: pack.name,
    description: pack.description,
    picture: rendered(state.bundle, optionsOf(pack), `The bundle in ${pack.name}`),
    explore: { href: linkTo("./", { ...unset(Object.keys(lookOf(state))), pack: pack.id }) },
    levels: KNOBS.map((knob) => levelRow(knob, levelAt(pack.position, knob))),
  });
  dialog.showModal();
  showExport(pack.id, (format, signal) => send("GET /v1/packs/{name}", { path: { name: pack.id }, query: { format }, signal }));
  set($("#gates ul"), []);
  gates.load(async (signal) => {
    // Eight gates answer at once. The other two measure screens in a browser.
    for (const browser of [false, true]) {
      const report = await call("GET /v1/packs/{name}/gates", { path: { name: pack.id }, query: { browser }, signal });
      set($("#gates ul"), report.gates.map(gateRow));
    }
  });
}

startChooser();
filters.oninput = (event) => {
  const { name, value } = fieldOf(event);
  commit({ [name]: value }, { replace: name === "q" });
};
dialog.onclose = () => state.open && commit({ open: null });

watch(
  ({ bundle, mode, shell }) => [bundle, mode, shell],
  () => {
    check("mode", state.mode ?? "light");
    packs = [];
    gallery.load(async (signal) => {
      const bundle = call("GET /v1/bundles/{id}", { path: { id: state.bundle }, signal });
      [packs] = await Promise.all([call("GET /v1/packs", { signal }), bundle]);
      set($("#gallery .tiles"), packs.map(tile));
      narrow();
      showOpen();
    });
  },
);
watch(
  ({ q }) => q,
  (q = "") => {
    $("input[name=q]", filters).value = q;
    if (packs.length) gallery.load(narrow);
  },
);
watch(({ open }) => open, () => packs.length && showOpen());
