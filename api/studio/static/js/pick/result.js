// The end of an elicitation: the profile by knob, and the packs that fit it on real screens.

import { local } from "../api.js";
import { showMove } from "../brand.js";
import { $, $$, badge, clone, counted, fill, set, slot } from "../dom.js";
import { Region, pause } from "../feedback.js";
import { KNOBS, levelAt, levelRow } from "../knobs.js";
import { picture } from "../pictures.js";
import { copy } from "../saving.js";
import { briefOf } from "./summary.js";
import { openZoom } from "./zoom.js";

/** @import { ElicitationView, ProfileView } from "#api" */
/** @typedef {ProfileView["packs"][number]} Pack */

const NOTES = { resolved: null, unresolved: "not yet sure", no_preference: "no preference" };
const FORMATS = { css: "Tailwind 4", "css-v3": "Tailwind 3", shadcn: "shadcn", dtcg: "DTCG" };
const RETRY_MS = 1000;
// The page claims no more than was learned.
const WORDS = {
  enough: {
    heading: "This is your taste",
    caveat: null,
    ranks: ["Recommended pack", "Also close"],
    others: "Closest packs",
    minted: ["Made for you", "At your own levels"],
  },
  some: {
    heading: "A first idea of your taste",
    caveat: "Your answers leave parts of it open, so take this as a rough guess.",
    ranks: ["Our best guess", "Another guess"],
    others: "Packs to consider",
    minted: ["Made for you", "At your likeliest levels"],
  },
  nothing: {
    heading: "Nothing was learned about your taste",
    caveat: "No answer put one design above another. The packs here are starting points, and say nothing about you.",
    ranks: ["A starting point", "Another starting point"],
    others: "Starting points",
    minted: ["Starter", null],
  },
};

const root = $("#result");
const offer = new Region($("#offer"), "The pack could not be checked");
/** @type {Pack | null} */
let chosen = null;
/** @type {ElicitationView["learned"]} */
let learned = "nothing";
/** @type {(signal: AbortSignal, wait: true | "recommended") => Promise<ElicitationView>} */
let afterGates;

/** @param {Pack} pack */
const nameOf = (pack) => (pack.minted && WORDS[learned].minted[0]) || pack.name;

/** @param {Pack} pack */
function noteOn(pack) {
  if (pack.minted) return WORDS[learned].minted[1];
  return learned === "enough" ? `${Math.round((1 - pack.distance) * 100)}% like your taste` : null;
}

/** @param {ElicitationView} view */
function profiles({ font, profile: { knobs, regions } }) {
  const asked = KNOBS.filter((knob) => !font || knob.name !== "typography");
  const main = asked.map((knob) => {
    const { estimate, interval, status } = knobs[knob.name];
    return levelRow(knob, estimate, { interval, note: NOTES[status] });
  });
  if (regions.length < 2) return clone("profile", { title: null, levels: main });
  return regions.map((region, index) =>
    clone("profile", {
      title: `${index ? "You also like this" : "Your main taste"} (${Math.round(region.share * 100)}%)`,
      levels: index ? asked.map((knob) => levelRow(knob, levelAt(region.knobs, knob))) : main,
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
    rank: WORDS[learned].ranks[index ? 1 : 0],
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
    const onclick = () => {
      showPack(packs, each);
      check(packs);
      offer.element.scrollIntoView({ block: "nearest" });
    };
    return clone("offered", { picture: picture(pack.preview), name: nameOf(pack), note: noteOn(pack) }, { onclick });
  };
  slot("shortlist", root).hidden = packs.length < 2;
  fill(root, { offers: packs.map(button) });
  if (packs.length) showPack(packs, Math.max(packs.findIndex(({ id }) => id === chosen?.id), 0));
}

/** Waits for the gates of the pack that is shown. Gates are costly, so the others' run only once one is chosen. @param {Pack[]} packs */
const check = (packs) =>
  offer.load(async (signal) => {
    while (packs.length && chosen?.gates === "pending") {
      const waitedFor = chosen.id;
      ({ packs } = (await afterGates(signal, waitedFor === packs[0].id ? "recommended" : true)).profile);
      showPacks(packs);
      if (chosen.id === waitedFor && chosen.gates === "pending") await pause(RETRY_MS, signal);
    }
    if (!packs.length) offer.empty("No pack fits", "None is within the limits that were set. Your profile is saved.");
  });

/**
 * `gated` resolves to the elicitation again, after a wait for its packs' gates.
 * @param {ElicitationView} view @param {{ undo: (() => void) | null, gated: typeof afterGates }} actions
 */
export function showResult(view, { undo, gated }) {
  [chosen, learned, afterGates] = [null, view.learned, gated];
  const { answered, profile } = view;
  const { heading, caveat, others } = WORDS[learned];
  const onclick = () => {
    offer.abort();
    undo?.();
  };
  const whose = [view.label, view.context].filter(Boolean);
  const basis = [...whose, `From ${counted(answered, "answer")}`].join(" · ");
  document.title = [...whose, "Design taste"].join(" · "); // It also names a printed file.
  fill(root, { basis, heading, caveat, brief: briefOf(view) || null, others, undo: undo && { onclick }, profiles: profiles(view) });
  showMove(view.brand);
  slot("knobs", root).hidden = learned === "nothing";
  showPacks(profile.packs);
  $("h1", root).focus();
  check(profile.packs);
}
