// The Clients page: everyone who has been invited, from the server, with their progress and results.

import "../key.js";
import { ROOT, local, refusedWith, send } from "../api.js";
import { $, $$, badge, capitalised, clone, counted, fill, set, slot, styled } from "../dom.js";
import { Region, complain, pause, toast } from "../feedback.js";
import { copy } from "../saving.js";
import { commit, only, state, watch } from "../state.js";
import { clientName, limitsInWords } from "./wording.js";

/** @import { ElicitationSummary } from "#api" */

const PAGE = 25;
const TYPING_MS = 150;
const FINISHED = { nothing: badge("nothing learned", "bad"), some: badge("partly learned", "fair"), enough: badge("finished", "good") };
const region = new Region($("#clients"), "The clients could not be listed");
const search = $("input[name=q]");

/** @param {ElicitationSummary} client */
function tasteOf({ result }) {
  if (!result) return null;
  if (result.learned === "nothing") return "No answer put one design above another.";
  return Object.entries(result.levels).map(([knob, level]) => `${capitalised(knob)} ${level}`).join(", ") || "No knob is settled.";
}

/** @param {ElicitationSummary} client */
async function remove(client) {
  if (!confirm(`Remove ${clientName(client)} for good, with their answers and packs? Their link will stop working.`)) return;
  await send("DELETE /v1/elicitations/{id}", { path: { id: client.id } }).catch((error) => {
    if (!refusedWith(error, 404)) throw error;
  });
  toast(`Removed ${clientName(client)}`);
  await showClients();
}

/** @param {ElicitationSummary} client */
function row(client) {
  const { result, answered, brand } = client;
  const pack = result?.learned === "nothing" ? null : result?.pack;
  const day = new Date(client.started).toLocaleDateString(undefined, { dateStyle: "medium" });
  const item = clone("client", {
    name: clientName(client),
    purpose: [client.context, client.industry].filter(Boolean).join(" · ") || null,
    date: `Invited ${day}`,
    held: [brand, client.font, `${capitalised(client.mode)} mode`].filter(Boolean).join(" · "),
    swatch: brand ? {} : null,
    limits: limitsInWords(client.limits) || null,
    state: result ? FINISHED[result.learned] : answered ? badge("under way", "fair") : badge("not started"),
    answers: answered ? counted(answered, "answer") : null,
    progress: answered && !result ? { value: client.progress } : null,
    taste: tasteOf(client),
    downloads: pack ? {} : null,
    open: { textContent: result ? "Result" : "Open", href: new URL(`pick/${client.id}`, ROOT).href },
    copy: { onclick: () => copy(client.url, "the link") },
    remove: { ariaLabel: `Remove ${clientName(client)}`, onclick: () => remove(client).catch(complain) },
  });
  styled(slot("swatch", item), { colour: brand });
  if (pack) for (const link of $$("a[download]", item)) link.href = local(pack.exports[link.dataset.format ?? ""]);
  return item;
}

const showClients = () =>
  region.load(async (signal) => {
    if (document.activeElement === search) await pause(TYPING_MS, signal);
    const page = Math.max(Math.trunc(Number(state.page)) || 1, 1);
    const offset = (page - 1) * PAGE;
    const response = await send("GET /v1/elicitations", { query: { q: state.q, offset, limit: PAGE }, signal });
    const [clients, total] = [await response.json(), Number(response.headers.get("X-Total-Count"))];
    const pages = Math.max(Math.ceil(total / PAGE), 1);
    if (page > pages) return commit({ page: pages > 1 ? pages : null }, { replace: true });
    set($(".client-list"), clients.map(row));
    /** @param {number} to */
    const turn = (to) => ({ disabled: to < 1 || to > pages, onclick: () => (commit({ page: to }), search.scrollIntoView()) });
    fill(document, { count: counted(total, "client"), pager: pages > 1 ? {} : null, place: `Page ${page} of ${pages.toLocaleString("en")}`, newer: turn(page - 1), older: turn(page + 1) });
    if (!total && state.q) region.empty("No client matches", "Search for words of their name, purpose, industry or brand colour.");
    else if (!total) region.empty("No clients yet", "Invite one, and their progress and result will show here.");
  });

search.oninput = () => commit({ q: search.value, page: null }, { replace: true });
watch(
  (values) => only(["q", "page"], values),
  ({ q = "" }) => {
    search.value = q;
    showClients();
  },
);
// Clients answer while the designer is in another tab.
document.addEventListener("visibilitychange", () => document.hidden || showClients());
