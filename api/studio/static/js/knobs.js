// The knobs, and a level drawn as a mark on its scale.

import { $, capitalised, clone, styled } from "./dom.js";

/** @import { KnobView, Vector } from "#api" */
/** @typedef {keyof Vector} KnobName */
/** @typedef {Omit<KnobView, "id" | "name"> & { name: KnobName }} Knob */

/** @type {Knob[]} */
export const KNOBS = JSON.parse($("#knobs").textContent);

/** A position has every knob. @param {Vector} position @param {Knob} knob */
export const levelAt = (position, knob) => position[knob.name] ?? 0;

/** A URL may give a level by name. @param {Knob} knob @param {string} given */
export function levelIn(knob, given) {
  const index = knob.levels.indexOf(given.toLowerCase());
  return index < 0 ? Number(given) : index;
}

/** @param {Knob} knob @param {number} level */
export const levelName = (knob, level) => knob.levels[Math.round(level)];

/** @param {Knob} knob @param {number} level @param {{ interval?: number[], value?: string, note?: string | null }} shown */
export function levelRow(knob, level, { interval = [level, level], value = levelName(knob, level), note = null } = {}) {
  const row = clone("level", { name: capitalised(knob.name), value: capitalised(value), note });
  const top = knob.levels.length - 1;
  if (!knob.ordered) {
    $(".level-track", row).textContent = "Sphinx of quartz";
    $(".level-track", row).dataset.type = levelName(knob, level);
  }
  return styled(row, { at: level / top, low: interval[0] / top, high: interval[1] / top });
}
