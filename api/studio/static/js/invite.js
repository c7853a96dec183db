// The invite page: starts an elicitation and gives its link. The server lists none, so this browser remembers them.

import "./key.js";
import { ROOT, call, given, path } from "./api.js";
import { $, badge, clone, counted, fill, set } from "./dom.js";
import { Region, onSubmit } from "./feedback.js";
import { copy } from "./saving.js";
import { state } from "./state.js";

const STORED = "fourup-links";
const form = $("#invitation");
const region = new Region($("#links"), "The links could not be listed");
const remembered = () => JSON.parse(localStorage.getItem(STORED) ?? "[]");

function stateOf({ state, answered }) {
  if (state === "finished") return badge("finished", "good");
  return answered ? badge(counted(answered, "answer"), "fair") : badge("not started");
}

function row({ id, name, url, made }) {
  return clone("link", {
    name,
    state: badge("…"),
    date: new Date(made).toLocaleDateString(undefined, { dateStyle: "medium" }),
    url: { value: url, onfocus: ({ target }) => target.select() },
    copy: { onclick: () => copy(url, "the link") },
    open: { href: new URL(path`pick/${id}`, ROOT) },
  });
}

const showLinks = () =>
  region.load(async (signal) => {
    const links = remembered();
    const rows = links.map(row);
    set($(".links"), rows);
    if (!links.length) region.empty("No links yet", "Whoever has a link can answer and see its result. They need no key.");
    for (const [index, { id }] of links.entries()) {
      const view = call(path`v1/elicitations/${id}?wait=false`, { signal });
      fill(rows[index], { state: await view.then(stateOf, (error) => badge(error.status === 404 ? "deleted" : "unknown")) });
    }
  });

onSubmit(form, async (values) => {
  const json = Object.fromEntries(given(values).filter(([, value]) => value.trim()));
  const { id, round } = await call("v1/elicitations", { json });
  // A card's URL starts with the server's public address, which is the one that a client can reach.
  const root = round?.cards[0].url.replace(/v1\/cards\/.*/, "") ?? ROOT;
  const link = { id, name: json.respondent ?? "Unnamed client", url: new URL(path`pick/${id}`, root).href, made: Date.now() };
  localStorage.setItem(STORED, JSON.stringify([link, ...remembered()]));
  showLinks();
  $(".links input").focus();
});

form.elements.brand.value = state.brand ?? "";
form.elements.mode.value = state.mode === "dark" ? "dark" : "light";
showLinks();
