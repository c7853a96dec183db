// The pick page. The server holds all of its state, so a reload or another device goes on from the same round.

import { ROOT, call, path } from "../api.js";
import { $ } from "../dom.js";
import { Region, toast } from "../feedback.js";
import { join, unfinished } from "./joining.js";
import { showResult } from "./result.js";
import { holdRound, showQuestion, showRound } from "./round.js";

const page = new Region($("main"), "Something went wrong");
const [route, name] = location.pathname.split("/").slice(-2).map(decodeURIComponent);
let id = route === "pick" ? name : null;

const address = () => path`v1/elicitations/${id}`;

const read = (signal) => (id ? call(`${address()}?wait=false`, { signal }) : unfinished(signal));

/** Trying again repeats the same request, which the server counts once. */
function step(fetchView) {
  holdRound();
  page.load(async (signal) => {
    let view;
    try {
      view = await fetchView(signal);
    } catch (error) {
      if (error.status === 404) {
        return page.empty("This link does not work", "It may be incomplete, or have been withdrawn. Ask its sender for a new one.");
      }
      if (!id && [409, 422].includes(error.status)) return page.empty("You cannot start this study now", error.message);
      if (error.status !== 409) throw error;
      toast("That could not be changed. This is where things stand.");
      view = await read(signal); // It may have gone on in another tab.
    }
    await (view ? show(view, signal) : welcome());
  });
}

const send = (action, json) => step((signal) => call(`${address()}/${action}`, { json, signal }));

/** Nobody is enrolled, and no clock runs, until they have read this. */
function welcome() {
  const detail = "You will see sets of designs, and choose the one that you like best. There are no wrong answers. Your choices, and how long they take, are recorded.";
  page.empty("A short study of taste in design", detail, { textContent: "Start", onclick: () => step((signal) => join(name, signal)) });
}

function askBack(due) {
  const when = new Date(due).toLocaleString("en", { dateStyle: "full", timeStyle: "short" });
  page.empty("Thank you. One more sitting to go", `Please open the link that you were sent again after ${when}. You will see your result then.`);
}

function show(view, signal) {
  const { round, question } = view;
  if (!id) history.replaceState(null, "", new URL(path`pick/${(id = view.id)}`, ROOT));
  if (view.retest_at) return askBack(view.retest_at);
  const undo = round?.number === 1 ? null : () => send("undo", round ? { round: round.number - 1 } : {});
  $("#round").hidden = !(question || round);
  $("#result").hidden = !$("#round").hidden;
  if (question) return showQuestion(question, (value) => send("responses", { question: question.id, value }), signal);
  if (!round) return showResult(view, { undo, gated: (waiting) => call(`${address()}?wait=true`, { signal: waiting }) });
  const answer = (pick, worst) => send("answers", { round: round.number, round_id: round.id, pick, worst });
  return showRound(view, { answer, undo }, signal);
}

step(read);
