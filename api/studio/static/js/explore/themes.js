// The designer's own themes: the dialog that takes one, and those that this tab has seen.

import { call } from "../api.js";
import { $, fieldOf } from "../dom.js";
import { complain, onSubmit } from "../feedback.js";
import { commit } from "../state.js";

/** @import { ThemeView } from "#api" */
/** @typedef {Pick<ThemeView, "id" | "name" | "notes">} Theme */

const STORED = "fourup-themes";
const THEME_FILE = /\.(css|json)$/i;
const UNNAMED = "Pasted theme";

const dialog = $("dialog#theme");
const text = $("textarea", dialog);
let fileName = "";

/** @returns {Theme[]} */
export const knownThemes = () => JSON.parse(sessionStorage.getItem(STORED) ?? "[]");

/** The notes on reading a file come only once, with the answer to posting it. @param {Theme} theme */
function remember({ id, name, notes }) {
  const others = knownThemes().filter((theme) => theme.id !== id);
  let label = name;
  for (let count = 2; others.some((theme) => theme.name === label); count++) label = `${name} ${count}`;
  sessionStorage.setItem(STORED, JSON.stringify([...others, { id, name: label, notes }]));
}

/** A link may name a theme that this tab has not seen. If there is no such theme, the preview says so. @param {string} id */
export async function themeOf(id) {
  const known = () => knownThemes().find((theme) => theme.id === id);
  if (!known()) await call("GET /v1/themes/{id}", { path: { id } }).then(remember, () => {});
  return known();
}

function open() {
  if (!dialog.open) dialog.showModal();
  text.focus();
}

/** @param {File} file */
async function read(file) {
  text.value = await file.text();
  fileName = file.name;
  $(".error", dialog).textContent = "";
  open();
}

$("#paste").onclick = open;
text.oninput = () => (fileName = "");
$("input[type=file]", dialog).onchange = (event) => {
  const input = fieldOf(event);
  if (input.files?.length) read(input.files[0]).catch(complain);
  input.value = "";
};

// It listens before the bundles do, and they leave a drop alone once it is taken.
addEventListener(
  "drop",
  (event) => {
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (!file || !(dialog.open || (THEME_FILE.test(file.name) && !others.length))) return;
    event.preventDefault();
    if (others.length) $(".error", dialog).textContent = "A theme is one file. Drop the one that has its colours.";
    else read(file).catch(complain);
  },
  { capture: true },
);

onSubmit($(".dialog-body form", dialog), async () => {
  const theme = await call("POST /v1/themes", { query: { name: fileName.slice(-80) || UNNAMED }, body: text.value });
  remember(theme);
  dialog.close();
  commit({ theme: theme.id, pack: null });
});
