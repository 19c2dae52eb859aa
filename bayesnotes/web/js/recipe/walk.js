// Marks a student's working step by step, each step given the entries before it.

import { sum } from "d3-array";
import { isCoarse, isCutShort } from "../marking/digits.js";
import { distinct, markPart } from "../marking/mark.js";
import { readAll, readNumber, Unreadable } from "../marking/number.js";
import { isClose } from "../marking/tolerance.js";
import { INVERTED, MISREADINGS, PRIORS } from "./misreadings.js";
import { ruleOf } from "./recipe.js";

/**
 * The problem as the student has it, and their results so far.
 * @typedef {Record<string, any>} Own
 *
 * A step asks for `rows` of numbers, or for a `field` of the usual kinds.
 * @typedef {object} Step
 * @property {string} id
 * @property {string} title
 * @property {string} ask
 * @property {string} why how it is done, for a student who got it wrong
 * @property {string[][]} [rows] the label of each box
 * @property {(own: Own) => number[][] | null} [values] what belongs in the boxes
 * @property {(own: Own) => number[][] | null} [also] other values that are right
 * @property {(own: Own) => number[][]} [factors] what multiplies to each value, in reading order
 * @property {(rows: number[][], own: Own) => Own} [keep] what later steps take from the entries
 * @property {"positive" | "any"} [scale] the factors by which a row may be multiplied
 * @property {boolean} [positive] whether later steps need numbers above 0
 * @property {number[]} [slack] for each row, where the task supplies rounded values
 * @property {(own: Own) => any} [field]
 * @property {string[]} [shows] the misreadings that change this step
 * @property {Step[]} [finer] asked only if several slips explain a wrong entry
 *
 * @typedef {{field: any, own: Own, steps: Step[]}} Recipe
 *
 * @typedef {object} StepMark
 * @property {Step} step
 * @property {"right" | "follows" | "wrong" | "skipped" | "unreadable" | "open"} verdict
 * @property {Own} own what the step was marked by
 * @property {any[]} slips
 * @property {string} [note]
 */

/**
 * The marks up to the first step that has no entry yet. An entry of null skips its step.
 * @param {Recipe} recipe
 * @param {Record<string, any>} entries by the step's id
 * @returns {StepMark[]}
 */
export function walk({ field, own: start, steps }, entries) {
  // Right entries may be rounded, so a step may follow from them (`typed`) or from the exact values.
  let [own, typed] = [start, start];
  let suspects = MISREADINGS;
  /** @type {StepMark[]} */
  const marks = [];
  for (const step of steps) {
    const mark = markStep(step, entries[step.id], own, typed);
    marks.push(mark);
    if (mark.verdict === "open" || mark.verdict === "unreadable") break;
    if (mark.verdict === "skipped") continue;
    const kept = step.keep?.(filled(step, entries[step.id], own), own);
    const fitting = suspectsAfter(step, entries[step.id], own, suspects);
    if (mark.verdict === "right") {
      suspects = fitting;
      if (own !== start && !isRight(step, entries[step.id], start)) mark.verdict = "follows";
      // What is right in another form than `values` is of no use to later steps.
      if (!step.also || isRight({ ...step, also: undefined }, entries[step.id], typed)) typed = { ...typed, ...kept };
      continue;
    }
    let shown = fitting.filter(({ name }) => step.shows?.includes(name));
    const named = () => slipsNamed(field, shown);
    for (const finer of named().length > 1 ? (step.finer ?? []) : []) {
      if (!shown.some(({ name }) => finer.shows?.includes(name))) continue;
      const detail = markStep(finer, entries[finer.id], start, start);
      if (detail.verdict === "open" || detail.verdict === "unreadable") return [...marks, detail];
      if (detail.verdict !== "skipped") shown = suspectsAfter({ ...finer, shows: step.shows }, entries[finer.id], start, shown);
      if (named().length < 2) break;
    }
    [own, typed] = [{ ...own, ...kept }, { ...typed, ...kept }];
    const last = /** @type {Step} */ (steps.at(-1));
    const answer = step === last ? entries[step.id] : result(last, own);
    mark.slips = distinct([...named(), ...(step === last || !shown.length ? leadingTo(field, steps, answer) : [])]);
  }
  return marks;
}

/**
 * @param {Step} step
 * @param {any} entry
 * @param {Own} own
 * @param {Own} typed
 * @returns {StepMark}
 */
