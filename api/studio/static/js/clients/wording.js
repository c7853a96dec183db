// An elicitation's settings in words, for the designer's list and for the summary of a result.

import { capitalised } from "../dom.js";
import { KNOBS } from "../knobs.js";

/** @import { ElicitationView } from "#api" */
/** @import { Knob } from "../knobs.js" */

/** @param {Knob} knob @param {number[][]} ranges */
const spelled = (knob, ranges) => ranges.map((ends) => [...new Set(ends)].map((level) => knob.levels[level] ?? level).join(" to ")).join(" or ");

/** @param {ElicitationView["limits"]} limits */
export const limitsInWords = ({ must = {}, unacceptable = {} }) =>
  KNOBS.flatMap((knob) => {
    const [only, never] = [must[knob.name], unacceptable[knob.name]];
    const rules = [only && `only ${spelled(knob, only)}`, never && `never ${spelled(knob, never)}`].filter(Boolean);
    return rules.length ? `${capitalised(knob.name)} ${rules.join(", ")}` : [];
  }).join("; ");

/** A program may have given only its own id for the person. @param {{ label: string | null, respondent: string | null }} client */
export const clientName = ({ label, respondent }) => label ?? respondent ?? "Unnamed client";
