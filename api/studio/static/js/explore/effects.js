// Marks the knobs that do nothing to the current look.

import { call } from "../api.js";
import { $, fill } from "../dom.js";
import { pause } from "../feedback.js";
import { only, state, unset, watch } from "../state.js";
import { KNOB_NAMES, stimulusOf } from "./stimulus.js";

/** @import { Entry } from "#api" */

const REST_MS = 800; // Measuring renders both ends of every knob, so it waits until the look has been left alone.

/** @type {Entry | null} */
let entry = null;
/** @type {AbortController | null} */
let measuring = null;

/** @param {string[]} visible */
function mark(visible) {
  for (const name of KNOB_NAMES) fill($(`[data-knob="${name}"]`), { ignored: visible.includes(name) ? null : {} });
}

function measure() {
  measuring?.abort();
  if (entry?.id !== state.bundle || (entry.builtin && entry.kind === "screen")) return;
  const { signal } = (measuring = new AbortController());
  const { bundle: id, ...query } = stimulusOf(state);
  // A look that cannot be measured cannot be previewed either, and the preview says why.
  pause(REST_MS, signal)
    .then(() => call("GET /v1/bundles/{id}/knobs", { path: { id }, query, signal }))
    .then(mark, () => {});
}

/** @param {Entry} chosen */
export function measureEffects(chosen) {
  entry = chosen;
  measure();
}

// Another knob seldom brings one to life, so a drag keeps the marks until they have been measured again.
watch((now) => only(Object.keys(stimulusOf(now)), { ...now, ...unset(KNOB_NAMES) }), () => mark(KNOB_NAMES));
watch(stimulusOf, measure);
