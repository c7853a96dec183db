// One gesture, one step. The second half of a double tap lands on whatever the first brought up, so it is dropped.

import { pause } from "../feedback.js";

const DOUBLE_MS = 500; // The usual setting for a double click.
const DOUBLE_PIXELS = 40; // How far a finger strays between two taps.
const GLANCE_MS = 250; // What comes sooner after a picture was aimed at the one before.
const STEPPING_KEY = /^([\p{L}\d ]|Enter)$/u;

let last = { at: -Infinity, key: "", x: 0, y: 0 };

/** @param {Event} event @param {{ key: string, x: number, y: number }} where */
function dropRepeat(event, { key, x, y }) {
  const repeats = event.timeStamp - last.at < DOUBLE_MS && key === last.key && Math.hypot(x - last.x, y - last.y) < DOUBLE_PIXELS;
  last = { at: event.timeStamp, key, x, y };
  if (!repeats) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Resolves once what was just shown can have been seen, and a new gesture is no repeat. @param {AbortSignal} signal */
export const seen = (signal) => pause(Math.max(GLANCE_MS, last.at + DOUBLE_MS - performance.now()), signal);

// A click that a key or a script makes has no `detail`.
addEventListener("click", (event) => event.detail && dropRepeat(event, { key: "", x: event.clientX, y: event.clientY }), { capture: true });
addEventListener("keydown", (event) => STEPPING_KEY.test(event.key) && dropRepeat(event, { key: event.key, x: 0, y: 0 }), { capture: true });
