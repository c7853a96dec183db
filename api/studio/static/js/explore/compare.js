// A wipe between the current look and an earlier one, with a map of the pixels that differ.

import { call } from "../api.js";
import { $, counted, fieldOf, fill, set, slot, styled } from "../dom.js";
import { Region, pause } from "../feedback.js";
import { loadImage } from "../pictures.js";
import { commit, lookOf, parse, state, watch } from "../state.js";
import { fetchSkin, sizeOf, stimulusOf } from "./stimulus.js";
import { ignoreSwipes } from "./swipes.js";

/** @import { Values } from "../state.js" */
/** @import { Result } from "../types.js" */

const REST_MS = 200;

const view = $("#compare");
const region = new Region($(".region", view), "The two looks could not be compared");
const [wipe, mapSwitch] = [$(".wipe", view), $("input[name=map]", view)];

/** @param {Result<"GET /v1/diff">} difference */
function figuresOf({ pixels, share }) {
  if (!pixels) return "No pixel differs";
  return `${share < 0.001 ? "Under 0.1" : (share * 100).toFixed(1)}% of the picture differs · ${counted(pixels, "pixel")}`;
}

/** @param {Values[] | false} stimuli */
function show(stimuli) {
  region.abort();
  view.hidden = !stimuli;
  if (!stimuli) return;
  set($("[data-do=unpin]", view), state.before ? {} : null);
  fill(view, { figures: "", was: state.before ? "Before: the pinned look" : "Before: as drawn" });
  if (JSON.stringify(stimuli[0]) === JSON.stringify(stimuli[1])) {
    return region.empty("Nothing to compare yet", "Move a knob, or choose another base or brand colour.");
  }
  region.load(async (signal) => {
    await pause(REST_MS, signal);
    const urls = (await Promise.all(stimuli.map((stimulus) => fetchSkin(stimulus, signal)))).map((skin) => skin.url);
    const [before, after] = await Promise.all([loadImage(urls[0], "Before", signal), loadImage(urls[1], "After", signal)]);
    styled(fill(view, { before, after }), sizeOf(state.viewport));
    slot("map", view).replaceChildren();
    const difference = await call("GET /v1/diff", { query: { before: urls[0], after: urls[1] }, signal });
    fill(view, { figures: figuresOf(difference), map: await loadImage(difference.map, "The pixels that differ", signal) });
  });
}

ignoreSwipes($("input", wipe));
$("input", wipe).oninput = (event) => styled(wipe, { wipe: `${fieldOf(event).value}%` });
mapSwitch.onchange = () => commit({ map: mapSwitch.checked ? "on" : null });
$("[data-do=pin]", view).onclick = () => commit({ before: String(new URLSearchParams(lookOf(state))) });
$("[data-do=unpin]", view).onclick = () => {
  commit({ before: null });
  $("[data-do=pin]", view).focus();
};

watch((now) => now.view === "compare" && [stimulusOf(now, lookOf(parse(now.before))), stimulusOf(now)], show);
watch(({ map }) => Boolean(map), (shown) => wipe.classList.toggle("mapped", (mapSwitch.checked = shown)));
