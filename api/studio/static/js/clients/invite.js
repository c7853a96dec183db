// The invite page: starts an elicitation and gives its link.

import "../key.js";
import { ROOT, call, given } from "../api.js";
import { showMove } from "../brand.js";
import { $, $$, fieldOf, fill, set } from "../dom.js";
import { complain, onSubmit, pause } from "../feedback.js";
import { textFamilies, uploadFont } from "../fonts.js";
import { KNOBS } from "../knobs.js";
import { copy } from "../saving.js";
import { state } from "../state.js";
import { screens } from "./screens.js";
import { clientName, limitsInWords } from "./wording.js";

/** @import { ElicitationView } from "#api" */

const TYPING_MS = 200;
const form = $("form#invitation");
const [label, people] = [$("input[name=label]", form), $("select[name=respondent]", form)];
const [fonts, fontFiles] = [$("select[name=font]", form), $("input#font-files")];
let searching = new AbortController();

/** Two clients may have one name, so a person's id is never made from it. */
const newRespondent = () => `invited-${crypto.getRandomValues(new BigUint64Array(2)).join("-")}`;

/** Those whose invitation has the words of the name, each by their latest. One who is chosen stays. */
async function showPeople() {
  searching.abort();
  const { signal } = (searching = new AbortController());
  try {
    await pause(TYPING_MS, signal);
    const found = await call("GET /v1/elicitations", { query: { q: label.value }, signal });
    const options = [...people.options].filter((option) => !option.value || option.selected);
    for (const client of found) {
      if (!client.respondent || options.some(({ value }) => value === client.respondent)) continue;
      const when = new Date(client.started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      options.push(new Option([clientName(client), client.context, `invited ${when}`].filter(Boolean).join(", "), client.respondent));
    }
    const { value } = people;
    set(people, options).value = value;
  } catch (error) {
    if (!signal.aborted) complain(error);
  }
}

/** @param {string | null} chosen */
async function showFonts(chosen) {
  const families = [...new Set(await textFamilies())];
  set(fonts, [fonts.options[0], ...families.map((name) => new Option(name))]).value = chosen && families.includes(chosen) ? chosen : "";
  restTypography();
}

function restTypography() {
  $("fieldset[data-knob=typography]").disabled = Boolean(fonts.value);
}

/** Each level is a range of its own, since two bare levels would be read as all that lies between them. */
function limits() {
  /** @param {string} knob */
  const banned = (knob) => $$("input[type=checkbox]:enabled:not(:checked)", $(`[data-knob=${knob}]`)).map(({ value }) => [value, value]);
  return { unacceptable: Object.fromEntries(KNOBS.map(({ name }) => [name, banned(name)])) };
}

/** @param {ElicitationView} view */
function showLink(view) {
  // A card's URL starts with the server's public address, which is the one that a client can reach.
  const url = new URL(`pick/${view.id}`, view.round?.cards[0].url.replace(/v1\/cards\/.*/, "") ?? ROOT).href;
  const made = fill(set($("#made"), {}), {
    name: view.label ? `The link for ${view.label}` : "The link",
    url: { value: url, onfocus: (event) => fieldOf(event).select() },
    copy: { onclick: () => copy(url, "the link") },
    open: { href: new URL(`pick/${view.id}`, ROOT).href },
    held: [view.context, view.brand?.given, view.font, limitsInWords(view.limits)].filter(Boolean).join(" · ") || null,
  });
  showMove(view.brand);
  $("input", made).focus();
  made.scrollIntoView({ block: "nearest" });
}

onSubmit(form, async (values) => {
  $("#made").hidden = true;
  const typed = Object.fromEntries(given(values).filter(([, value]) => value.trim()));
  const respondent = typed.respondent ?? (typed.label && newRespondent());
  showLink(await call("POST /v1/elicitations", { json: { ...typed, respondent, limits: limits(), bundles: [...screens] } }));
  people.value = ""; // Or the next client would be taken for the same person.
  showPeople();
});

label.oninput = showPeople;
fonts.onchange = restTypography;
$("#add-font").onclick = () => fontFiles.click();
fontFiles.onchange = () => uploadFont(fontFiles).then((family) => showFonts(family ?? fonts.value)).catch(complain);
$("input[name=brand]", form).value = state.brand ?? "";
$("select[name=mode]", form).value = state.mode === "dark" ? "dark" : "light";
showFonts(state.font).catch(complain);
showPeople();
