// The seven knob controls. One that is unset rests, hollow, where the base lies.

import { $, $$, check, fieldOf, fill, set, styled } from "../dom.js";
import { KNOBS, levelIn, levelName } from "../knobs.js";
import { commit, draft, only, state, unset, watch } from "../state.js";
import { KNOB_NAMES } from "./stimulus.js";
import { ignoreSwipes } from "./swipes.js";

/** @import { Skin } from "#api" */
/** @import { Knob } from "../knobs.js" */

/** @param {Knob} knob @returns {HTMLElement} */
const controlOf = (knob) => $(`[data-knob="${knob.name}"]`);
/** @type {Skin["position"]} */
let position = {};

/** @param {Knob} knob */
function draw(knob) {
  const control = controlOf(knob);
  const isSet = knob.name in state;
  const level = isSet ? levelIn(knob, state[knob.name]) : position[knob.name];
  const name = levelName(knob, level);
  control.classList.toggle("set", isSet);
  $("button[data-do=unset]", control).disabled = !isSet;
  for (const stop of $$("[data-level]", control)) stop.classList.toggle("here", Number(stop.dataset.level) === Math.round(level));
  fill(control, { value: !isSet ? "base" : !name ? "?" : knob.ordered ? level.toFixed(1) : name });
  if (!knob.ordered) return check(knob.name, isSet ? level : null, control);
  if (!name) return;
  const slider = set($("input", control), { value: level, ariaValueText: `${level.toFixed(1)}, ${name}${isSet ? "" : ", from the base"}` });
  styled(slider, { at: slider.valueAsNumber / Number(slider.max) });
}

/** @param {Skin} skin */
export function showPosition(skin) {
  position = skin.position;
  KNOBS.forEach(draw);
}

for (const knob of KNOBS) {
  const control = controlOf(knob);
  control.oninput = (event) => draft({ [knob.name]: fieldOf(event).value });
  control.onchange = (event) => commit({ [knob.name]: fieldOf(event).value });
  if (knob.ordered) ignoreSwipes($("input", control));
  // A drag that ends where it began sets the knob, but is no change to the browser.
  if (knob.ordered) $("input", control).onpointerup = () => knob.name in state && commit({});
  for (const stop of $$(".stops [data-level]", control)) stop.onclick = () => commit({ [knob.name]: stop.dataset.level });
  $("[data-do=unset]", control).onclick = () => {
    commit({ [knob.name]: null });
    $("input", control).focus();
  };
}

$("#reset").onclick = () => commit(unset(KNOB_NAMES));
$("#shuffle").onclick = () =>
  commit(Object.fromEntries(KNOBS.map(({ name, levels }) => [name, Math.floor(Math.random() * levels.length)])));

watch((values) => only(KNOB_NAMES, values), () => KNOBS.forEach(draw));
