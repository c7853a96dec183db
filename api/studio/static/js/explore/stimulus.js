// The state as the API takes it.

import { call } from "../api.js";
import { KNOBS } from "../knobs.js";
import { lookOf, only } from "../state.js";

/** @import { StimulusRequest } from "#api" */
/** @import { Values } from "../state.js" */

/** @type {string[]} */
export const KNOB_NAMES = KNOBS.map((knob) => knob.name);

/** A pasted theme seldom comes with its fonts, and the panel says which ones stand in. @param {Values} state @returns {Values} */
export const stimulusOf = (state, look = lookOf(state)) => ({
  ...only(["bundle", "shell", "mode", "viewport"], state),
  ...look,
  ...(look.theme && { stand_in: "true" }),
});

/** @param {Values} stimulus @returns {StimulusRequest} */
export function bodyOf(stimulus) {
  const options = Object.entries(stimulus).filter(([name]) => !KNOB_NAMES.includes(name));
  return { ...Object.fromEntries(options), bundle: stimulus.bundle, knobs: only(KNOB_NAMES, stimulus) };
}

/**
 * Its card is at the display's own density, or it would look softer than the snapshot that it covers.
 * @param {Values} stimulus @param {AbortSignal} signal
 */
export const fetchSkin = ({ bundle, ...options }, signal) =>
  call("GET /v1/skin/{bundle}", { path: { bundle }, query: { ...options, scale: devicePixelRatio >= 1.5 ? 2 : null }, signal });

/** @param {string} viewport */
export function sizeOf(viewport) {
  const [width, height] = viewport.split(/\D+/).map(Number);
  return { width, height };
}
