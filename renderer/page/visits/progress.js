// Takes a page through a visit, and tells where it has got to.

import { config } from "fourup:config";
import { letTimePass, load } from "../settling/settle.js";
import { storyFailure, storyHasEnded } from "./story.js";

/** @import { Carried, Progress } from "../messages.js" */

const MAX_TEXT = 20_000;

// The page is never let go. Python loads the next one, and hands it what this one has stored.
let destination = "";
window.navigation?.addEventListener("navigate", ({ destination: { url, sameDocument }, downloadRequest, navigationType }) => {
  if (!sameDocument && downloadRequest === null && navigationType !== "reload" && url.startsWith("http")) destination ||= url;
});

if (config.carried) {
  Object.assign(localStorage, config.carried.local);
  Object.assign(sessionStorage, config.carried.session);
  for (const cookie of config.carried.cookies.split("; ").filter(Boolean)) document.cookie = cookie;
}

// The browser would follow this on its real clock.
const refreshed = () => {
  const content = document.querySelector("meta[http-equiv=refresh i]:not(noscript *)")?.getAttribute("content");
  const target = content?.match(/[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i)?.[1];
  return target ? (URL.parse(target, document.baseURI)?.href ?? "") : "";
};

/** @type {(milliseconds: number) => Promise<Progress>} */
export const advance = async (milliseconds) => {
  await load();
  if (milliseconds) await letTimePass(milliseconds);
  return {
    url: location.href,
    destination: refreshed() || destination,
    storyHasEnded: storyHasEnded(),
    storyFailure: storyFailure().slice(0, MAX_TEXT),
  };
};

/** @type {() => Carried} */
export const carry = () => ({ local: { ...localStorage }, session: { ...sessionStorage }, cookies: document.cookie });

export const shownText = () => (document.body?.innerText ?? "").slice(0, MAX_TEXT);
