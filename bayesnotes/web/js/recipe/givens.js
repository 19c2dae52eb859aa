// The steps that read a problem: its heights, spreads, priors and costs.

import { max } from "d3-array";
import { showNumber } from "../marking/number.js";
import { COSTS, PRIORS, SPREAD } from "./misreadings.js";

/** @typedef {import("./walk.js").Own} Own */
/** @typedef {import("./walk.js").Step} Step */

export const ANY_SCALE = "A common factor does not matter.";

/** @type {(problem: import("../model/model.js").Problem) => Own} */
export const ownOf = ({ classes, actions, loss }) => ({
  names: classes.map(({ name }) => name),
  priors: classes.map(({ prior }) => prior),
  densities: classes.map(({ density }) => density),
  actions,
  loss,
});

/** @type {(own: Own) => string[]} */
export const classLabels = ({ names }) => names.map((/** @type {string} */ name) => `Class ${name}`);

/** @type {(x: number | string) => string} */
export const place = (x) => (typeof x === "string" ? x : showNumber(x).replace("Infinity", "∞"));

/** @type {(density: any) => number} */
export const peak = ({ points }) => Number(max(points, (/** @type {number[]} */ [, y]) => y));

/**
 * The cost of misclassifying each class; null if it depends on the prediction.
 * @type {(own: Own) => number[] | null}
 */
export function costsOf({ names, actions, loss }) {
  /** @type {number[]} */
  const costs = loss.map((/** @type {number[]} */ row) => Math.max(...row));
  const plain = costs.every((cost, y) => costs.every((_, a) => loss[y][a] === (a === y ? 0 : cost)));
  return plain && String(names) === String(actions) ? costs : null;
}

/**
 * A table has nothing to read off.
 * @param {Own} start
 * @param {1 | 2} power of σ that the working needs: an area needs σ, a boundary σ²
 * @returns {Step[]}
 */
export function densitySteps(start, power = 2) {
  /** @type {any[]} */
  const densities = start.densities;
  if (densities.every(({ kind }) => kind === "piecewise_linear")) return [heightsStep(start)];
  if (!densities.every(({ kind }) => kind === "normal")) return [];
  const labels = new Set(densities.map(({ sd }) => sd)).size > 1 ? classLabels(start) : ["Both classes"];
  return [
    {
      id: "spreads",
      title: "Spread",
      ask: power === 2 ? "Which number did you put in for $\\sigma^2$?" : "By which number did you divide inside $\\Phi$?",
      why: "The exponent needs the variance $\\sigma^2$. Inside $\\Phi$, divide by its square root $\\sigma$.",
      rows: labels.map((label) => [label]),
      values: (own) => labels.map((_, y) => [own.densities[y].sd ** power]),
      keep: (rows) => ({ densities: densities.map((it, y) => ({ ...it, sd: (rows[y] ?? rows[0])[0] ** (1 / power) })) }),
      positive: true,
      shows: [SPREAD],
    },
  ];
}

/** @type {(own: Own) => Step} */
const heightsStep = (start) => ({
  id: "heights",
  title: "Heights",
  ask: "How high is each density at its highest point?",
  why: "The area under each density is 1. A box has the height 1 / width, and a triangle 2 / width.",
  rows: classLabels(start).map((label) => [label]),
  values: (own) => own.densities.map((/** @type {any} */ it) => [peak(it)]),
  keep: (rows) => ({
    densities: start.densities.map((/** @type {any} */ it, /** @type {number} */ n) => ({
      ...it,
      points: it.points.map((/** @type {number[]} */ [x, y]) => [x, (y * rows[n][0]) / peak(it)]),
    })),
  }),
  positive: true,
});

/** @type {(own: Own) => Step} */
export const priorsStep = (start) => ({
  id: "priors",
  title: "Priors",
  ask: "By which prior did you multiply each class? Enter 1 if you used none.",
  why: "Each class has its own prior, and the priors add up to 1.",
  rows: [classLabels(start)],
  values: (own) => [own.priors],
  keep: ([priors]) => ({ priors }),
  scale: "positive",
  positive: true,
  shows: PRIORS,
});

/** @type {(own: Own) => Step} */
export const costsStep = (start) => ({
  id: "costs",
  title: "Costs",
  ask: "By which cost did you multiply each class? Enter 1 if you used none.",
  why: "Multiply each class by the cost of getting that class wrong.",
  rows: [classLabels(start)],
  values: (own) => oneRow(costsOf(own)),
  keep: ([costs]) => ({ loss: costs.map((cost, y) => costs.map((_, a) => (a === y ? 0 : cost))) }),
  scale: "positive",
  positive: true,
  shows: COSTS,
});

/** @type {(row: number[] | null) => number[][] | null} */
export const oneRow = (row) => row && [row];

/** @type {(own: Own) => Step[]} The factors of a weight, which tell apart slips with the same product. */
export const factorSteps = (start) => [priorsStep(start), ...(costsOf(start) ? [costsStep(start)] : [])];
