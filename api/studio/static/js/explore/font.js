// The held font: a shipped family, or one that is uploaded here.

import { $, set } from "../dom.js";
import { complain } from "../feedback.js";
import { textFamilies, uploadFont } from "../fonts.js";
import { commit, state, watch } from "../state.js";

const [select, files] = [$("select#font"), $("input#font-files")];
const listFamilies = () => textFamilies().catch(() => []); // If the server is down, the preview says so.
let families = listFamilies();

async function showFont() {
  const names = await families;
  const { font = "" } = state;
  const options = [...new Set([...names, font])].filter(Boolean).map((name) => new Option(name));
  set(select, [new Option("From the base", ""), ...options]).value = font;
  $("[data-knob=typography]").inert = Boolean(font);
}

async function upload() {
  const font = await uploadFont(files);
  if (!font) return;
  families = listFamilies();
  commit({ font, typography: null });
  await showFont();
}

select.onchange = () => commit({ font: select.value, typography: null });
$("#add-font").onclick = () => files.click();
files.onchange = () => upload().catch(complain);
watch(({ font }) => font, showFont);
