// A study's link is the same for everyone. This browser remembers the sitting that it began from that link.

import { call, refusedWith } from "../api.js";

const link = location.pathname + location.search;
const respondent = new URLSearchParams(location.search).get("respondent") || undefined;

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

/** @param {string | null} id @param {AbortSignal} signal */
async function ifUnfinished(id, signal) {
  if (!id) return null;
  const view = await call("GET /v1/elicitations/{id}", { path: { id }, query: { wait: false }, signal }).catch((error) => {
    if (!refusedWith(error, 404)) throw error;
    return null;
  });
  return view?.round || view?.question ? view : null;
}

/**
 * The sitting that was left midway, here or on another device, if there is one. After a finished one, the next person
 * starts their own. A link that would not let them start is refused here, before they are welcomed.
 * @param {string} study @param {AbortSignal} signal
 */
export async function unfinished(study, signal) {
  const remembered = await ifUnfinished(stored((storage) => storage.getItem(link)), signal);
  if (remembered) return remembered;
  const { sitting } = await call("GET /v1/join/{id}", { path: { id: study }, query: { respondent }, signal });
  return ifUnfinished(sitting, signal);
}

/** @param {string} study @param {AbortSignal} signal */
export async function join(study, signal) {
  const view = await call("POST /v1/studies/{id}/participants", { path: { id: study }, json: { respondent }, signal });
  stored((storage) => storage.setItem(link, view.id));
  return view;
}
