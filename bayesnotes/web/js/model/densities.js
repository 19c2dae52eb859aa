// Class densities p(x | y), in the form that explain/json_values.py writes.

import { pairs } from "d3-array";

/**
 * @typedef {{kind: "piecewise_linear", points: number[][]}} PiecewiseLinear
 * @typedef {{kind: "normal", mean: number, sd: number}} Normal
 * @typedef {{kind: "table", probabilities: Record<string, number>}} Table
 * @typedef {PiecewiseLinear | Normal | Table} Density
 * @typedef {{low: number, high: number, start: number, end: number}} Piece
 */

const ROOT_TWO_PI = Math.sqrt(2 * Math.PI);

/**
 * Φ(z), the standard normal's mass below z. A far lower tail keeps 13 significant digits.
 * @param {number} z
 * @returns {number}
 */
export function phi(z) {
  if (z > 0) return 1 - phi(-z);
  const bell = Math.exp((-z * z) / 2) / ROOT_TWO_PI;
  if (z < -2) {
    // Laplace's continued fraction, as the series below would cancel against 1/2.
    let fraction = -z;
    for (let n = 120; n > 0; n--) fraction = -z + n / fraction;
    return bell / fraction;
  }
  let series = 0;
  for (let n = 3, term = z; Math.abs(term) > 1e-18; term *= (z * z) / n, n += 2) series += term;
  return 0.5 + bell * series;
}

/**
 * The straight pieces on which a density is not 0, left to right.
 * @param {PiecewiseLinear} density
 * @returns {Piece[]}
 */
export function pieces({ points }) {
  return pairs(points)
    .map(([[low, start], [high, end]]) => ({ low, high, start, end }))
    .filter(({ low, high, start, end }) => low < high && (start || end));
}

/**
 * @param {Piece} piece
 * @param {number} x
 */
export function pieceHeight({ low, high, start, end }, x) {
  return (start * (high - x) + end * (x - low)) / (high - low);
}

/**
 * The height at x, or a table's probability of the value x. At a jump the right piece counts.
 * @param {Density} density
 * @param {number | string} x
 * @returns {number}
 */
export function height(density, x) {
  if (density.kind === "normal") return Math.exp(logHeight(density, x));
  if (density.kind === "table") {
    return Object.hasOwn(density.probabilities, x) ? density.probabilities[x] : 0;
  }
  const piece = pieces(density).findLast(({ low }) => low <= +x);
  return piece && +x <= piece.high ? pieceHeight(piece, +x) : 0;
}

/**
 * The logarithm of the height, in which a far tail never rounds to zero.
 * @param {Density} density
 * @param {number | string} x
 * @returns {number}
 */
export function logHeight(density, x) {
  if (density.kind !== "normal") return Math.log(height(density, x));
  return -(((+x - density.mean) / density.sd) ** 2) / 2 - Math.log(density.sd * ROOT_TWO_PI);
}

/**
 * The probability that a continuous x lies between `low` and `high`, which may be infinite.
 * @param {PiecewiseLinear | Normal} density
 * @param {number} low
 * @param {number} high
 */
export function mass(density, low, high) {
  if (density.kind === "normal") {
    const [a, b] = [low, high].map((x) => (x - density.mean) / density.sd);
    return a > 0 ? phi(-a) - phi(-b) : phi(b) - phi(a);
  }
  let area = 0;
  for (const piece of pieces(density)) {
    const [a, b] = [Math.max(low, piece.low), Math.min(high, piece.high)];
    if (a < b) area += ((b - a) * (pieceHeight(piece, a) + pieceHeight(piece, b))) / 2;
  }
  return area;
}

/**
 * The ends of the intervals on which a density keeps one formula.
 * @param {Density} density
 */
export function knots(density) {
  if (density.kind !== "piecewise_linear") return [-Infinity, Infinity];
  return pieces(density).flatMap(({ low, high }) => [low, high]);
}
