// The page's state is its URL's query. Each finished change is a history entry, so Back undoes it.

import { given } from "./api.js";
import { $$ } from "./dom.js";
import { KNOBS } from "./knobs.js";

/** @typedef {Record<string, string>} Values */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Changes */

const LOOK = [...KNOBS.map((knob) => knob.name), "brand", "font", "pack", "theme"];
const SHARED = ["bundle", "shell", "mode", "viewport", ...LOOK];
/** @type {Values} */
const DEFAULTS = { bundle: "fourup__analytics", viewport: "1440x900", view: "preview" };
const STEPPING_KEY = /^(Arrow|Page|Home|End)/;
/** @type {((forced?: boolean) => void)[]} */
const watchers = [];
/** Presses of the arrow keys on one control are one change, as a drag is. @type {{ control: unknown, recorded: boolean } | null} */
let presses = null;

/** @param {string | undefined} query */
export const parse = (query) => Object.fromEntries(given(Object.fromEntries(new URLSearchParams(query))));
/** @param {string[]} names @param {Changes} values */
export const only = (names, values) => Object.fromEntries(given(values).filter(([name]) => names.includes(name)));
/** @param {Values} values */
export const lookOf = (values) => only(LOOK, values);
/** @param {string[]} names */
export const unset = (names) => Object.fromEntries(names.map((name) => [name, null]));

export let state = { ...DEFAULTS, ...parse(location.search) };

/** @param {Changes} values */
function queryOf(values) {
  const query = new URLSearchParams(given(values).filter(([name, value]) => value !== DEFAULTS[name]).sort());
  return query.size ? `?${query}` : "";
}

/** A link to another page of the studio that takes the look along. @param {string} page @param {Changes} changes */
export const linkTo = (page, changes = {}) => page + queryOf({ ...only(SHARED, state), ...changes });

/** @param {string} query */
function announce(query) {
  state = { ...DEFAULTS, ...parse(query) };
  for (const link of $$(".top nav a")) link.href = linkTo(link.pathname);
  for (const watcher of watchers) watcher();
}

/** Shows a change without recording it, as while a slider is dragged. Null unsets a name. @param {Changes} changes */
export const draft = (changes) => announce(queryOf({ ...state, ...changes }));

/** @param {Changes} changes */
export function commit(changes, { replace = false } = {}) {
  const query = queryOf({ ...state, ...changes });
  if (query !== location.search) {
    history[replace || presses?.recorded ? "replaceState" : "pushState"](null, "", location.pathname + query);
    if (presses) presses.recorded = true;
  }
  announce(query);
}

/** Shows everything anew, after the server's data has changed under the same state. */
export function refresh() {
  for (const watcher of watchers) watcher(true);
}

/**
 * Calls `react` now, and again whenever what `select` takes from the state has changed.
 * @template T @param {(values: Values) => T} select @param {(selected: T) => void} react
 */
export function watch(select, react) {
  /** @type {string | undefined | null} */
  let last = null;
  const watcher = (forced = false) => {
    const selected = select(state);
    const now = JSON.stringify(selected);
    if (now === last && !forced) return;
    last = now;
    react(selected);
  };
  watchers.push(watcher);
  watcher();
}

/** @param {Event} event */
function notePress(event) {
  const { target } = event;
  // The arrow keys move the focus through a group of radio buttons, which share a name.
  const control = (target instanceof HTMLInputElement && target.name) || target;
  if (!(event instanceof KeyboardEvent && STEPPING_KEY.test(event.key))) presses = null;
  else if (presses?.control !== control) presses = { control, recorded: false };
}

for (const type of ["keydown", "pointerdown", "drop", "popstate"]) addEventListener(type, notePress, { capture: true });
addEventListener("popstate", () => announce(location.search));
announce(location.search);
