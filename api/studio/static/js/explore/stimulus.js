// The state as the API takes it.

import { call, path } from "../api.js";
import { KNOBS } from "../knobs.js";
import { lookOf, only } from "../state.js";

export const KNOB_NAMES = KNOBS.map((knob) => knob.name);

/** A pasted theme seldom comes with its fonts, and the panel says which ones stand in. */
export const stimulusOf = (state, look = lookOf(state)) => ({
  ...only(["bundle", "shell", "mode", "viewport"], state),
  ...look,
  ...(look.theme && { stand_in: true }),
});

export function bodyOf(stimulus) {
  const options = Object.entries(stimulus).filter(([name]) => !KNOB_NAMES.includes(name));
  return { ...Object.fromEntries(options), knobs: only(KNOB_NAMES, stimulus) };
}

/** Its card is at the display's own density, or it would look softer than the snapshot that it covers. */
export const fetchSkin = ({ bundle, ...options }, signal) =>
  call(path`v1/skin/${bundle}?${{ ...options, scale: devicePixelRatio >= 1.5 ? 2 : null }}`, { signal });

export function sizeOf(viewport) {
  const [width, height] = viewport.split(/\D+/).map(Number);
  return { width, height };
}
