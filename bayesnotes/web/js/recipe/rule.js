// The steps from the densities to the rule: weights, each equation and its solution, the regions.

import { sort } from "d3-array";
import { bestStretches } from "../marking/fit.js";
import { knots, pieceHeight, pieces } from "../model/densities.js";
import { bestActions, height, solve, values } from "../model/model.js";
import { zeroOne } from "../model/problem.js";
import { ANY_SCALE, classLabels, costsOf, densitySteps, factorSteps, oneRow, ownOf, peak, place, priorsStep } from "./givens.js";
import { COSTS, INVERTED, PRIORS, SIDE, SPREAD } from "./misreadings.js";

/** @typedef {import("./walk.js").Own} Own */
/** @typedef {import("./walk.js").Step} Step */
/** @typedef {{id: string, pair: number[], low: number, high: number, size: number}} Crossing */

const STAKES = [...COSTS, ...PRIORS];
const ALL = [...STAKES, ...INVERTED, SPREAD];

/** @type {(own: Own) => number[] | null} */
function weightsOf(own) {
  const weights = own.weights ?? costsOf(own)?.map((cost, y) => cost * own.priors[y]) ?? null;
  return own.inverted && weights?.length === 2 ? weights.toReversed() : weights;
}

/** @type {(own: Own) => import("../model/model.js").Problem} */
function problemOf(own) {
  const weights = weightsOf(own);
  /** @type {string[]} */
  const names = own.names;
  const classes = names.map((name, y) => ({ name, prior: (weights ?? own.priors)[y], density: own.densities[y] }));
  return { classes, actions: own.actions, loss: weights ? zeroOne(names.length) : own.loss };
}

/** @type {(field: any, recipe: any) => import("./walk.js").Recipe} */
export function ruleRecipe(field, { problem }) {
  const own = ownOf(problem);
  const steps = values(problem).length ? tableSteps(field, own, values(problem)) : lineSteps(field, own);
  return { field, own, steps };
}

/** @type {(field: any, start: Own, xs: string[]) => Step[]} */
function tableSteps(field, start, xs) {
  /** @type {(own: Own, x: string) => string[]} */
  const best = (own, x) => {
    const row = own.products?.[xs.indexOf(x)];
    if (!row) return bestActions(problemOf(own), x);
    return own.actions.filter((/** @type {string} */ _, /** @type {number} */ y) => row[y] >= Math.max(...row) * (1 - 1e-9));
  };
  /** @type {Step} */
  const products = {
    id: "products",
    title: "Weighted probabilities",
    ask: `Which numbers did you compare at each $x$? ${ANY_SCALE}`,
    why: "Multiply the likelihood by the prior of the class, and by the cost of getting that class wrong.",
    rows: xs.map((x) => classLabels(start).map((label) => `${label} at $x$ = ${x}`)),
    values: (own) => weightsOf(own) && xs.map((x) => (weightsOf(own) ?? []).map((w, y) => w * height(own.densities[y], x))),
    factors: (own) => xs.flatMap((x) => (costsOf(own) ?? []).map((cost, y) => [height(own.densities[y], x), own.priors[y], cost])),
    keep: (rows) => ({ products: rows }),
    scale: "positive",
    shows: STAKES,
    finer: factorSteps(start),
  };
  /** @type {Step} */
  const decisions = {
    id: "rule",
    title: "Decisions",
    ask: "What did you predict?",
    why: `At each $x$, ${choice(start, "probability")}.`,
    field: (own) => ({ ...field, answer: Object.fromEntries(xs.map((x) => [x, best(own, x)])) }),
    shows: ALL,
    finer: factorSteps(start),
  };
  return [costsOf(start) ? products : priorsStep(start), decisions];
}

/** @type {(own: Own, noun: string) => string} */
const choice = (own, noun) =>
  costsOf(own) ? `predict the class with the largest weighted ${noun}` : "take the action with the smallest expected cost";

