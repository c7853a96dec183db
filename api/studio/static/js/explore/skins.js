// Keeps the skin of the current state coming: one request at a time, always for the newest state.

import { state, watch } from "../state.js";
import { fetchSkin, stimulusOf } from "./stimulus.js";

/** @import { Skin } from "#api" */
/** @import { Values } from "../state.js" */
/** @typedef {{ stimulus: Values, current: boolean }} About */

/** @param {Values} stimulus */
const pageOf = ({ bundle, shell, mode, viewport }) => [bundle, shell, mode, viewport].join();

/**
 * Aborting on every move would show nothing during a drag, so only a change of page aborts.
 * @param {{ onStale(): void, onSkin(skin: Skin, about: About): void, onError(error: unknown, retry: () => void): void }} handlers
 */
export function followSkins({ onStale, onSkin, onError }) {
  /** @type {{ controller: AbortController, page: string, outdated: boolean } | null} */
  let flight = null;

  async function ask() {
    const stimulus = stimulusOf(state);
    const controller = new AbortController();
    const own = (flight = { controller, page: pageOf(stimulus), outdated: false });
    try {
      const skin = await fetchSkin(stimulus, controller.signal);
      onSkin(skin, { stimulus, current: !own.outdated });
    } catch (error) {
      if (!own.outdated) onError(error, refresh);
    }
    flight = null;
    if (own.outdated) ask();
  }

  function refresh() {
    onStale();
    if (!flight) return ask();
    flight.outdated = true;
    if (flight.page !== pageOf(state)) flight.controller.abort();
  }

  watch(stimulusOf, refresh);
}
