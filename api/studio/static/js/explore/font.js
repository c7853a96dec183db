// The held font: a shipped family, or one that is uploaded here.

import { call } from "../api.js";
import { $, set } from "../dom.js";
import { complain } from "../feedback.js";
import { commit, state, watch } from "../state.js";

const [select, files] = [$("select#font"), $("input#font-files")];
const listFamilies = () => call("GET /v1/fonts", {}).catch(() => []); // If the server is down, the preview says so.
let families = listFamilies();

async function showFont() {
  const names = new Set((await families).filter((it) => it.for_text).map(({ id }) => id));
  const { font = "" } = state;
  const options = [...new Set([...names, font])].filter(Boolean).map((name) => new Option(name));
  set(select, [new Option("From the base", ""), ...options]).value = font;
  $("[data-knob=typography]").inert = Boolean(font);
}

async function upload() {
  const body = new FormData();
  for (const file of files.files ?? []) body.append("files", file);
  files.value = ""; // So that choosing the same files again is a change.
  if (!body.has("files")) return;
  const [added] = await call("POST /v1/fonts", { body });
  families = listFamilies();
  commit({ font: added.id, typography: null });
  await showFont();
}

select.onchange = () => commit({ font: select.value, typography: null });
$("#add-font").onclick = () => files.click();
files.onchange = () => upload().catch(complain);
watch(({ font }) => font, showFont);
