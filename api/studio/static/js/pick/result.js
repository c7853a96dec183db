// The end of an elicitation: the profile by knob, and the packs that fit it on real screens.

import { local } from "../api.js";
import { $, $$, badge, clone, counted, fill, set, slot } from "../dom.js";
import { Region, pause } from "../feedback.js";
import { KNOBS, levelAt, levelRow } from "../knobs.js";
import { picture } from "../pictures.js";
import { copy } from "../saving.js";
import { openZoom } from "./zoom.js";

/** @import { ElicitationView, ProfileView } from "#api" */
/** @typedef {ProfileView["packs"][number]} Pack */

const NOTES = { resolved: null, unresolved: "not yet sure", no_preference: "no preference" };
const FORMATS = { css: "Tailwind 4", "css-v3": "Tailwind 3", shadcn: "shadcn", dtcg: "DTCG" };
const RETRY_MS = 1000;
const MINTED = "Made for you";

const root = $("#result");
const offer = new Region($("#offer"), "The pack could not be checked");
/** @type {Pack | null} */
let chosen = null;

/** @param {Pack} pack */
const nameOf = (pack) => (pack.minted ? MINTED : pack.name);

/** @param {ProfileView} profile */
function profiles({ knobs, regions }) {
  const main = KNOBS.map((knob) => {
    const { estimate, interval, status } = knobs[knob.name];
    return levelRow(knob, estimate, { interval, note: NOTES[status] });
  });
  if (regions.length < 2) return clone("profile", { title: null, levels: main });
  return regions.map((region, index) =>
    clone("profile", {
      title: `${index ? "You also like this" : "Your main taste"} (${Math.round(region.share * 100)}%)`,
      levels: index ? KNOBS.map((knob) => levelRow(knob, levelAt(region.knobs, knob))) : main,
    }),
  );
}

/** @param {string} url @param {number} index @param {string} name */
function shot(url, index, name) {
  const element = picture(url, `Screen ${index + 1} in ${name}`);
  const onclick = () => {
    const images = $$("img", element);
    if (images.length) openZoom({ images, labels: [""], index: 0 });
  };
  return set(clone("shot", {}, { ariaLabel: `Look closer at screen ${index + 1}`, onclick }), element);
}

/** @param {Pack[]} packs @param {number} index */
function showPack(packs, index) {
  const pack = packs[index];
  /** @param {[string, string]} entry */
  const download = ([format, label]) => clone("download", {}, { textContent: label, href: local(pack.exports[format]) });
  const lines = `unzip ${pack.id}.zip\nnpx shadcn@latest add ./${pack.id}/${pack.id}.json`;
  fill(root, {
    rank: index ? "Also close" : "Recommended pack",
    name: nameOf(pack),
    description: pack.description,
    gates: pack.gates === "passed" ? badge("Passed all ten gates", "good") : badge("Checking accessibility…"),
    archive: { href: local(pack.exports.zip) },
    lines,
    copy: { onclick: () => copy(lines, "the lines") },
    exports: Object.entries(FORMATS).map(download),
  });
  if (chosen?.preview !== pack.preview) fill(root, { screens: pack.previews.map((url, each) => shot(url, each, nameOf(pack))) });
  chosen = pack;
  for (const [each, button] of $$(".offered").entries()) button.ariaPressed = String(each === index);
}

/** @param {Pack[]} packs */
function showPacks(packs) {
  /** @param {Pack} pack @param {number} each */
  const button = (pack, each) => {
    const note = pack.minted ? "At your own levels" : `${Math.round((1 - pack.distance) * 100)}% like your taste`;
    const onclick = () => {
      showPack(packs, each);
      offer.element.scrollIntoView({ block: "nearest" });
    };
    return clone("offered", { picture: picture(pack.preview), name: nameOf(pack), note }, { onclick });
  };
  slot("shortlist", root).hidden = packs.length < 2;
  fill(root, { offers: packs.map(button) });
  if (packs.length) showPack(packs, Math.max(packs.findIndex(({ id }) => id === chosen?.id), 0));
}

/**
 * `gated(signal)` resolves to the elicitation again, after a wait for its packs' gates.
 * @param {ElicitationView} view @param {{ undo: (() => void) | null, gated(signal: AbortSignal): Promise<ElicitationView> }} actions
 */
export function showResult({ answered, profile }, { undo, gated }) {
  chosen = null;
  const onclick = () => {
    offer.abort();
    undo?.();
  };
  fill(root, { basis: `From ${counted(answered, "answer")}`, undo: { onclick }, profiles: profiles(profile) });
  showPacks(profile.packs);
  $("h1", root).focus();
  offer.load(async (signal) => {
    while (profile.packs_pending) {
      ({ profile } = await gated(signal));
      showPacks(profile.packs);
      if (profile.packs_pending) await pause(RETRY_MS, signal);
    }
    if (!profile.packs.length) offer.empty("No pack fits", "None is within the limits that were set. Your profile is saved.");
  });
}
