// A study's link is the same for everyone. This browser remembers the sitting that it began from that link.

import { call, path } from "../api.js";

const link = location.pathname + location.search;

// A browser that blocks storage throws. Its person can still take part, and come back by the page's own address.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** The sitting that was left midway, if there is one. After a finished one, the next person starts their own. */
export async function unfinished(signal) {
  const id = stored((storage) => storage.getItem(link));
  if (!id) return null;
  const view = await call(path`v1/elicitations/${id}?wait=false`, { signal }).catch((error) => {
    if (error.status !== 404) throw error;
  });
  return view?.round || view?.question ? view : null;
}

export async function join(study, signal) {
  const respondent = new URLSearchParams(location.search).get("respondent") || undefined;
  const view = await call(path`v1/studies/${study}/participants`, { json: { respondent }, signal });
  stored((storage) => storage.setItem(link, view.id));
  return view;
}
