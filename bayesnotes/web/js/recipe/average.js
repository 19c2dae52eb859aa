// The steps of a weighted sum, such as a marginal or a mean, and of one term's share of it: a posterior.

import { sum } from "d3-array";
import { MARGINAL } from "./misreadings.js";

/** @typedef {import("./walk.js").Own} Own */

/** @type {(field: any, recipe: any) => import("./walk.js").Recipe} */
export function averageRecipe(field, { cases, weight, weights, value, values, share }) {
  const rows = cases.map((/** @type {string} */ label) => [label]);
  /** @type {(own: Own) => number[][]} */
  const factors = (own) => own.values.map((/** @type {number} */ it, /** @type {number} */ n) => [it, own.priors[n]]);
  /** @type {(own: Own) => number[]} */
  const terms = (own) => own.terms ?? factors(own).map(([a, b]) => a * b);
  /** @type {import("./walk.js").Step[]} */
  const steps = [
    {
      id: "values",
      title: value[0].toUpperCase() + value.slice(1),
      ask: `Which ${value} did you use in each case?`,
      why: `Find the ${value} of each case alone, without its ${weight}.`,
      rows,
      values: (own) => factors(own).map(([it]) => [it]),
      keep: (entered) => ({ values: entered.flat() }),
    },
    {
      id: "terms",
      title: "Terms",
      ask: "Which numbers did you add up?",
      why: `Multiply each ${value} by its ${weight}.`,
      rows,
      values: (own) => terms(own).map((term) => [term]),
      factors,
      keep: (entered) => ({ terms: entered.flat() }),
      shows: [MARGINAL],
    },
    {
      id: "result",
      title: "Result",
      ask: "What did you get from these terms?",
      why: share === null ? "Add the terms." : `Divide the term for “${cases[share]}” by the sum of all terms.`,
      field: (own) => ({ ...field, answer: share === null ? sum(terms(own)) : terms(own)[share] / sum(terms(own)) }),
      shows: [MARGINAL],
    },
  ];
  return { field, own: { values, priors: weights }, steps };
}
