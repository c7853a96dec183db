// The pick page. The server holds all of its state, so a reload or another device goes on from the same round.

import { ROOT, call, refusedWith } from "../api.js";
import { $ } from "../dom.js";
import { Region, messageOf, toast } from "../feedback.js";
import { join, unfinished } from "./joining.js";
import { showResult } from "./result.js";
import { holdRound, showQuestion, showRound } from "./round.js";

/** @import { ElicitationView } from "#api" */
/** @import { Body } from "../types.js" */
/** @import { Answer, Fit } from "./round.js" */

const page = new Region($("main"), "Something went wrong");
const [route, name] = location.pathname.split("/").slice(-2).map(decodeURIComponent);
let id = route === "pick" ? name : "";

/** @param {AbortSignal} signal @param {boolean | "recommended"} wait */
const read = (signal, wait = false) => call("GET /v1/elicitations/{id}", { path: { id }, query: { wait }, signal });

/** @param {AbortSignal} signal */
const resume = (signal) => (id ? read(signal) : unfinished(name, signal));

/**
 * Trying again repeats the same request, which the server counts once.
 * @param {(signal: AbortSignal) => Promise<ElicitationView | null>} fetchView
 */
function step(fetchView) {
  holdRound();
  page.load(async (signal) => {
    let view;
    try {
      view = await fetchView(signal);
    } catch (error) {
      if (refusedWith(error, 404)) {
        return page.empty("This link does not work", "It may be incomplete, or have been withdrawn. Ask its sender for a new one.");
      }
      if (!id && refusedWith(error, 409, 422)) return page.empty("You cannot start this study now", messageOf(error));
      if (!refusedWith(error, 409)) throw error;
      toast("That could not be changed. This is where things stand.");
      view = await resume(signal); // It may have gone on in another tab.
    }
    await (view ? show(view, signal) : welcome());
  });
}

/** @param {Body<"POST /v1/elicitations/{id}/answers">} json */
const sendAnswer = (json) => step((signal) => call("POST /v1/elicitations/{id}/answers", { path: { id }, json, signal }));

/** @param {Body<"POST /v1/elicitations/{id}/responses">} json */
const sendReply = (json) => step((signal) => call("POST /v1/elicitations/{id}/responses", { path: { id }, json, signal }));

/** @param {Body<"POST /v1/elicitations/{id}/undo">} json */
const sendUndo = (json) => step((signal) => call("POST /v1/elicitations/{id}/undo", { path: { id }, json, signal }));

/** Nobody is enrolled, and no clock runs, until they have read this. */
function welcome() {
  const detail = "You will see sets of designs, and choose the one that you like best. There are no wrong answers. Your choices, and how long they take, are recorded.";
  page.empty("A short study of taste in design", detail, { textContent: "Start", onclick: () => step((signal) => join(name, signal)) });
}

/** @param {string} due */
function askBack(due) {
  const when = new Date(due).toLocaleString("en", { dateStyle: "full", timeStyle: "short" });
  page.empty("Thank you. One more sitting to go", `Please open the link that you were sent again after ${when}. You will see your result then.`);
}

/** @param {number} needed @param {(() => void) | null} undo */
function sayUncounted(needed, undo) {
  const detail = `It ended before ${needed} rounds were answered. Go back to it, or open the link that you were sent to start again.`;
  page.empty("This sitting does not count yet", detail, undo && { textContent: "Go back", onclick: undo });
}

/** @param {ElicitationView} view @param {AbortSignal} signal */
function show(view, signal) {
  const { round, question } = view;
  if (!id) history.replaceState(null, "", new URL(`pick/${(id = view.id)}`, ROOT));
  if (view.retest_at) return askBack(view.retest_at);
  const undo = view.answer_id === null ? null : () => sendUndo({ answer_id: view.answer_id });
  if (view.blind && !(question || round)) return sayUncounted(view.min_rounds, undo);
  $("#round").hidden = !(question || round);
  $("#result").hidden = !$("#round").hidden;
  if (question) return showQuestion(question, (value) => sendReply({ question: question.id, value }), signal);
  if (!round) return showResult(view, { undo, gated: read });
  /** @type {Answer} */
  const answer = (pick, worst) => sendAnswer({ round: round.number, round_id: round.id, pick, worst });
  /** @type {Fit} */
  const fit = async (query) => {
    const fitted = await call("GET /v1/elicitations/{id}/cards", { path: { id }, query, signal }).catch((error) => {
      if (!refusedWith(error, 409)) throw error;
    });
    if (fitted?.round_id === round.id) return fitted;
    step(resume); // It has gone on in another tab.
    throw signal.reason;
  };
  return showRound({ ...view, round }, { answer, undo, fit }, signal);
}

step(resume);
