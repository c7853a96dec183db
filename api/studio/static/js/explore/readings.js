// What the current look measures: its palette, its contrast and the packs nearest to it.

import { call } from "../api.js";
import { $, badge, clone, fill, set, slot, styled } from "../dom.js";
import { Region, pause } from "../feedback.js";
import { copy } from "../saving.js";
import { commit, state, unset } from "../state.js";
import { packs } from "./base.js";
import { KNOB_NAMES } from "./stimulus.js";

/** @import { Contrast, Match, Skin } from "#api" */

const REST_MS = 150;
const PALETTE = ["background", "card", "muted", "accent", "primary", "foreground", "chart-1", "chart-2", "chart-3", "chart-4"];
const HEADLINES = [
  ["Text", "foreground", "background"],
  ["Muted", "muted-foreground", "card"],
  ["Button", "primary-foreground", "primary"],
];

const nearest = new Region($("#nearest .region"), "No packs");

/** @param {HTMLElement} element @param {Contrast} pair @param {Skin["tokens"]} tokens */
function withSample(element, { ink, surface }, tokens) {
  styled(slot("sample", element), { ink: tokens[ink], colour: tokens[surface] });
  return element;
}

/** @param {string} name @param {string} colour */
function swatch(name, colour) {
  const title = `${name}: ${colour}`;
  return styled(clone("swatch", {}, { title, ariaLabel: `Copy ${title}`, onclick: () => copy(colour, colour) }), { colour });
}

/** @param {Contrast} pair @param {Skin["tokens"]} tokens */
function pairRow(pair, tokens) {
  const row = clone("pair", {
    name: `${pair.ink} on ${pair.surface}`,
    use: pair.use,
    wcag: pair.wcag.toFixed(2),
    wcagFloor: `≥ ${pair.wcag_floor}`,
    apca: pair.apca.toFixed(1),
    apcaFloor: `≥ ${pair.apca_floor}`,
    result: pair.ok ? badge("passes", "good") : badge("too low", "bad"),
  });
  return withSample(row, pair, tokens);
}

/** @param {Skin} skin */
function showContrast(skin) {
  const [contrast, tokens] = [skin.contrast, { ...skin.tokens, ...skin.shades }];
  const figures = HEADLINES.flatMap(([name, ink, surface]) =>
    contrast
      .filter((pair) => pair.ink === ink && pair.surface === surface)
      .map((pair) => withSample(clone("figure", { name, ratio: `${pair.wcag.toFixed(2).slice(0, -1)}:1` }), pair, tokens)),
  );
  const low = contrast.filter((pair) => !pair.ok).length;
  const summary = {
    textContent: low ? `${low} of ${contrast.length} pairs too low` : `All ${contrast.length} pairs pass`,
    className: `link ${low ? "fair" : "good"}`,
    onclick() {
      set($("#pairs tbody"), contrast.toSorted((a, b) => Number(a.ok) - Number(b.ok)).map((pair) => pairRow(pair, tokens)));
      $("dialog#pairs").showModal();
    },
  };
  fill($("#contrast"), { figures, summary });
}

/** @param {Match} match @param {string | null | undefined} brand */
function matchButton({ id, name, description, distance, position }, brand) {
  const onclick = () => commit({ ...unset([...KNOB_NAMES, "theme"]), pack: id });
  const button = clone("match", { name, distance: `${Math.round((1 - distance) * 100)}% alike` }, { title: description, onclick });
  return styled(button, { colour: brand, chroma: position.chroma });
}

/** @param {Skin} skin */
export function showReadings(skin) {
  const names = PALETTE.filter((name) => name in skin.tokens);
  fill($("#palette"), { swatches: names.map((name) => swatch(name, skin.tokens[name])) });
  showContrast(skin);
  nearest.load(async (signal) => {
    await pause(REST_MS, signal);
    const { matches } = await call("POST /v1/packs/nearest", { json: { knobs: skin.position, font: state.font }, signal });
    const brands = new Map((await packs).map(({ id, brand }) => [id, brand]));
    set(nearest.element, matches.map((match) => matchButton(match, brands.get(match.id))));
  });
}
