// What a problem says at one x, and how well a given rule does. Twin of theory/problem.py.

import { range, sum } from "d3-array";
import { scaledValues } from "./crossings.js";
import { height, mass } from "./densities.js";

/**
 * @typedef {object} Problem
 * @property {{name: string, prior: number, density: import("./densities.js").Density}[]} classes
 * @property {string[]} actions
 * @property {number[][]} loss a row for each true class, a column for each action
 *
 * @typedef {object} Rule
 * @property {number[]} [boundaries] ascending; a boundary itself gets the action on its right
 * @property {string[]} [actions] left to right, one more than there are boundaries
 * @property {Record<string, string>} [decisions] the action for each value of a table
 */

/**
 * The values of a discrete x. Numbers ascend, as an object does not keep the order of such keys.
 * @param {Record<string, unknown>} byValue
 */
export function valuesOf(byValue) {
  const listed = Object.keys(byValue);
  return listed.some((x) => Number.isNaN(+x)) ? listed : listed.sort((a, b) => +a - +b);
}

/** @type {(problem: Problem) => string[]} None for a continuous x. */
export const values = ({ classes }) =>
  valuesOf(Object.fromEntries(classes.flatMap(({ density }) => (density.kind === "table" ? Object.entries(density.probabilities) : []))));

/** @type {(size: number) => number[][]} */
export const zeroOne = (size) => range(size).map((y) => range(size).map((a) => Number(a !== y)));

/**
 * The right action for each class; none if some class has none.
 * An action with a name of its own (wait, treat) is right for the class where it is cheapest.
 * @param {Problem} problem
 */
export function rightActions({ classes, actions, loss }) {
  const named = classes.map(({ name }) => name).filter((name) => actions.includes(name));
  if (named.length === classes.length) return named;
  if (named.length || actions.length !== classes.length) return [];
  const cheapest = loss.flatMap((row) => {
    const best = actions.filter((_, n) => row[n] === Math.min(...row));
    return best.length === 1 ? best : [];
  });
  return new Set(cheapest).size === actions.length ? cheapest : [];
}

/**
 * The density of x over all classes.
 * @param {Problem} problem
 * @param {number | string} x
 */
export function marginal({ classes }, x) {
  return sum(classes, ({ prior, density }) => prior * height(density, x));
}

/**
 * The probability of each class once x is seen, in the classes' order. NaN if x never occurs.
 * @param {Problem} problem
 * @param {number | string} x
 */
export function posterior({ classes }, x) {
  const terms = classes.map(({ prior, density }) => ({ weight: prior, density }));
  const joints = scaledValues(terms, x);
  return joints.map((joint) => joint / sum(joints));
}

/**
 * The expected loss of each action once x is seen, in the actions' order. NaN if x never occurs.
 * @param {Problem} problem
 * @param {number | string} x
 */
export function conditionalRisks(problem, x) {
  const chances = posterior(problem, x);
  return problem.actions.map((_, action) =>
    chances.reduce((risk, chance, truth) => risk + chance * problem.loss[truth][action], 0),
  );
}

/**
 * A rule's expected loss, its probability of saying a wrong class (NaN if the actions are not
 * the classes), and `rates[truth][action]`, which is P(action | truth) by position.
 * @param {Problem} problem
 * @param {Rule} rule
 */
export function evaluate(problem, rule) {
  const right = rightActions(problem);
  const rates = problem.classes.map(({ density }) => {
    const row = problem.actions.map(() => 0);
    for (const [action, part] of masses(density, rule)) {
      if (!problem.actions.includes(action)) throw new Error(`${action} is not an action here.`);
      row[problem.actions.indexOf(action)] += part;
    }
    return row;
  });
  /** @param {(truth: number, action: number) => number} cost */
  const expected = (cost) =>
    sum(rates, (row, y) => problem.classes[y].prior * sum(row, (rate, a) => rate * cost(y, a)));
  const meant = problem.actions.map((action) => right.indexOf(action));
  return {
    risk: expected((y, a) => problem.loss[y][a]),
    error: right.length ? expected((y, a) => Number(meant[a] >= 0 && meant[a] !== y)) : NaN,
    rates,
  };
}

/**
 * The density's mass in parts, each with the action that it gets.
 * @param {import("./densities.js").Density} density
 * @param {Rule} rule
 * @returns {[string, number][]}
 */
function masses(density, { boundaries = [], actions = [], decisions = {} }) {
  if (density.kind === "table" && !actions.length) {
    return Object.entries(density.probabilities).map(([x, chance]) => [decisions[x], chance]);
  }
  const ends = [-Infinity, ...boundaries.map(Number), Infinity];
  if (actions.length !== ends.length - 1 || ends.some((x, n) => n && !(ends[n - 1] <= x))) {
    throw new Error("A rule needs ascending boundaries, and one more action than boundaries.");
  }
  if (density.kind !== "table") {
    return actions.map((action, n) => [action, mass(density, ends[n], ends[n + 1])]);
  }
  return Object.entries(density.probabilities).map(([x, chance]) => [
    actions[boundaries.filter((boundary) => boundary <= +x).length],
    chance,
  ]);
}
