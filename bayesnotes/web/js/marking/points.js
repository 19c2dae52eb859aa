// Points, added up and put into words.

/** @typedef {{points: number, possible: number}} Score */

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(items: any[], key: string) => number} Without the noise of adding thirds as floats. */
export const total = (items, key) => Number(sum(items.map((item) => item[key])).toPrecision(12));

/** @type {(scores: Score[]) => Score} */
export const together = (scores) => ({ points: total(scores, "points"), possible: total(scores, "possible") });

/** @param {number} points */
export const rounded = (points) => Number(points.toFixed(2));

/** @param {number} points */
export const inWords = (points) => `${rounded(points)} ${points === 1 ? "point" : "points"}`;

/** @param {Score} score */
export const outOf = ({ points, possible }) => `${rounded(points)} of ${inWords(possible)}`;
