// What each usual mistake does to a student's working. Names and texts are those of practice/slips.py.

import { transpose } from "d3-array";
import { zeroOne } from "../model/problem.js";

/** @typedef {import("./walk.js").Own} Own */

export const COSTS = ["Costs transposed", "Costs left out"];
export const PRIORS = ["Priors left out of the rule", "Priors left out of the error"];
export const INVERTED = ["Threshold inverted", "Sign slip after the logarithm"];
export const SPREAD = "Variance and σ mixed up";
export const MARGINAL = "Marginal left out";
export const SIDE = "Right boundary, wrong side";

/** @type {(own: Own, change: (loss: number[][]) => unknown) => Own} */
const withLoss = ({ loss }, change) => (loss.length === loss[0].length ? { loss: change(loss) } : {});

/** @type {(name: string, misread: (own: Own) => Own) => {name: string, misread: (own: Own) => Own}} */
const slip = (name, misread) => ({ name, misread });

export const MISREADINGS = [
  // Whoever solves for the wrong unknown may or may not turn the inequality too.
  ...[false, true].flatMap((turned) => [
    slip(COSTS[0], (own) => ({ ...withLoss(own, transpose), transposed: true, turned })),
    ...INVERTED.map((name) => slip(name, () => ({ inverted: true, turned }))),
    ...INVERTED.map((name) => slip(name, () => ({ heightsSwapped: true, turned }))),
  ]),
  slip(COSTS[1], (own) => withLoss(own, (loss) => zeroOne(loss.length))),
  ...[...PRIORS, MARGINAL].map((name) => slip(name, ({ priors }) => ({ priors: priors.map(() => 1 / priors.length) }))),
  ...[PRIORS[1], MARGINAL].map((name) => slip(name, ({ priors }) => ({ priors: priors.map(() => 1) }))),
  ...[0.5, 2].map((power) =>
    slip(SPREAD, ({ densities }) => ({
      densities: densities.map((/** @type {any} */ it) => (it.kind === "normal" ? { ...it, sd: it.sd ** power } : it)),
    })),
  ),
  slip(SIDE, () => ({ sidesSwapped: true })),
];
