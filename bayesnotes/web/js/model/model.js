// The browser's twin of theory/solve/solver.py, for piecewise-linear densities, Gaussians and tables.
// The line is cut at every knot and crossing; one point then decides each cell.

import { pairs, sort } from "d3-array";
import { ROUNDING, crossings, inside, scaledValues, total } from "./crossings.js";
import { knots, logHeight } from "./densities.js";
import { evaluate, rightActions, values, zeroOne } from "./problem.js";

export { height, mass, phi } from "./densities.js";
export { conditionalRisks, evaluate, marginal, posterior, values } from "./problem.js";

/**
 * @typedef {import("./problem.js").Problem} Problem
 * @typedef {import("./problem.js").Rule} Rule
 * @typedef {import("./densities.js").Density} Density
 * @typedef {"bayes" | "map" | "ml"} Approach
 *
 * @typedef {object} Region For a table, `low` and `high` are the position of its one `value`.
 * @property {number} low
 * @property {number} high
 * @property {string} action
 * @property {string[]} tied the equally good actions, if they tie throughout
 * @property {string} [value]
 *
 * @typedef {object} Solution
 * @property {number[]} boundaries where the action changes, ascending
 * @property {string[]} actions between the boundaries, left to right; none for a table
 * @property {Record<string, string>} decisions the action for each value of a table
 * @property {Region[]} regions from one end of the support to the other
 * @property {Region[]} ties where several actions are equally good
 * @property {Region[]} gaps where no class has density; a gap continues the action on its left
 * @property {number} risk under the problem's own priors and loss
 * @property {number} error
 */

/**
 * The best rule under one approach: "map" ignores the costs, "ml" the priors too.
 * @param {Problem} problem
 * @param {Approach} [approach]
 * @returns {Solution}
 */
export function solve(problem, approach = "bayes") {
  const { best, sums } = contest(assumed(problem, approach));
  const discrete = problem.classes[0].density.kind === "table";
  /** @type {{low: number, high: number, value?: string}[]} */
  const places = discrete
    ? values(problem).map((value, n) => ({ low: n, high: n, value }))
    : stretches(problem, sums);
  const found = places.map(({ low, high, value }) => {
    const x = value ?? inside(low, high);
    const occurs = problem.classes.some(({ density }) => logHeight(density, x) > -Infinity);
    return occurs ? best(x) : [];
  });
  let action = found.find((actions) => actions.length)?.at(-1) ?? "";
  const all = places.map((place, n) => {
    action = found[n].at(-1) ?? action;
    return { ...place, action, tied: found[n].length > 1 ? found[n] : [] };
  });
  const regions = discrete ? all : joined(all, (a, b) => a.action === b.action);
  const rule = {
    boundaries: discrete ? [] : regions.slice(1).map(({ low }) => low),
    actions: discrete ? [] : regions.map((region) => region.action),
    decisions: Object.fromEntries(discrete ? all.map((cell) => [cell.value, cell.action]) : []),
  };
  const ties = joined(
    all.filter(({ tied }) => tied.length),
    sameTie,
  );
  const gaps = all.filter((_, n) => !found[n].length);
  const { risk, error } = evaluate(problem, rule);
  return { ...rule, regions, ties, gaps, risk, error };
}

/**
 * The actions with the least conditional risk at x; the last wins the tie.
 * Where x never occurs, that is all of them.
 * @param {Problem} problem
 * @param {number | string} x
 */
export function bestActions(problem, x) {
  return contest(problem).best(x);
}

/**
 * The problem as an approach sees it: 0-1 loss for MAP, equal priors too for ML.
 * @param {Problem} problem
 * @param {Approach} approach
 * @returns {Problem}
 */
function assumed(problem, approach) {
  if (approach === "bayes") return problem;
  const actions = rightActions(problem);
  if (!actions.length) throw new Error(`The approach ${approach} needs an action for each class.`);
  const classes = problem.classes.map((one) =>
    approach === "ml" ? { ...one, prior: 1 / actions.length } : one,
  );
  return { classes, actions, loss: zeroOne(actions.length) };
}

/**
 * The actions, compared two at a time: `sums` holds what the later of each pair saves.
 * @param {Problem} problem
 */
function contest(problem) {
  const right = rightActions(problem);
  // A tie goes to the last: to the class listed later, and to a class against a reject.
  const ranking = [...problem.actions.filter((action) => !right.includes(action)), ...right];
  const columns = ranking.map((action) => problem.actions.indexOf(action));
  const savings = columns.map((later, n) =>
    columns.slice(0, n).map((earlier) => saving(problem, earlier, later)),
  );

  /** @param {number | string} x */
  function best(x) {
    let winners = [0];
    for (let n = 1; n < ranking.length; n++) {
      const saved = total(scaledValues(savings[n][winners[0]], x));
      if (saved >= 0) winners = saved ? [n] : [...winners, n];
    }
    return winners.map((n) => ranking[n]);
  }
  return { best, sums: savings.flat() };
}

/**
 * What one action saves over another, as a weighted sum of densities.
 * Classes with the same density make one term, which may cancel.
 * @param {Problem} problem
 * @param {number} earlier
 * @param {number} later
 */
function saving({ classes, loss }, earlier, later) {
  const keys = classes.map(({ density }) =>
    density.kind === "normal" ? `${density.mean} ${density.sd}` : density,
  );
  const weights = classes.map(({ prior }, y) => prior * total([loss[y][earlier], -loss[y][later]]));
  const merged = keys.map((key) => total(weights.filter((_, y) => keys[y] === key)));
  return classes
    .map(({ density }, y) => ({ density, weight: merged[y] }))
    .filter(({ weight }, y) => weight && keys.indexOf(keys[y]) === y);
}

/**
 * The stretches between neighbouring knots and crossings.
 * @param {Problem} problem
 * @param {import("./crossings.js").Term[][]} sums
 */
function stretches(problem, sums) {
  const ends = sort(new Set(problem.classes.flatMap(({ density }) => knots(density))));
  const unit = Math.min(
    ...pairs(ends, (low, high) => high - low),
    ...problem.classes.map(({ density }) => (density.kind === "normal" ? density.sd : Infinity)),
  );
  return pairs(ends).flatMap(([low, high]) => {
    const cuts = [low];
    for (const x of sort(sums.flatMap((terms) => crossings(terms, low, high)))) {
      // Three actions that meet in a point must leave no sliver between them.
      const room = Math.min(x - cuts[cuts.length - 1], high - x);
      if (room > ROUNDING * (unit + Math.abs(x))) cuts.push(x);
    }
    return pairs([...cuts, high], (low, high) => ({ low, high }));
  });
}

/** @type {(a: Region, b: Region) => boolean} */
const sameTie = (a, b) => JSON.stringify(a.tied) === JSON.stringify(b.tied);

/**
 * The cells, with those that touch and are alike made one.
 * @param {Region[]} cells
 * @param {(a: Region, b: Region) => boolean} alike
 */
function joined(cells, alike) {
  /** @type {Region[]} */
  const regions = [];
  for (const cell of cells) {
    const last = regions.at(-1);
    if (last?.high === cell.low && alike(last, cell)) {
      Object.assign(last, { high: cell.high, tied: sameTie(last, cell) ? last.tied : [] });
    } else {
      regions.push({ ...cell });
    }
  }
  return regions;
}
