// The invite page: starts an elicitation and gives its link. The server lists none, so this browser remembers them.

import "./key.js";
import { ROOT, call, given, refusedWith } from "./api.js";
import { $, badge, clone, counted, fieldOf, fill, set } from "./dom.js";
import { Region, onSubmit } from "./feedback.js";
import { copy } from "./saving.js";
import { state } from "./state.js";

/** @import { ElicitationView } from "#api" */
/** @typedef {{ id: string, name: string, url: string, made: number, respondent?: string }} Link */

const STORED = "fourup-links";
const FINISHED = { nothing: badge("nothing learned", "bad"), some: badge("partly learned", "fair"), enough: badge("finished", "good") };
const form = $("form#invitation");
const region = new Region($("#links"), "The links could not be listed");
/** @returns {Link[]} */
const remembered = () => JSON.parse(localStorage.getItem(STORED) ?? "[]");

/** @param {ElicitationView} view */
function stateOf({ state, answered, learned }) {
  if (state === "finished") return FINISHED[learned];
  return answered ? badge(counted(answered, "answer"), "fair") : badge("not started");
}

/** Two clients may have one name, so a person's id is never made from it. */
const newRespondent = () => `invited-${crypto.getRandomValues(new BigUint64Array(2)).join("-")}`;

/** Each person who has been invited, by their latest link. @param {Link[]} links */
function showPeople(links) {
  const latest = links.filter((link) => link.respondent && links.find((other) => other.respondent === link.respondent) === link);
  const options = latest.map(({ name, made, respondent }) => {
    const when = new Date(made).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return new Option(`${name}, invited ${when}`, respondent);
  });
  set($("select[name=respondent]", form), [new Option("Nobody: a new person", ""), ...options]);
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
    showPeople(links);
    if (!links.length) region.empty("No links yet", "Whoever has a link can answer and see its result. They need no key.");
    for (const [index, { id }] of links.entries()) {
      const view = call("GET /v1/elicitations/{id}", { path: { id }, query: { wait: false }, signal });
      fill(rows[index], { state: await view.then(stateOf, (error) => badge(refusedWith(error, 404) ? "deleted" : "unknown")) });
    }
  });

onSubmit(form, async (values) => {
  const json = Object.fromEntries(given(values).filter(([, value]) => value.trim()));
  const respondent = (json.respondent ??= newRespondent());
  const { id, round } = await call("POST /v1/elicitations", { json });
  // A card's URL starts with the server's public address, which is the one that a client can reach.
  const root = round?.cards[0].url.replace(/v1\/cards\/.*/, "") ?? ROOT;
  const link = { id, name: json.label ?? "Unnamed client", respondent, url: new URL(`pick/${id}`, root).href, made: Date.now() };
  localStorage.setItem(STORED, JSON.stringify([link, ...remembered()]));
  showLinks();
  $(".links input").focus();
});

$("input[name=brand]", form).value = state.brand ?? "";
$("select[name=mode]", form).value = state.mode === "dark" ? "dark" : "light";
showLinks();