function markStep(step, entry, own, typed) {
  const mark = { step, own, slips: [] };
  if (entry === undefined) return { ...mark, verdict: "open" };
  if (entry === null) return { ...mark, verdict: "skipped" };
  try {
    return { ...mark, verdict: fits(step, entry, own) || (typed !== own && fits(step, entry, typed)) ? "right" : "wrong" };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { ...mark, verdict: "unreadable", note: error.message };
  }
}

/** @type {(step: Step, entry: any, own: Own) => boolean} */
const isRight = (step, entry, own) => markStep(step, entry, own, own).verdict === "right";

/** @type {(field: any, entry: any) => any} */
const markAlone = (field, entry) => markPart({}, { fields: [{ ...field, follows: null }] }, { [field.id]: entry }).fields[0];

/** @type {(step: Step, entry: any, own: Own) => boolean} */
function fits(step, entry, own) {
  if (step.field) {
    const { verdict, note } = markAlone({ ...step.field(own), slips: [] }, entry);
    if (verdict === "empty" || verdict === "unreadable") throw new Unreadable(note || "Enter it, or skip this step.");
    return verdict === "right";
  }
  /** @type {(number[] | null)[]} */
  const rows = entry.map((/** @type {string[]} */ row) => (row.join("").trim() ? readAll(row) : null));
  if (!rows.some(Boolean)) throw new Unreadable("Enter a number, or skip this step.");
  if (step.positive && rows.some((row) => row?.some((it) => it <= 0))) throw new Unreadable("Use numbers above 0.");
  /** @param {import("../marking/digits.js").Match} matches which short entries stand for the value itself */
  const agrees = (matches) =>
    [step.values?.(own), step.also?.(own)].some((values) =>
      values?.every((right, n) => {
        const longer = right.map((value, c) => (matches(readNumber(entry[n][c]), value) ? value : Number(rows[n]?.[c])));
        return !rows[n] || [rows[n], longer].some((row) => sameRow(row, right, step.scale, step.slack?.[n]));
      }),
    );
  if (agrees(isCutShort)) return true;
  if (agrees(isCoarse)) throw new Unreadable("Give another digit, or the exact value.");
  return false;
}

/** @type {(row: number[], values: number[], scale: Step["scale"], slack?: number) => boolean} */
function sameRow(row, values, scale, slack) {
  const scaled = scale ? [1 / sum(values), ...row.map((entry, n) => entry / values[n])] : [];
  return [1, ...scaled]
    .filter((factor) => (scale === "any" ? factor !== 0 : factor > 0))
    .some((factor) => row.every((entry, n) => isClose(entry, factor * values[n], slack)));
}

/** @type {(step: Step, entry: string[][], own: Own) => number[][]} A blank row counts as right. */
const filled = (step, entry, own) =>
  (step.values?.(own) ?? []).map((row, n) => (entry[n].join("").trim() ? entry[n].map((it) => readNumber(it).value) : row));

/**
 * The misreadings that this entry does not rule out.
 * @type {(step: Step, entry: any, own: Own, suspects: typeof MISREADINGS) => typeof MISREADINGS}
 */
const suspectsAfter = (step, entry, own, suspects) =>
  suspects.filter(({ name, misread }) => {
    if (!step.shows?.includes(name)) return true;
    const theirs = { ...own, ...misread(own) };
    return isRight(step, entry, step.values?.(theirs) === null ? own : theirs);
  });

/** @type {(field: any, misreadings: {name: string}[]) => any[]} */
const slipsNamed = (field, misreadings) =>
  distinct(field.slips.filter((/** @type {any} */ slip) => misreadings.some(({ name }) => name === slip.name)));

/** @type {(last: Step, own: Own) => unknown} The entry that this working ends in. */
function result(last, own) {
  const { kind, answer } = last.field?.(own) ?? {};
  if (kind === "NumberField") return answer.toPrecision(9);
  if (kind === "RangeField") return undefined;
  const { decisions, actions, boundaries } = ruleOf(answer);
  return decisions ?? { actions, boundaries: boundaries?.map((x) => x.toPrecision(9)) };
}

/**
 * A slip that no step shows is known by the answer that it leads to.
 * @type {(field: any, steps: Step[], entry: any) => any[]}
 */
function leadingTo(field, steps, entry) {
  const shown = [...steps.flatMap((step) => step.shows ?? []), ...INVERTED, ...PRIORS];
  const gives = (/** @type {any} */ { answer }) => markAlone({ ...field, answer, slips: [] }, entry).verdict === "right";
  return distinct(field.slips.filter((/** @type {any} */ slip) => !slip.by_rule && !shown.includes(slip.name) && gives(slip)));
}
