// Priors, costs or a loss of the student's choice, marked by solving the problem with them.

import { bestActions, solve } from "../model/model.js";
import { valuesOf } from "../model/problem.js";
import { readAll, showNumber, Unreadable } from "./number.js";
import { describeRule, isAllowed, overlaps } from "./rules.js";
import { isClose } from "./tolerance.js";

/**
 * The field's problem, with these numbers in place of its unknowns.
 * @param {any} field
 * @param {number[]} numbers in reading order
 */
function withNumbers({ unknown, problem }, numbers) {
  /** @type {{classes: any[], actions: string[], loss: number[][]}} */
  const { classes, actions, loss } = problem;
  if (unknown === "priors") {
    const total = numbers.reduce((sum, prior) => sum + prior);
    if (numbers.some((prior) => prior <= 0)) throw new Unreadable("Each prior must be above 0.");
    if (!isClose(total, 1)) {
      throw new Unreadable(`Priors must add up to 1. Yours add up to ${showNumber(total)}.`);
    }
    return { ...problem, classes: classes.map((it, y) => ({ ...it, prior: numbers[y] / total })) };
  }
  if (unknown === "costs" && numbers.some((cost) => cost < 0)) {
    throw new Unreadable("The cost of a mistake cannot be negative.");
  }
  /** @type {(y: number, a: number) => number} */
  const cost = (y, a) => {
    if (unknown === "loss") return numbers[y * actions.length + a];
    if (!classes.some(({ name }) => name === actions[a])) return loss[y][a];
    return actions[a] === classes[y].name ? 0 : numbers[y];
  };
  return { ...problem, loss: classes.map((_, y) => actions.map((_, a) => cost(y, a))) };
}

/**
 * A solution's regions, cut where ties begin and end, with all the best actions of each piece.
 * @param {import("../model/model.js").Solution} solution
 */
export function bestStretches({ regions, ties }) {
  const ends = [...regions, ...ties].flatMap(({ low, high }) => [low, high]);
  const cuts = [...new Set(ends)].sort((a, b) => a - b);
  return cuts.slice(1).map((high, index) => {
    const low = cuts[index];
    const [{ action, tied }] = [...ties, ...regions].filter((it) => it.low <= low && high <= it.high);
    return { low, high, actions: [action, ...tied] };
  });
}

/**
 * How the best rule for `problem` compares with `answer`.
 * @param {any} problem
 * @param {any} answer stretches, or the right actions for each value
 * @param {boolean} strict whether a tie with an action that `answer` rules out is wrong
 */
function compare(problem, answer, strict) {
  let places, rule;
  if (Array.isArray(answer)) {
    const solution = solve(problem);
    places = overlaps(bestStretches(solution), answer);
    rule = describeRule(solution);
  } else {
    const values = valuesOf(answer);
    places = values.map((x) => ({ taken: bestActions(problem, x), allowed: answer[x] }));
    rule = places.map(({ taken }, i) => `${taken.join(" or ")} at x = ${values[i]}`).join(", ");
  }
  const contested = places.filter(({ allowed }) => allowed.length < problem.actions.length);
  const tied = contested.filter(({ taken, allowed }) => taken.some((it) => !allowed.includes(it)));
  const kept = places.every(isAllowed);
  const undecided = kept && tied.length > 0 && tied.length === contested.length;
  const rivals = [...new Set(tied.flatMap(({ taken, allowed }) => taken.filter((it) => !allowed.includes(it))))];
  const right = kept && !undecided && !(strict && rivals.length);
  return { right, undecided, rivals: kept ? rivals : [], rule };
}

/**
 * @param {any} field a FitField
 * @param {string[]} entry
 * @returns {import("./mark.js").Attempt}
 */
export function attemptFit(field, entry) {
  const numbers = readAll(entry);
  const problem = withNumbers(field, numbers);
  const { right, undecided, rivals, rule } = compare(problem, field.answer, field.strict);
  const notes = [`With your numbers the Bayes classifier predicts ${rule}.`];
  if (undecided) notes[0] = "Your numbers give a tie everywhere, so they do not decide on one rule.";
  else if (right && rivals.length) notes.push("At some x there is a tie, so the given rule has the same risk.");
  else if (rivals.length) notes[0] = `At some x, ${rivals.join(" or ")} is in a tie, so it may still be predicted.`;
  if (!right && field.unknown === "loss" && problem.actions.length === problem.classes.length) {
    /** @type {number[][]} */
    const loss = problem.loss;
    const transposed = loss.map((row, y) => row.map((_, a) => loss[a][y]));
    if (compare({ ...problem, loss: transposed }, field.answer, field.strict).right) {
      notes.push("Transposed, your matrix would be right: here each row is a true class.");
    }
  }
  return { gives: (answer) => compare(problem, answer, field.strict).right, note: notes.join(" ") };
}