/** @type {(field: any, start: Own) => Step[]} */
function lineSteps(field, start) {
  const crossings = crossingsOf(start);
  const steps = [...densitySteps(start), ...weightSteps(start), ...crossings.flatMap((it) => equationSteps(it, start))];
  if (field.kind === "NumberField") {
    const answer = (/** @type {Own} */ own) => (crossings.length ? roots(crossings[0], own) : solve(problemOf(own)).boundaries)[0];
    const why = "The boundary is where the two weighted densities are equal.";
    const last = { id: "boundary", title: "Boundary", ask: "Where is your boundary?", why, shows: ALL };
    const before = crossings.length ? steps.slice(0, -1) : steps;
    return [...before, { ...last, field: (own) => ({ ...field, answer: answer(own) }) }];
  }
  /** @type {Step} */
  const rule = {
    id: "rule",
    title: "Rule",
    ask: "What did you predict where?",
    why: `Test one $x$ in each region, and ${choice(start, "density")}. Where only one class has density, predict it.`,
    field: (own) => ({ ...field, answer: stretchesOf(own, crossings) }),
    shows: [...ALL, SIDE],
    finer: factorSteps(start),
  };
  return [...steps, rule];
}

/** @type {(start: Own) => Step[]} */
function weightSteps(start) {
  if (!costsOf(start)) return [priorsStep(start)];
  const shared = { rows: [classLabels(start)], positive: true, shows: STAKES, finer: factorSteps(start) };
  /** @type {Step[]} */
  const steps = [
    {
      ...shared,
      id: "weights",
      title: "Weights",
      ask: `By which number did you multiply each density? Enter 1 if you used none. ${ANY_SCALE}`,
      why: "A weight is the prior of the class times the cost of getting that class wrong. MAP uses no costs, and ML no priors either.",
      values: (own) => oneRow(weightsOf(own)),
      factors: (own) => (costsOf(own) ?? []).map((cost, y) => [own.priors[y], cost]),
      keep: ([weights]) => ({ weights }),
      scale: "positive",
    },
    {
      ...shared,
      id: "weighted",
      title: "Weighted heights",
      ask: `How high is each weighted density at its highest point? ${ANY_SCALE}`,
      why: "Multiply each height by the weight of its own class.",
      values: (own) => oneRow(weightsOf(own)?.map((weight, y) => weight * peak(own.densities[y])) ?? null),
      factors: (own) => (weightsOf(own) ?? []).map((weight, y) => [peak(own.densities[y]), weight]),
      keep: ([row], own) => ({ weights: row.map((value, y) => value / peak(own.densities[y])) }),
      scale: "positive",
    },
  ];
  const flat = (/** @type {any} */ it) => it.points && pieces(it).every(({ start, end }) => start === end);
  return steps.slice(0, start.densities.every(flat) ? 2 : 1);
}

/**
 * The intervals in which an equation gives a boundary of the right rule.
 * @type {(start: Own) => Crossing[]}
 */
function crossingsOf(start) {
  if (!costsOf(start)) return [];
  const { boundaries, actions } = solve(problemOf(start));
  /** @type {number[]} */
  const ends = sort(start.densities.flatMap(knots));
  const found = boundaries.flatMap((x, n) => {
    const pair = sort([n, n + 1].map((side) => start.names.indexOf(actions[side])));
    const [first, second] = pair.map((y) => start.densities[y]);
    if (ends.includes(x) || first.kind !== second.kind) return [];
    const next = ends.findIndex((end) => end > x);
    const size = first.sd === second.sd ? 2 : 3;
    return [{ id: `${pair.join("-")}-${next}`, pair, low: ends[next - 1], high: ends[next], size }];
  });
  return [...new Map(found.map((it) => [it.id, it])).values()];
}

/**
 * The numbers in ax = b, or in ax² + bx + c = 0.
 * @type {(crossing: Crossing, own: Own) => number[] | null}
 */
function equation({ id, pair, low, high, size }, own) {
  const weights = weightsOf(own);
  if (own[`equation ${id}`] || !weights) return own[`equation ${id}`] ?? null;
  const [first, second] = pair.map((y) => {
    const [density, weight] = [own.densities[y], weights[y]];
    if (density.kind === "normal") {
      const { mean, sd } = density;
      return [-0.5 / sd ** 2, mean / sd ** 2, Math.log(weight / sd) - (mean / sd) ** 2 / 2];
    }
    const piece = pieces(density).find((it) => it.low <= low && high <= it.high);
    return piece ? [0, weight * (pieceHeight(piece, 1) - pieceHeight(piece, 0)), weight * pieceHeight(piece, 0)] : [0, 0, 0];
  });
  const [a, b, c] = second.map((term, n) => (Math.abs(term - first[n]) < 1e-12 ? 0 : term - first[n]));
  return size === 2 ? [b, -c] : [a, b, c];
}

