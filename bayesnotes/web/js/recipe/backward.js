// The steps of a backward question: the heights at one x, the known factor, the equation, its solution.

import { height } from "../model/model.js";
import { ANY_SCALE, classLabels, costsOf, costsStep, densitySteps, ownOf, place, priorsStep } from "./givens.js";
import { COSTS, INVERTED, PRIORS, SIDE, SPREAD } from "./misreadings.js";

/** @typedef {import("./walk.js").Own} Own */
/** @typedef {import("./walk.js").Step} Step */

/** @type {(field: any, recipe: any) => import("./walk.js").Recipe} */
export function backwardRecipe(field, { problem, unknown, symbol, point, heights }) {
  const start = ownOf(problem);
  const prior = unknown === "prior";
  const bells = start.densities.every((/** @type {any} */ it) => it.kind === "normal");
  /** @type {(own: Own) => number[]} At a jump, only the solver knows which side counts. */
  const heightsOf = (own) => own.heights ?? (bells ? own.densities.map((/** @type {any} */ it) => height(it, point)) : heights);
  /** @type {(own: Own) => number[][]} */
  const factors = (own) => [1, 0].map((y) => [heightsOf(own)[own.heightsSwapped ? 1 - y : y], (prior ? costsOf(own) : own.priors)[y]]);
  /** @type {(own: Own) => number[]} */
  const sides = (own) => own.sides ?? factors(own).map(([a, b]) => a * b);
  /** @type {(own: Own) => boolean} Whoever finds the other class's prior, or the inverse ratio, has swapped the sides. */
  const swapped = (own) => (prior ? own.inverted : own.transposed);
  /** @type {(own: Own) => number} */
  const critical = (own) => {
    const [a, b] = swapped(own) ? sides(own).toReversed() : sides(own);
    return own.critical ?? (prior ? b / (a + b) : b / a);
  };
  const shows = [...COSTS, ...PRIORS, ...INVERTED, SPREAD];
  const solving = {
    id: "critical",
    title: "Solution",
    ask: `Which $${symbol}$ solves your equation?`,
    why: prior ? `Collect the terms: $${symbol} = B / (A + B)$.` : "Divide $B$ by $A$.",
    shows,
  };
  /** @type {Step[]} */
  const steps = [
    ...(bells ? densitySteps(start) : []),
    {
      id: "heights",
      title: "Likelihoods",
      ask: `The question is settled at $x$ = ${place(point)}. What is $p(x \\mid y)$ there? ${ANY_SCALE}`,
      why: "Take the likelihood of each class at this $x$, with no prior and no cost.",
      rows: [classLabels(start)],
      values: (own) => [heightsOf(own)],
      keep: ([row]) => ({ heights: row }),
      scale: "positive",
      shows: [SPREAD],
    },
    prior ? costsStep(start) : priorsStep(start),
    {
      id: "equation",
      title: "Equation",
      ask: `Set the weighted likelihoods equal, as $A \\cdot ${symbol} = B${prior ? ` \\cdot (1 - ${symbol})` : ""}$. ${ANY_SCALE}`,
      why: `$A$ is the likelihood of class 1 times its ${prior ? "cost" : "prior"}. $B$ is the same for class 0.`,
      rows: [["$A$", "$B$"]],
      values: (own) => [sides(own)],
      factors,
      keep: ([row]) => ({ sides: row }),
      scale: "any",
      shows,
    },
  ];
  if (field.kind === "NumberField") {
    return { field, own: start, steps: [...steps, { ...solving, field: (own) => ({ ...field, answer: critical(own) }) }] };
  }
  steps.push(
    { ...solving, rows: [[`$${symbol}$`]], values: (own) => [[critical(own)]], keep: ([[value]]) => ({ critical: value }) },
    {
      id: "range",
      title: "Inequality",
      ask: "On which side of that number is your answer?",
      why: `A larger $${symbol}$ favours class 1, and a smaller one class 0. If the task says where ties go, choose between < and ≤ with care.`,
      field: (own) => {
        const above = (field.answer.high === null) !== Boolean(own.sidesSwapped || (own.turned && (swapped(own) || own.heightsSwapped)));
        return { ...field, answer: { low: above ? critical(own) : null, high: above ? null : critical(own) } };
      },
      shows: [...shows, SIDE],
    },
  );
  return { field, own: start, steps };
}
