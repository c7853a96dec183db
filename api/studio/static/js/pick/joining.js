// A study's link is the same for everyone. This browser remembers the sitting that it began from that link.

import { call, refusedWith } from "../api.js";

const link = location.pathname + location.search;

/**
 * A browser that blocks storage throws. Its person can still take part, and come back by the page's own address.
 * @template T @param {(storage: Storage) => T} use
 */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/**
 * The sitting that was left midway, if there is one. After a finished one, the next person starts their own.
 * @param {AbortSignal} signal
 */
export async function unfinished(signal) {
  const id = stored((storage) => storage.getItem(link));
  if (!id) return null;
  const view = await call("GET /v1/elicitations/{id}", { path: { id }, query: { wait: false }, signal }).catch((error) => {
    if (!refusedWith(error, 404)) throw error;
    return null;
  });
  return view?.round || view?.question ? view : null;
}

/** @param {string} study @param {AbortSignal} signal */
export async function join(study, signal) {
  const respondent = new URLSearchParams(location.search).get("respondent") || undefined;
  const view = await call("POST /v1/studies/{id}/participants", { path: { id: study }, json: { respondent }, signal });
  stored((storage) => storage.setItem(link, view.id));
  return view;
}
