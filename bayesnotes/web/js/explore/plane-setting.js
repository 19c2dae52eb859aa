// What the plane explorer shows, and its address. docs/explore/plane.md states the format.

import { Unreadable } from "../marking/number.js";
import { checkRange, numberInAddress, written } from "./numbers.js";

/** @import { Gaussian, Pair } from "../model/plane.js" */

export const KEYS = ["class0", "class1", "prior"];
/** The picture reaches this far from the origin, along x₁ and along x₂. */
export const VIEW = [6, 4];
/** The five numbers of a Gaussian, in the order of its address. */
export const PARTS = [
  ...VIEW.map((max, n) => ({ label: `Mean x${"₁₂"[n]}`, min: -max, max, step: 0.1 })),
  ...["First", "Second"].map((which) => ({ label: `${which} spread`, min: 0.2, max: 3, step: 0.1 })),
  { label: "Angle in degrees", min: -180, max: 180, step: 5 },
];
export const PRIOR = { label: "Prior of class 1", min: 0.01, max: 0.99, step: 0.01 };

/** @type {(gaussian: Gaussian) => number[]} */
export const valuesOf = ({ mean, spreads, angle }) => [...mean, ...spreads, angle];

/** @type {(values: number[]) => Gaussian} */
export const gaussianOf = ([x, y, first, second, angle]) => ({ mean: [x, y], spreads: [first, second], angle });

/**
 * The pair itself, or an `Unreadable` that says what is wrong with it.
 * @param {Pair} pair
 */
export function checked(pair) {
  checkRange(pair.prior, PRIOR.min, PRIOR.max, "The prior");
  for (const [y, values] of pair.gaussians.map(valuesOf).entries()) {
    PARTS.forEach(({ label, min, max }, n) => checkRange(values[n], min, max, `${label} of class ${y}`));
  }
  return pair;
}

/**
 * @param {URLSearchParams} query
 * @param {Pair} [usual] gives a class that the address leaves out
 */
export function readPair(query, usual) {
  const gaussians = ["class0", "class1"].map((key, y) => {
    if (usual && !query.has(key)) return usual.gaussians[y];
    const parts = query.get(key)?.split(",");
    if (parts?.length !== PARTS.length) {
      throw new Unreadable(`“${key}” must be five numbers, like 2,0,1.5,1,30: the mean, two spreads and an angle.`);
    }
    return gaussianOf(parts.map((part) => numberInAddress(part, `Each part of “${key}”`)));
  });
  return checked({ gaussians, prior: numberInAddress(query.get("prior") ?? "1/2", "“prior”") });
}

/** @param {Pair} pair */
export function writePair({ gaussians, prior }) {
  const classes = gaussians.map((gaussian, y) => `class${y}=${valuesOf(gaussian).map(written)}`);
  return classes.join("&") + (prior === 0.5 ? "" : `&prior=${written(prior)}`);
}
