// The corpus page: every bundle, and one bundle's audit.

import "./key.js";
import { call, refusedWith, send } from "./api.js";
import { bundleGrid, nameOf, verdictBadge } from "./bundles/grid.js";
import { $, $$, badge, capitalised, check, clone, fill, focusNear, set } from "./dom.js";
import { Region, complain, onSubmit, toast } from "./feedback.js";
import { rendered } from "./pictures.js";
import { commit, linkTo, only, state, watch } from "./state.js";

/** @import { Audit, Effect, Entry } from "#api" */
/** @import { Filling } from "./dom.js" */
/** @import { Values } from "./state.js" */

const dialog = $("dialog#entry");
const renaming = $("form#rename");
let place = 0;
const details = new Region($(".region", dialog), "The bundle could not be shown");
const findings = new Region($("#audit"), "The audit failed");
/** @param {Values} values */
const filtersOf = (values) => only(["q", "kind", "verdict"], values);

const showGrid = bundleGrid($(".bundles"), {
  onFilter: (change) => commit(change, { replace: "q" in change }),
  onChoose(open, how) {
    if (how?.added) relist();
    if (!how?.reported) commit({ open });
  },
});
const relist = () => showGrid(filtersOf(state), { again: true });

/** The tile that opened the dialog may have left the list since, and the browser then has nowhere to return to. */
function returnFocus() {
  if (document.querySelector("dialog[open], .tiles :focus")) return;
  if (!focusNear($(".tiles"), place)) $("input[name=q]").focus();
}

/** @param {string} name @param {Filling} result @param {string | null} detail */
const row = (name, result, detail = null) => clone("finding", { name, result, detail });
/** @param {boolean} holds */
const yesOrNo = (holds) => (holds ? badge("yes", "good") : badge("no", "fair"));

/** @param {[string, Effect]} entry */
function effectRow([knob, { visible, leaks }]) {
  const result = !visible ? badge("no effect", "fair") : leaks.length ? badge("leaks", "fair") : badge("visible", "good");
  return row(capitalised(knob), result);
}

/** @param {Audit} audit */
function rowsOf(audit) {
  const { tokenised, lowest_contrast: faintest, both_modes: bothModes, repeats } = audit;
  return [
    row("Verdict", verdictBadge(audit.verdict), audit.reasons.join("\n")),
    ...Object.entries(audit.knobs).map(effectRow),
    bothModes != null && row("Has light and dark", yesOrNo(bothModes)),
    repeats != null && row("Renders the same twice", yesOrNo(repeats)),
    tokenised != null && row("Colours from tokens", badge(`${Math.round(tokenised * 100)}%`)),
    faintest && row("Lowest text contrast", badge(`${faintest.ratio}:1`)),
  ].filter((each) => each instanceof HTMLElement);
}

/** @param {string} id @param {"GET" | "POST"} method */
function showAudit(id, method) {
  set($("#audit ul"), method === "POST" ? row("Rendering both ends of every knob", badge("measuring…")) : []);
  findings.load(async (signal) => {
    const audit = await call(`${method} /v1/bundles/{id}/audit`, { path: { id }, signal });
    set($("#audit ul"), rowsOf(audit));
    const tile = $$(".tiles li").find((item) => item.dataset.id === id);
    if (tile) fill(tile, { verdict: verdictBadge(audit.verdict) });
    if (method === "POST" && state.verdict) relist();
  });
}

/** @param {Entry} entry */
async function remove(entry) {
  if (!confirm(`Remove ${nameOf(entry)} for good? Links to its pictures will stop working.`)) return;
  const path = { id: entry.id };
  try {
    await send("DELETE /v1/bundles/{id}", { path });
  } catch (error) {
    if (!refusedWith(error, 409)) throw error;
    if (!confirm("An unfinished batch, sitting or study uses it, and would lose its pictures. Remove it anyway?")) return;
    await send("DELETE /v1/bundles/{id}", { path, query: { force: true } });
  }
  toast(`Removed ${nameOf(entry)}`);
  await relist();
  commit({ open: null, ...(state.bundle === entry.id && { bundle: null }) }, { replace: true });
}

/** @param {string | undefined} id */
function showEntry(id) {
  findings.abort();
  details.abort();
  if (!id) return dialog.close();
  fill(dialog, { title: id, picture: [], description: null, facts: null, remove: null });
  place = Math.max($$(".tiles li").findIndex((item) => item.dataset.id === id), 0);
  renaming.hidden = true;
  dialog.showModal();
  details.load(async (signal) => {
    const entry = await call("GET /v1/bundles/{id}", { path: { id }, signal });
    fill(dialog, {
      title: nameOf(entry),
      picture: rendered(id, {}, "The bundle as drawn"),
      description: entry.description || null,
      facts: [id, entry.kind, entry.author && `by ${entry.author}`, entry.tags.join(", ")].filter(Boolean).join(" · "),
      explore: { href: linkTo("./", { bundle: id, shell: null }) },
      again: { onclick: () => showAudit(id, "POST") },
      remove: entry.builtin ? null : { onclick: () => remove(entry).catch(complain) },
    });
    renaming.hidden = entry.builtin;
    $("input", renaming).value = nameOf(entry);
    $(".error", renaming).textContent = "";
    showAudit(id, entry.verdict ? "GET" : "POST");
  });
}

onSubmit(renaming, async ({ name }) => {
  const entry = await call("PATCH /v1/bundles/{id}", { path: { id: state.open }, json: { name } });
  fill(dialog, { title: nameOf(entry) });
  toast(`Renamed to ${nameOf(entry)}`);
  relist();
});
dialog.onclose = () => {
  if (state.open) commit({ open: null });
  returnFocus();
};
watch(filtersOf, (filters) => {
  $("input[name=q]").value = filters.q ?? "";
  $("select[name=verdict]").value = filters.verdict ?? "";
  check("kind", filters.kind ?? "");
  showGrid(filters);
});
watch(({ open }) => open, showEntry);
