// Puts a round or a study's question to the person, and takes their answer by pointer or key.

import { $, $$, clone, fill, set } from "../dom.js";
import { handheld, holdCards, markCard, showCards, spaceFor } from "./cards.js";
import { seen } from "./gestures.js";

/** @import { AnswerRequest, ElicitationView, FittedCards, QuestionView, ReplyRequest, RoundView } from "#api" */
/** @typedef {(pick: AnswerRequest["pick"], worst?: number) => void} Answer */
/** @typedef {() => void} Action */
/** @typedef {(space: { width: number, height: number }) => Promise<FittedCards>} Fit */

const NUMBERS = ["1", "2", "3", "4"];
const PROMPTS = {
  pick: "Which do you like best?",
  best_worst: "Which do you like best?",
  worst: "And which do you like least?",
  rating: "Do you like this design?",
  restart: "Here is something different. Which do you like best?",
};

const root = $("#round");
const buttons = $$("[data-do]", root);
/** @type {Record<string, Action>} */
let keys = {};
let held = true;

/** @param {boolean} on */
function hold(on) {
  held = on;
  for (const button of $$(".table button, .answers button", root)) button.ariaDisabled = on ? "true" : null;
}

/** Takes no answer until the next cards have been seen. */
export function holdRound() {
  hold(true);
  holdCards();
}

/** @template {unknown[]} T @param {(...values: T) => void} action @returns {(...values: T) => void} */
const unlessHeld = (action) => (...values) => held || action(...values);

/**
 * `actions` are by a button's name, and `numbered` are what the keys 1 to 4 do.
 * A button whose action is null is disabled, and one that has none is hidden.
 * @param {string} prompt @param {Record<string, Action | null | undefined>} actions @param {Action[]} numbered
 */
function offer(prompt, actions, numbered = []) {
  $("h1", root).textContent = prompt;
  keys = { z: () => $$(handheld ? ".choice" : "[data-slot=zoom]", root.querySelector(".cards li:is(:hover, :focus-within)") ?? root)[0]?.click() };
  for (const [index, action] of numbered.entries()) keys[index + 1] = action;
  for (const button of buttons) {
    const action = actions[button.dataset.do ?? ""];
    set(button, action === undefined ? null : { disabled: !action, onclick: action && unlessHeld(action) });
    if (action) keys[String(button.ariaKeyShortcuts).toLowerCase()] = action;
  }
  hold(held);
}

/** Ratings have no last round, so the person is told when they may stop. @param {ElicitationView} view */
function standing({ learned, progress, answered }) {
  if (learned === "enough") return "enough to finish";
  if (learned === "nothing") return answered ? "it takes both likes and dislikes" : "just starting";
  return `about ${Math.round(progress * 100)}% of the way`;
}

/** The count moves on as the cards begin to take answers. @param {string} count @param {{ max: number, value: number }} bar @param {AbortSignal} signal */
async function release(count, bar, signal) {
  await seen(signal);
  hold(false);
  fill(root, { count });
  set($("progress"), bar);
}

/** @param {ElicitationView & { round: RoundView }} view @param {{ answer: Answer, undo: Action | null, fit: Fit }} actions @param {AbortSignal} signal */
export async function showRound(view, { answer, undo, fit }, signal) {
  const { format, round, answered, max_rounds: max } = view;
  const done = answered < view.min_rounds ? undefined : () => answer("done");
  /** @type {number | null} */
  let best = null;

  function ask() {
    markCard(best, "Best");
    const numbered = NUMBERS.map((_, index) => () => choose(index));
    if (best !== null) return offer(PROMPTS.worst, { undo: numbered[best], none: null, done: done && null }, numbered);
    offer(PROMPTS[round.restart ? "restart" : format], { undo, none: () => answer("none"), done }, numbered);
  }

  /** @param {number} index */
  function choose(index) {
    if (format !== "best_worst") {
      markCard(index);
      return answer(index);
    }
    if (best !== null && best !== index) return answer(best, index);
    best = best === index ? null : index;
    ask();
  }

  const shown = handheld ? await fit(spaceFor(round.cards.length)) : round;
  await showCards(shown, NUMBERS, format === "rating" ? null : unlessHeld(choose), signal);
  fill(root, { options: [], done: format === "rating" ? "Finish" : "This is right" });
  if (format !== "rating") {
    ask();
    return release(`Round ${round.number} of at most ${max}`, { max, value: answered }, signal);
  }
  offer(PROMPTS.rating, { undo, dislike: () => answer("dislike"), like: () => answer("like"), done });
  return release(`${answered} rated: ${standing(view)}`, { max: 1, value: view.progress }, signal);
}

/**
 * With no options, the answer is a card.
 * @param {QuestionView} question @param {(value: ReplyRequest["value"]) => void} respond @param {AbortSignal} signal
 */
export async function showQuestion({ prompt, cards, options, number, of }, respond, signal) {
  /** @param {number} index */
  const choose = (index) => (markCard(index), respond(index));
  const numbered = options.length ? options.map(({ value }) => () => respond(value)) : cards.map((_, index) => () => choose(index));
  await showCards({ cards }, options.length ? [..."ABCD"] : NUMBERS, options.length ? null : unlessHeld(choose), signal);
  fill(root, { options: options.map(({ label }, index) => clone("option", {}, { textContent: label, onclick: unlessHeld(numbered[index]) })) });
  offer(prompt, {}, numbered);
  return release(`Question ${number} of ${of}`, { max: of, value: number - 1 }, signal);
}

addEventListener("keydown", (event) => {
  if (held || event.repeat || event.ctrlKey || event.metaKey || event.altKey || $("dialog#zoom").open) return;
  // On some layouts, such as the French one, the top row gives digits only with Shift.
  const action = keys[event.key.toLowerCase()] ?? keys[event.code.match(/^Digit(\d)$/)?.[1] ?? ""];
  if (!action) return;
  event.preventDefault();
  action();
});
