// The steps from a rule to its risk or error: each area, each term, and their sum.

import { sum } from "d3-array";
import { height, mass } from "../model/model.js";
import { zeroOne } from "../model/problem.js";
import { densitySteps, factorSteps, ownOf, place } from "./givens.js";
import { COSTS, PRIORS, SPREAD } from "./misreadings.js";

/** @typedef {import("./walk.js").Own} Own */
/** @typedef {import("./walk.js").Step} Step */

/**
 * @param {any} field
 * @param {{problem: any, measure: string, rule: import("../model/model.js").Rule}} recipe
 * @returns {import("./walk.js").Recipe}
 */
export function riskRecipe(field, { problem, measure, rule: { boundaries = [], actions = [], decisions } }) {
  const start = ownOf(problem);
  if (measure === "error") start.loss = zeroOne(start.names.length).map((row) => start.actions.map((/** @type {string} */ _, /** @type {number} */ a) => row[a] ?? 0));
  const ends = [-Infinity, ...boundaries, Infinity];
  /** @type {{action: string, where: string, chance: (density: any) => number}[]} */
  const regions = decisions
    ? Object.entries(decisions).map(([x, action]) => ({ action, where: `at $x$ = ${x}`, chance: (it) => height(it, x) }))
    : actions.map((action, n) => ({ action, where: between(ends[n], ends[n + 1]), chance: (it) => mass(it, ends[n], ends[n + 1]) }));
  const cells = regions
    .flatMap((region) => [...start.names.keys()].map((y) => ({ ...region, y, a: start.actions.indexOf(region.action) })))
    .filter(({ y, chance }) => chance(start.densities[y]) > 1e-12);
  const mistakes = cells.filter(({ y, a }) => start.loss[y][a]);
  /** @type {(own: Own) => number} A misread loss may charge for what is free. */
  const surcharge = (own) => sum(cells, ({ y, a, chance }) => (start.loss[y][a] ? 0 : own.loss[y][a] * own.priors[y] * chance(own.densities[y])));
  const rows = mistakes.map(({ y, where }) => [`Class ${start.names[y]} ${where}`]);
  /** @type {(own: Own) => number[][]} */
  const factors = (own) =>
    mistakes.map(({ y, a, chance }, n) => [own.areas?.[n] ?? chance(own.densities[y]), own.priors[y], own.loss[y][a]]);
  /** @type {(own: Own) => number[][]} */
  const terms = (own) => own.terms ?? factors(own).map(([area, prior, cost]) => [area * prior * cost]);
  const shows = [...COSTS, PRIORS[1], SPREAD];
  const costs = measure === "risk" ? ", and by the cost of that mistake" : ". An error has no costs";

  /** @type {Step} */
  const areas = {
    id: "areas",
    title: "Areas",
    ask: "The rule is wrong in these places. What is the area under each density there, before you weight it?",
    why: start.densities[0].sd
      ? "The area to the left of $b$ is $\\Phi((b - \\mu) / \\sigma)$. The area to its right is 1 minus that."
      : "Find the height at both ends of each straight piece. Its area is the width times the average of the two.",
    rows,
    values: (own) => factors(own).map(([area]) => [area]),
    also: terms,
    keep: (entered) => ({ areas: entered.flat() }),
    slack: factors(start).map(([, prior, cost]) => field.slack / Math.max(prior * cost, 0.5)),
    shows: [SPREAD],
  };
  /** @type {Step} */
  const weighted = {
    id: "terms",
    title: "Terms",
    ask: `What does each mistake of the rule add to the ${measure}?`,
    why: `Multiply the ${decisions ? "likelihood" : "area"} by the prior of the true class${costs}.`,
    rows,
    values: terms,
    factors,
    keep: (entered) => ({ terms: entered }),
    slack: rows.map(() => field.slack),
    shows,
    finer: factorSteps(start),
  };
  /** @type {Step} */
  const total = {
    id: "sum",
    title: "Sum",
    ask: `What is your ${measure}?`,
    why: mistakes.length ? "Add the terms." : "This rule makes no mistake that costs anything.",
    field: (own) => ({ ...field, answer: sum(terms(own).flat()) + surcharge(own) }),
    shows,
    finer: factorSteps(start),
  };
  const before = decisions ? [weighted] : [...densitySteps(start, 1), areas, weighted];
  return { field, own: start, steps: [...(mistakes.length ? before : []), total] };
}

/** @type {(low: number, high: number) => string} */
function between(low, high) {
  if (low === -Infinity) return high === Infinity ? "everywhere" : `left of ${place(high)}`;
  return high === Infinity ? `right of ${place(low)}` : `from ${place(low)} to ${place(high)}`;
}
