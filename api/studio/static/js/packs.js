// The packs page: every pack on the chosen bundle, and one pack's gates and files.

import "./key.js";
import { call, path, request } from "./api.js";
import { startChooser } from "./chooser.js";
import { $, badge, check, clone, counted, fill, set, slot, styled } from "./dom.js";
import { exporter } from "./exporter.js";
import { Region } from "./feedback.js";
import { KNOBS, levelName, levelRow } from "./knobs.js";
import { rendered, thumbnail } from "./pictures.js";
import { commit, linkTo, lookOf, state, unset, watch } from "./state.js";

const RESULTS = { passed: badge("passed", "good"), failed: badge("failed", "bad"), "not run": badge("measuring…") };

const [filters, dialog] = [$("#filters"), $("#pack")];
const gallery = new Region($("#gallery"), "The packs could not be shown");
const gates = new Region($("#gates"), "The gates could not be run");
const showExport = exporter($(".exporter", dialog));
let packs = [];

const optionsOf = (pack) => ({ pack: pack.id, mode: state.mode ?? "light", shell: state.shell });

function tile(pack) {
  const { name, description } = pack;
  const item = clone("pack-tile", { picture: thumbnail(state.bundle, optionsOf(pack)), name, description });
  styled(slot("brand", item), { colour: pack.brand, chroma: pack.position.chroma });
  item.onclick = () => commit({ open: pack.id });
  return item;
}

function narrow() {
  const words = (state.q ?? "").toLowerCase().split(/\s+/);
  const matching = packs.filter((pack, index) => {
    const levels = KNOBS.map((knob) => levelName(knob, pack.position[knob.name]));
    const text = [pack.name, pack.description, ...levels].join(" ").toLowerCase();
    const matches = words.every((word) => text.includes(word));
    $("#gallery .tiles").children[index].hidden = !matches;
    return matches;
  });
  fill(filters, { count: counted(matching.length, "pack") });
  if (!matching.length) gallery.empty("No pack matches", "Try a level's name, such as round, flat, editorial or vivid.");
}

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
    levels: KNOBS.map((knob) => levelRow(knob, pack.position[knob.name])),
  });
  dialog.showModal();
  showExport(pack.id, (format, signal) => request(path`v1/packs/${pack.id}?${{ format }}`, { signal }));
  set($("#gates ul"), []);
  gates.load(async (signal) => {
    // Eight gates answer at once. The other two measure screens in a browser.
    for (const browser of [false, true]) {
      const report = await call(path`v1/packs/${pack.id}/gates?${{ browser }}`, { signal });
      set($("#gates ul"), report.gates.map(gateRow));
    }
  });
}

startChooser();
filters.oninput = ({ target }) => commit({ [target.name]: target.value }, { replace: target.name === "q" });
dialog.onclose = () => state.open && commit({ open: null });

watch(
  ({ bundle, mode, shell }) => [bundle, mode, shell],
  () => {
    check("mode", state.mode ?? "light");
    packs = [];
    gallery.load(async (signal) => {
      [packs] = await Promise.all([call("v1/packs", { signal }), call(path`v1/bundles/${state.bundle}`, { signal })]);
      set($("#gallery .tiles"), packs.map(tile));
      narrow();
      showOpen();
    });
  },
);
watch(
  ({ q }) => q,
  (q = "") => {
    $("[name=q]", filters).value = q;
    if (packs.length) gallery.load(narrow);
  },
);
watch(({ open }) => open, () => packs.length && showOpen());
