// Marks a task, whose format bayesnotes/practice/task.py defines.

import { evaluate } from "../model/model.js";
import { isGiven } from "../progress/choose.js";
import { completed, isCoarse, isCutShort, isNearlyEnough } from "./digits.js";
import { entryOf, fieldsIn } from "./entries.js";
import { attemptFit } from "./fit.js";
import { readAll, showNumber, Unreadable } from "./number.js";
import { together, total } from "./points.js";
import { attemptRange } from "./range.js";
import { inSameOrder, keepsTo, readDecisions, readRule, ruleEntered } from "./rules.js";
import { isClose } from "./tolerance.js";

/** @typedef {import("./entries.js").Entries} Entries */
/** @typedef {{name: string, message: string, link: string}} Slip */

/**
 * An entry once it is read. `gives` tests it against the field's answer, or against a slip's.
 * `clue` is for a wrong entry that no slip explains.
 * @typedef {{gives: (answer: any) => boolean, note?: string, clue?: string}} Attempt
 */

/**
 * "follows" is right for the student's own wrong rule, and earns the points.
 * "unreadable" includes unfinished; like "empty" it earns nothing, but is not wrong.
 * So is a `coarse` entry, which is the answer to one digit. In a paper, a near one is right.
 * `slips` has every usual mistake that gives the entry. Of several, none is certain.
 * @typedef {"right" | "follows" | "wrong" | "unreadable" | "empty"} Verdict
 * @typedef {{verdict: Verdict, points: number, slips: Slip[], note: string, coarse?: boolean}} FieldMark
 * @typedef {{points: number, possible: number, fields: FieldMark[]}} PartMark
 */

const NEAR = 0.03;

const COARSE = {
  open: "Give another digit, or the exact value. One digit is too few to tell.",
  near: "It is near enough, but next time give at least two significant digits.",
  far: "One digit is too few to earn the points. Give at least two significant digits.",
};

/** @type {Record<string, (field: any, entry: any) => Attempt>} */
const ATTEMPTS = {
  NumberField(field, entry) {
    const [value] = readAll([entry]);
    const near = isClose(value, field.answer, NEAR * Math.abs(field.answer));
    return {
      gives: (answer) => isClose(value, Number(answer), field.slack),
      clue: near ? "It is near, but outside the tolerance. Did you round too early?" : "",
    };
  },
  ChoiceField: (_, entry) => ({ gives: (answer) => answer.includes(entry) }),
  DecisionsField(field, entry) {
    const { decisions } = readDecisions(field, entry);
    return { gives: (answer) => Object.keys(answer).every((x) => answer[x].includes(decisions[x])) };
  },
  RuleField(field, entry) {
    const rule = readRule(field, entry);
    const clue = "The order of your predictions is right, but a boundary is in the wrong place.";
    return {
      gives: (answer) => keepsTo(rule, answer),
      clue: inSameOrder(rule, field.answer) ? clue : "",
    };
  },
  RangeField: attemptRange,
  FitField: attemptFit,
};

/**
 * @param {any} task
 * @param {Entries} entries
 * @param {boolean} [handedIn] whether it is too late to ask for another digit
 * @returns {{points: number, possible: number, parts: PartMark[]}}
 */
export function markTask(task, entries, handedIn) {
  /** @type {PartMark[]} */
  const parts = task.parts.map((/** @type {any} */ part) => markPart(task, part, entries ?? {}, handedIn));
  return { ...together(parts), parts };
}

/**
 * @param {any} task
 * @param {any} part
 * @param {Entries} entries
 * @param {boolean} [handedIn]
 * @returns {PartMark}
 */
export function markPart(task, part, entries, handedIn) {
  const fields = part.fields.map((/** @type {any} */ field) => markField(task, field, entries, handedIn));
  return { points: total(fields, "points"), possible: total(part.fields, "points"), fields };
}

/**
 * @param {any} task
 * @param {any} field
 * @param {Entries} entries
 * @param {boolean} [handedIn]
 * @returns {FieldMark}
 */
function markField(task, field, entries, handedIn) {
  const nothing = { points: 0, slips: [], note: "" };
  const entry = entryOf(field, entries);
  if (!isGiven(entry)) return { ...nothing, verdict: "empty" };
  const attempt = attemptAt(field, entry);
  if (attempt instanceof Unreadable) return { ...nothing, verdict: "unreadable", note: attempt.message };
  const { note = "", clue = "" } = attempt;
  /** @type {(answer: any, matches?: import("./digits.js").Match) => boolean} */
  const gives = (answer, matches = isCutShort) => {
    if (attempt.gives(answer)) return true;
    const longer = attemptAt(field, completed(entry, answer, matches));
    return !(longer instanceof Unreadable) && longer.gives(answer);
  };
  const earned = { points: field.points, slips: [], note };
  if (gives(field.answer)) return { ...earned, verdict: "right" };

  const own = field.follows && ownValue(task, field.follows, entries);
  if (own && gives(own.value)) {
    if (own.ruleIsRight) return { ...earned, verdict: "right" };
    const why = `Your rule is not the right one, but its ${field.follows.measure} is indeed`;
    return { ...earned, verdict: "follows", note: `${why} ${showNumber(own.value)}.` };
  }
  const slips = distinct(field.slips.filter((/** @type {any} */ it) => gives(it.answer) && !(it.by_rule && own?.ruleIsRight)));
  const rights = own ? [field.answer, own.value] : [field.answer];
  const near = rights.some((answer) => gives(answer, isNearlyEnough));
  if (near && handedIn && !slips.length) return { ...earned, verdict: "right", coarse: true, note: COARSE.near };
  if (near || (!slips.length && rights.some((answer) => gives(answer, isCoarse)))) {
    return { points: 0, verdict: "unreadable", coarse: true, slips, note: handedIn ? COARSE.far : COARSE.open };
  }
  return { verdict: "wrong", points: 0, slips, note: slips.length ? note : note || clue };
}

/**
 * @param {any} field
 * @param {any} entry
 */
function attemptAt(field, entry) {
  try {
    return ATTEMPTS[field.kind](field, entry);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return error;
  }
}

/** @type {(slips: Slip[]) => Slip[]} One mistake can lead to several answers. */
export const distinct = (slips) => slips.filter(({ name }, index) => slips.findIndex((it) => it.name === name) === index);

/**
 * What a record or a result calls a mark's slips. Several share one name, so that none counts alone.
 * @param {Slip[]} slips
 */
export const nameOf = (slips) => slips.map(({ name }) => name).sort().join(" or ");

/**
 * The risk or error of the rule that the student gave in another field, if it can be read.
 * @param {any} task
 * @param {{field: string, problem: any, measure: "risk" | "error"}} follows
 * @param {Entries} entries
 */
function ownValue(task, follows, entries) {
  const source = fieldsIn(task).find(({ id }) => id === follows.field);
  const { verdict, coarse } = markField(task, source, entries);
  if (verdict === "empty" || (verdict === "unreadable" && !coarse)) return null;
  const value = evaluate(follows.problem, ruleEntered(source, entries))[follows.measure];
  return { value, ruleIsRight: verdict === "right" || coarse };
}
