// The likelihood-ratio tests of two classes, where a right prediction is free. Each is the Bayes
// rule of some prior. Twin of theory/likelihood_tests.

import { pairs, sum } from "d3-array";
import { evaluate, solve } from "./model.js";

/** @import { Problem, Rule } from "./model.js" */
/**
 * A rule's risk is a straight line over the prior of class 1. These are its heights at 0 and at 1.
 * @typedef {{start: number, end: number}} Line
 * @typedef {Line & {prior: number}} Test the Bayes rule of this prior
 */

/** A curve's points are so close that it strays less than this share of its height from their chords. */
const TOLERANCE = 2e-4;
const HALVINGS = 45;

/** @type {(problem: Problem, rule: Rule) => Line} */
export function lineOf(problem, rule) {
  const { rates } = evaluate(problem, rule);
  return { start: problem.loss[0][1] * rates[0][1], end: problem.loss[1][0] * rates[1][0] };
}

/** @type {(line: Line, prior: number) => number} */
export const riskAt = ({ start, end }, prior) => (1 - prior) * start + prior * end;

/** @type {(problem: Problem, prior: number) => Test} */
function testAt(problem, prior) {
  const classes = problem.classes.map((one, y) => ({ ...one, prior: y ? prior : 1 - prior }));
  return { prior, ...lineOf(problem, solve({ ...problem, classes })) };
}

/**
 * The tests between two. The next is made where their lines cross, so no corner is missed.
 * @type {(problem: Problem, low: Test, high: Test, slack: number) => Test[]}
 */
function between(problem, low, high, slack) {
  const rise = high.start - low.start;
  const prior = rise / (rise + low.end - high.end);
  if (!(low.prior < prior && prior < high.prior)) return [];
  const test = testAt(problem, prior);
  if (riskAt(low, prior) - riskAt(test, prior) <= slack) return [test];
  return [...between(problem, low, test, slack), test, ...between(problem, test, high, slack)];
}

/** @type {(problem: Problem, slack: number) => Test[]} */
function allTests(problem, slack) {
  const [first, last] = [0, 1].map((prior) => testAt(problem, prior));
  return [first, ...between(problem, first, last, slack), last];
}

/**
 * Points (false-alarm rate, hit rate) on the curve, and the area under it to within 0.0005.
 * @param {Problem} problem
 */
export function roc(problem) {
  const tests = allTests({ ...problem, loss: [[0, 1], [1, 0]] }, TOLERANCE);
  const points = [[0, 0], ...tests.map(({ start, end }) => [start, 1 - end]), [1, 1]];
  return { points, auc: sum(pairs(points), ([[x0, y0], [x1, y1]]) => ((x1 - x0) * (y0 + y1)) / 2) };
}

/**
 * The top of the Bayes risk over the priors, and the rates of the test with that risk at every prior.
 * Where the top is level, `prior` is one of many.
 * @param {Problem} problem
 */
export function minimax(problem) {
  let [low, high] = [0, 1].map((prior) => testAt(problem, prior));
  for (let step = 0; step < HALVINGS && low !== high; step++) {
    const test = testAt(problem, (low.prior + high.prior) / 2);
    if (test.end >= test.start) low = test;
    if (test.end <= test.start) high = test;
  }
  // At a corner, a coin between the two tests levels the line.
  const [up, down] = [low.end - low.start, high.start - high.end];
  const risk = low.start + (up && (up / (up + down)) * (high.start - low.start));
  const [[, falseAlarm], [miss]] = problem.loss;
  // Rounding blurs a corner's last digits.
  return { prior: Number(low.prior.toPrecision(9)), risk, falseAlarmRate: risk / falseAlarm, missRate: risk / miss };
}

/**
 * Points (prior, Bayes risk) on the curve, and its top.
 * @param {Problem} problem
 */
export function riskByPrior(problem) {
  const top = minimax(problem);
  const tests = [...allTests(problem, TOLERANCE * top.risk), testAt(problem, top.prior)];
  return { top, points: tests.sort((a, b) => a.prior - b.prior).map((test) => [test.prior, riskAt(test, test.prior)]) };
}
