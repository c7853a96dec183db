// The cards of a round: all the same size, all in view, and shown in the same instant.

import { $, $$, clone, fill, set, slot, styled } from "../dom.js";
import { loadImage } from "../pictures.js";
import { openZoom } from "./zoom.js";

const [GAP, GUTTER, MARGIN] = [16, 36, 6]; // Pixels, as in pick.css. The margin has room for a chosen card's outline.

const [table, list] = [$(".table"), $(".cards")];
let natural = { width: 1440, height: 900 };

/** Takes the number of columns that makes the cards largest. */
function arrange() {
  const count = list.children.length;
  const ratio = natural.width / natural.height;
  /** @param {number} length @param {number} parts */
  const share = (length, parts) => (length - 2 * MARGIN - GAP * (parts - 1)) / parts;
  /** @param {number} columns */
  const widthAt = (columns) => Math.min(share(table.clientWidth, columns) - GUTTER, share(table.clientHeight, Math.ceil(count / columns)) * ratio);
  const [columns] = [1, 2, count].filter((each) => each <= count).sort((a, b) => widthAt(b) - widthAt(a));
  if (columns) styled(list, { columns, ratio, "card-width": Math.floor(Math.min(widthAt(columns), natural.width)) });
}

export function holdCards() {
  list.ariaBusy = "true";
  if (list.children.length) return;
  set(list, Array.from({ length: 4 }, () => clone("card", { key: null, zoom: null }, { inert: true })));
  arrange();
}

/**
 * Without `choose` the cards are only to look at.
 * @param {{ url: string }[]} cards @param {string[]} labels @param {((index: number) => void) | null} choose @param {AbortSignal} signal
 */
export async function showCards(cards, labels, choose, signal) {
  const names = cards.map((_, index) => (cards.length > 1 ? `design ${labels[index]}` : "the design"));
  const images = await Promise.all(cards.map(({ url }, index) => loadImage(url, `A screen in ${names[index]}`, signal)));
  const focused = $$(".choice").findIndex((choice) => choice === document.activeElement);
  const items = images.map((image, index) => {
    const item = clone("card", {
      key: cards.length > 1 ? labels[index] : null,
      choice: image,
      zoom: { ariaLabel: `Look closer at ${names[index]}`, onclick: () => openZoom({ images, labels, index, choose }) },
    });
    return fill(item, { choice: { onclick: choose ? () => choose(index) : slot("zoom", item).onclick } });
  });
  natural = { width: images[0].naturalWidth, height: images[0].naturalHeight };
  set(list, items);
  list.ariaBusy = null;
  arrange();
  // Left on one position, the focus ring would favour that card.
  if (focused >= 0) $("#round h1").focus();
}

/** Marks one card as chosen, or with null none. @param {number | null} chosen @param {string} [text] */
export function markCard(chosen, text) {
  for (const [index, choice] of $$(".choice").entries()) {
    choice.ariaPressed = index === chosen ? "true" : null;
    if (index === chosen && text) choice.dataset.mark = text;
    else delete choice.dataset.mark;
  }
}

new ResizeObserver(arrange).observe(table);
