// The invite page: starts an elicitation and gives its link. The server lists none, so this browser remembers them.

import "./key.js";
import { ROOT, call, given, refusedWith } from "./api.js";
import { $, badge, clone, counted, fieldOf, fill, set } from "./dom.js";
import { Region, onSubmit } from "./feedback.js";
import { copy } from "./saving.js";
import { state } from "./state.js";

/** @import { ElicitationView } from "#api" */
/** @typedef {{ id: string, name: string, url: string, made: number }} Link */

const STORED = "fourup-links";
const form = $("form#invitation");
const region = new Region($("#links"), "The links could not be listed");
/** @returns {Link[]} */
const remembered = () => JSON.parse(localStorage.getItem(STORED) ?? "[]");

/** @param {ElicitationView} view */
function stateOf({ state, answered }) {
  if (state === "finished") return badge("finished", "good");
  return answered ? badge(counted(answered, "answer"), "fair") : badge("not started");
}

/** @param {Link} link */
function row({ id, name, url, made }) {
  return clone("link", {
    name,
    state: badge("…"),
    date: new Date(made).toLocaleDateString(undefined, { dateStyle: "medium" }),
    url: { value: url, onfocus: (event) => fieldOf(event).select() },
    copy: { onclick: () => copy(url, "the link") },
    open: { href: new URL(`pick/${id}`, ROOT).href },
  });
}

const showLinks = () =>
  region.load(async (signal) => {
    const links = remembered();
    const rows = links.map(row);
    set($(".links"), rows);
    if (!links.length) region.empty("No links yet", "Whoever has a link can answer and see its result. They need no key.");
    for (const [index, { id }] of links.entries()) {
      const view = call("GET /v1/elicitations/{id}", { path: { id }, query: { wait: false }, signal });
      fill(rows[index], { state: await view.then(stateOf, (error) => badge(refusedWith(error, 404) ? "deleted" : "unknown")) });
    }
  });

onSubmit(form, async (values) => {
  const json = Object.fromEntries(given(values).filter(([, value]) => value.trim()));
  const { id, round } = await call("POST /v1/elicitations", { json });
  // A card's URL starts with the server's public address, which is the one that a client can reach.
  const root = round?.cards[0].url.replace(/v1\/cards\/.*/, "") ?? ROOT;
  const link = { id, name: json.respondent ?? "Unnamed client", url: new URL(`pick/${id}`, root).href, made: Date.now() };
  localStorage.setItem(STORED, JSON.stringify([link, ...remembered()]));
  showLinks();
  $(".links input").focus();
});

$("input[name=brand]", form).value = state.brand ?? "";
$("select[name=mode]", form).value = state.mode === "dark" ? "dark" : "light";
showLinks();
