// Steps, sweeps and grids: pictures around the current look, each of which can become it.

import { call, request } from "../api.js";
import { $, clone, fieldOf, fill, set, styled } from "../dom.js";
import { Region, complain, pause } from "../feedback.js";
import { KNOBS, levelIn } from "../knobs.js";
import { picture } from "../pictures.js";
import { save } from "../saving.js";
import { commit, watch } from "../state.js";
import { bodyOf, sizeOf, stimulusOf } from "./stimulus.js";

/** @import { SweepCell, SweepView } from "#api" */
/** @import { KnobName } from "../knobs.js" */
/** @import { Values } from "../state.js" */

const REST_MS = 200;

const view = $("#sweeps");
const region = new Region($(".region", view), "The sweep could not be made");
const [first, second, download] = [$("select[name=vary]", view), $("select[name=by]", view), $("button[data-do=sheet]", view)];

/** @param {Values} state @returns {KnobName[] | undefined} */
function variedIn({ view, vary = "radius", by = "chroma" }) {
  const other = by !== vary ? by : vary === "chroma" ? "radius" : "chroma";
  return /** @type {KnobName[] | undefined} */ ({ steps: [], sweep: [vary], grid: [vary, other] }[view]);
}

/** Whether the cell is the look as it stands. @param {SweepCell} cell @param {Values} stimulus */
const isCurrent = (cell, stimulus) => KNOBS.every((knob) => cell.knobs[knob.name] === (stimulus[knob.name] && levelIn(knob, stimulus[knob.name])));

/** @param {SweepCell | null} cell @param {Values} stimulus */
function cellButton(cell, stimulus) {
  if (!cell) return clone("no-cell");
  const button = clone("cell", { picture: picture(cell.url), label: cell.label }, { onclick: () => commit(cell.knobs) });
  button.ariaCurrent = isCurrent(cell, stimulus) ? "true" : null;
  return button;
}

/** @param {SweepView} sweep */
async function saveSheet({ sheet, title }) {
  download.ariaBusy = "true";
  try {
    save(await (await request(sheet)).blob(), `${title.replace(/[:\s]+/g, "-")}.png`);
  } catch (error) {
    complain(error);
  }
  download.ariaBusy = null;
}

/** @param {{ stimulus: Values, vary: KnobName[] } | undefined} asked */
function show(asked) {
  region.abort();
  view.hidden = !asked;
  const cells = $(".cells", view);
  if (!asked) return set(cells, []);
  const { stimulus, vary } = asked;
  set(first, vary[0] && { value: vary[0] });
  set(second, vary[1] && { value: vary[1] });
  fill(view, { joint: vary[1] && {} });
  for (const option of second.options) option.disabled = option.value === vary[0];
  download.disabled = true;
  region.load(async (signal) => {
    if (cells.children.length) await pause(REST_MS, signal);
    const sweep = await call("POST /v1/sweeps", { json: { ...bodyOf(stimulus), vary }, signal });
    styled(set(cells, sweep.cells.map((cell) => cellButton(cell, stimulus))), { columns: sweep.columns, ...sizeOf(stimulus.viewport) });
    cells.dataset.varied = String(vary.length);
    set(download, { disabled: false, onclick: () => saveSheet(sweep) });
  });
}

view.onchange = (event) => commit({ [fieldOf(event).name]: fieldOf(event).value });
watch((state) => {
  const vary = variedIn(state);
  return vary && { stimulus: stimulusOf(state), vary };
}, show);
