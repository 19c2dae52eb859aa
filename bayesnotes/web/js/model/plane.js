// Two Gaussians in the plane under the 0-1 loss: the boundary, its shape and the Bayes error.

import { pairs, range, sort, sum } from "d3-array";
import { phi } from "./densities.js";

/**
 * @typedef {object} Gaussian
 * @property {number[]} mean
 * @property {number[]} spreads along the two axes of its ellipse
 * @property {number} angle from the x₁-axis to the first of those, in degrees
 * @typedef {{gaussians: Gaussian[], prior: number}} Pair the prior is class 1's, and neither 0 nor 1
 * @typedef {number[]} Conic the coefficients of x₁², x₁x₂, x₂², x₁, x₂ and 1
 */

/** A coefficient below this is what rounding left of a zero. */
const NOISE = 1e-10;
/** The standard normal's mass beyond this is below 1e-15. */
const FAR = 8;
/** The tanh-sinh rule on [0, 1], as places and weights. A square root at an end does it no harm. */
const NODES = range(-24, 25).map((n) => {
  const inner = (Math.PI / 2) * Math.sinh(n / 8);
  return [(1 + Math.tanh(inner)) / 2, (Math.PI * Math.cosh(n / 8)) / (32 * Math.cosh(inner) ** 2)];
});

/** @param {number} value */
const cleaned = (value) => (Math.abs(value) < NOISE ? 0 : value);

/** @type {(point: number[], degrees: number) => number[]} */
export function turned([x, y], degrees) {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
  return [cos * x - sin * y, sin * x + cos * y];
}

/**
 * The entries Σ₁₁, Σ₁₂ and Σ₂₂ of the covariance, or of a power of it.
 * @param {Gaussian} gaussian
 */
export function covariance({ spreads, angle }, power = 1) {
  const [cos, sin] = turned([1, 0], angle);
  const [along, across] = spreads.map((spread) => spread ** (2 * power));
  const entries = [along * cos ** 2 + across * sin ** 2, (along - across) * cos * sin];
  return [...entries, along + across - entries[0]].map(cleaned);
}

/** @type {(gaussian: Gaussian, prior: number) => Conic} */
function discriminant(gaussian, prior) {
  const { mean: [x, y], spreads } = gaussian;
  const [a, b, c] = covariance(gaussian, -1);
  const [d, e] = [a * x + b * y, b * x + c * y];
  return [-a / 2, -b, -c / 2, d, e, Math.log(prior / (spreads[0] * spreads[1])) - (d * x + e * y) / 2];
}

/** @type {(pair: Pair) => Conic} The log odds of class 1, which are 0 on the boundary. */
export function logOdds({ gaussians, prior }) {
  const [zero, one] = gaussians.map((gaussian, y) => discriminant(gaussian, y ? prior : 1 - prior));
  return one.map((coefficient, n) => cleaned(coefficient - zero[n]));
}

/** @type {(conic: Conic, point: number[]) => number} */
export const valueAt = ([a, b, c, d, e, f], [x, y]) => (a * x + b * y + d) * x + (c * y + e) * y + f;

/**
 * The roots of ax² + bx + c, ascending. A double root counts twice.
 * @type {(a: number, b: number, c: number) => number[]}
 */
export function roots(a, b, c) {
  const half = -(b + (b < 0 ? -1 : 1) * Math.sqrt(b * b - 4 * a * c)) / 2;
  return sort([half / a, half ? c / half : half / a].filter(Number.isFinite));
}

/**
 * The conic as a₁z₁² + b₁z₁ + a₂z₂² + b₂z₂ + k, in inputs z that are independent and standard
 * normal under the Gaussian. Each part is an [a, b], and the one that varies less comes first.
 * @type {(conic: Conic, gaussian: Gaussian) => {parts: number[][], k: number}}
 */
function separated(conic, { mean, spreads, angle }) {
  const [a, b, c, d, e] = conic;
  /** @type {(z: number[]) => number[]} */
  const step = (z) => turned([z[0] * spreads[0], z[1] * spreads[1]], angle);
  /** @type {(u: number[], v: number[]) => number} */
  const form = ([x, y], [s, t]) => a * x * s + (b * (x * t + y * s)) / 2 + c * y * t;
  const [u, v] = [step([1, 0]), step([0, 1])];
  const turn = (Math.atan2(2 * form(u, v), form(u, u) - form(v, v)) * 90) / Math.PI;
  const parts = [turn, turn + 90]
    .map((degrees) => step(turned([1, 0], degrees)))
    .map((w) => [form(w, w), 2 * form(mean, w) + d * w[0] + e * w[1]].map(cleaned));
  return { parts: sort(parts, ([a, b]) => 2 * a * a + b * b), k: valueAt(conic, mean) };
}

/**
 * The name of the boundary's shape, or "none" if the log odds never change their sign.
 * @param {Pair} pair
 */
export function shapeOf(pair) {
  const { parts, k } = separated(logOdds(pair), pair.gaussians[0]);
  const squares = parts.filter(([a]) => a);
  if (parts.some(([a, b]) => !a && b)) return squares.length ? "parabola" : "line";
  if (!squares.length) return "none";
  const atCentre = cleaned(k - sum(squares, ([a, b]) => (b * b) / (4 * a)));
  if (parts[0][0] * parts[1][0] < 0) return atCentre ? "hyperbola" : "two lines";
  if (squares[0][0] * atCentre >= 0) return "none";
  return squares.length === 2 ? "ellipse" : "two lines";
}

/**
 * The probability that the conic is at least 0. Given z₁ it has a closed form, which is integrated.
 * @type {(conic: Conic, gaussian: Gaussian) => number}
 */
function massAbove(conic, gaussian) {
  const { parts: [[a1, b1], [a, b]], k } = separated(conic, gaussian);
  /** @param {number} z */
  function given(z) {
    const c = (a1 * z + b1) * z + k;
    if (!a) return b ? phi(c / Math.abs(b)) : Number(c >= 0);
    const [low = 0, high = 0] = roots(a, b, c);
    return Number(a > 0) - Math.sign(a) * (phi(high) - phi(low));
  }
  // The closed form has a corner where its two roots meet, or nearly do.
  const corners = [...roots(a1, b1, k - (b * b) / (4 * a)), -b1 / (2 * a1)];
  const cuts = sort([...range(-FAR, FAR + 1, 4), ...corners.filter((z) => Math.abs(z) < FAR)]);
  return sum(pairs(cuts), ([from, to]) =>
    sum(NODES, ([share, weight]) => {
      const z = from + share * (to - from);
      return ((to - from) * weight * given(z) * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
    }),
  );
}

/** @param {Pair} pair */
export function bayesError(pair) {
  const [falseAlarms, hits] = pair.gaussians.map((gaussian) => massAbove(logOdds(pair), gaussian));
  return (1 - pair.prior) * falseAlarms + pair.prior * (1 - hits);
}
