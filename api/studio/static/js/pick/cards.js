// The cards of a round: all the same size, all in view, and shown in the same instant.

import { $, $$, clone, fill, set, styled } from "../dom.js";
import { loadImage } from "../pictures.js";
import { openZoom } from "./zoom.js";

/** @import { Crop } from "#api" */
/** @typedef {{ cards: { url: string }[], crop?: Crop }} Cards */

const WHOLE = { x: 0, y: 0, width: 1, height: 1 };
const UPRIGHT = 0.75; // The shape of card that suits a phone's layout.
// Pixels, as in pick.css. The margin has room for a chosen card's outline.
const POINTED = { gap: 16, margin: 6, beside: 36, below: 0 };
const TOUCHED = { gap: 10, margin: 4, beside: 0, below: 40 };

/** Here people tap a picture to enlarge it, so a button of its own chooses it. */
export const handheld = matchMedia("(pointer: coarse), (width < 40rem)").matches;
const [table, list] = [$(".table"), $(".cards")];
let natural = handheld ? { width: 390, height: 520 } : { width: 1440, height: 900 };

/** The space that each card has, for each number of columns. @param {number} count */
function spaces(count) {
  const { gap, margin, beside, below } = handheld ? TOUCHED : POINTED;
  /** @param {number} length @param {number} parts */
  const share = (length, parts) => Math.floor((length - 2 * margin - gap * (parts - 1)) / parts);
  return [1, 2, count].filter((columns) => columns <= count).map((columns) => ({
    columns,
    width: share(table.clientWidth, columns) - beside,
    height: share(table.clientHeight, Math.ceil(count / columns)) - (count > 1 ? below : 0),
  }));
}

/** The space in which cards of this shape are largest, and their width there. @param {number} count @param {number} ratio */
const roomiest = (count, ratio) =>
  spaces(count).map((space) => ({ ...space, taken: Math.min(space.width, space.height * ratio) })).sort((a, b) => b.taken - a.taken)[0];

/** What to have the server fit the cards to. @param {number} count */
export function spaceFor(count) {
  const space = roomiest(count, UPRIGHT);
  const [width, height] = [space.width, space.height].map((side) => Math.min(Math.max(side, 32), 1400));
  return { width, height };
}

function arrange() {
  if (!list.children.length) return;
  const ratio = natural.width / natural.height;
  const { columns, taken } = roomiest(list.children.length, ratio);
  styled(list, { columns, ratio, "card-width": Math.floor(handheld ? taken : Math.min(taken, natural.width)) });
}

export function holdCards() {
  list.ariaBusy = "true";
  if (list.children.length) return;
  set(list, Array.from({ length: 4 }, () => clone("card", { key: null, zoom: null, vote: null }, { inert: true })));
  arrange();
}

/**
 * Without `choose` the cards are only to look at.
 * @param {Cards} shown @param {string[]} labels @param {((index: number) => void) | null} choose @param {AbortSignal} signal
 */
export async function showCards({ cards, crop = WHOLE }, labels, choose, signal) {
  const names = cards.map((_, index) => (cards.length > 1 ? `design ${labels[index]}` : "the design"));
  const images = await Promise.all(cards.map(({ url }, index) => loadImage(url, `A screen in ${names[index]}`, signal)));
  const focused = list.contains(document.activeElement);
  const items = images.map((image, index) => {
    const zoom = { ariaLabel: `Look closer at ${names[index]}`, onclick: () => openZoom({ images, labels, index, choose, crop }) };
    const pick = choose && { onclick: () => choose(index) };
    const item = clone("card", {
      key: cards.length > 1 && !(handheld && pick) ? labels[index] : null,
      choice: image,
      zoom: handheld ? null : zoom,
      vote: handheld && pick ? { ...pick, textContent: `Choose ${names[index]}` } : null,
    });
    return fill(item, { choice: handheld ? zoom : (pick ?? { onclick: zoom.onclick }) });
  });
  natural = { width: images[0].naturalWidth * crop.width, height: images[0].naturalHeight * crop.height };
  set(styled(list, { "crop-x": crop.x, "crop-y": crop.y, "crop-width": crop.width, "crop-height": crop.height }), items);
  list.ariaBusy = null;
  arrange();
  // Left on one position, the focus ring would favour that card.
  if (focused) $("#round h1").focus();
}

/** Marks one card as chosen, or with null none. @param {number | null} chosen @param {string} [text] */
export function markCard(chosen, text) {
  for (const [index, choice] of $$(".choice").entries()) {
    choice.ariaPressed = index === chosen ? "true" : null;
    if (index === chosen && text) choice.dataset.mark = text;
    else delete choice.dataset.mark;
  }
}

$("#round").classList.toggle("handheld", handheld);
new ResizeObserver(arrange).observe(table);