/** @type {(crossing: Crossing, own: Own) => number[]} NaN where there is none. */
function roots(crossing, own) {
  const [a, b, c] = equation(crossing, own) ?? [];
  if (crossing.size === 2) return [b / a];
  return sort([-1, 1].map((sign) => (-b + sign * Math.sqrt(b * b - 4 * a * c)) / (2 * a)));
}

/** @type {(crossing: Crossing, start: Own) => Step[]} */
function equationSteps(crossing, start) {
  const { id, pair, low, high, size } = crossing;
  const [form, letters] = size === 2 ? ["ax = b", "ab"] : ["ax^2 + bx + c = 0", "abc"];
  const sides = pair.map((y) => start.names[y]).join(" and ");
  const [where, how] = Number.isFinite(low)
    ? [`between ${place(low)} and ${place(high)}`, "Write each density there as a straight line, and multiply it by its own weight."]
    : ["and take logarithms", "The logarithm of a weighted density is $\\ln(w / \\sigma) - (x - \\mu)^2 / (2\\sigma^2)$ plus a constant, where $w$ is its own weight."];
  /** @type {(own: Own) => Crossing} With other weights the densities may cross in another piece. */
  const theirs = (own) => {
    const found = crossingsOf(own).filter((it) => String(it.pair) === String(pair) && it.size === size);
    return found.length === 1 ? { ...found[0], id } : crossing;
  };
  return [
    {
      id: `equation ${id}`,
      title: "Equation",
      ask: `Set the weighted densities of ${sides} equal ${where}. Write your equation as $${form}$. ${ANY_SCALE}`,
      why: `${how} Then collect the terms.`,
      rows: [[...letters].map((letter) => `$${letter}$`)],
      values: (own) => oneRow(equation(crossing, own)),
      also: (own) => oneRow(equation(theirs(own), own)),
      keep: ([row]) => ({ [`equation ${id}`]: row }),
      scale: "any",
      shows: ALL,
    },
    {
      id: `roots ${id}`,
      title: "Boundary",
      ask: "Which $x$ solves your equation?",
      why: size === 2 ? "Divide $b$ by $a$." : "Use $x = (-b \\pm \\sqrt{b^2 - 4ac}) / (2a)$.",
      rows: size === 2 ? [["$x$"]] : [["The smaller $x$"], ["The larger $x$"]],
      values: (own) => roots(crossing, own).map((x) => [x]),
      also: (own) => roots(theirs(own), own).map((x) => [x]),
      keep: (rows) => ({ [`roots ${id}`]: rows.flat() }),
      shows: ALL,
    },
  ];
}

/**
 * The best rule for the student's numbers, with their own solutions as its boundaries.
 * @type {(own: Own, crossings: Crossing[]) => import("../marking/rules.js").Stretch[]}
 */
function stretchesOf(own, crossings) {
  const solution = solve(problemOf(own));
  const moves = crossings.flatMap((it) => {
    const theirs = own[`roots ${it.id}`] ?? roots(it, own);
    return roots(it, { ...own, [`equation ${it.id}`]: null }).map((x, n) => [x, theirs[n]]);
  });
  const moved = (/** @type {number} */ end) => moves.find(([x, to]) => Math.abs(x - end) < 1e-7 && isFinite(to))?.[1] ?? end;
  const side = (/** @type {string} */ action) => (own.sidesSwapped ? own.actions.at(-1 - own.actions.indexOf(action)) : action);
  const free = solution.gaps.map((gap) => ({ ...gap, tied: own.actions }));
  return bestStretches({ ...solution, ties: [...solution.ties, ...free] }).map(({ low, high, actions }) => ({
    low: moved(low),
    high: moved(high),
    actions: [...new Set(actions.map(side))],
  }));
}
