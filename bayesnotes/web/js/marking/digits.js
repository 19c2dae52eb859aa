// Entries with too few digits: "0.66…" for 2/3, which is right, and "0.7", which needs another digit.

import { beginsWith, readNumber } from "./number.js";

/** @typedef {(typed: import("./number.js").Side, number: number) => boolean} Match */

/** Two digits, which are always enough, can be this far off too. */
const NEAR = 0.05;

/** @type {(typed: import("./number.js").Side) => boolean} Not "0", which says nothing. */
const hasOneDigit = ({ value, unit }) => Boolean(unit && value) && Math.abs(value) / Number(unit) < 9.5;

/** @type {Match} */
export const isCutShort = (typed, number) => Boolean(typed.cut) && !hasOneDigit(typed) && beginsWith(number, typed);

/** @type {Match} The number's own first digit: 0.09 for 0.087, but not 0.1. */
const hasFirstDigit = (typed, number) =>
  hasOneDigit(typed) &&
  ([1 - 1e-9, 1 + 1e-9].some((nudge) => Math.abs(Number((number * nudge).toPrecision(1)) / typed.value - 1) < 1e-9) ||
    (Boolean(typed.cut) && beginsWith(number, typed)));

/** @type {Match} */
export const isNearlyEnough = (typed, number) =>
  isCutShort(typed, number) || (hasFirstDigit(typed, number) && Math.abs(typed.value / number - 1) <= NEAR);

/** @type {Match} A whole number that is further off is another answer, not a rounded one. */
export const isCoarse = (typed, number) =>
  isNearlyEnough(typed, number) || (Number(typed.unit) < 1 && hasFirstDigit(typed, number));

/** @type {(answer: any) => number[]} */
const numbersIn = (answer) =>
  typeof answer === "number" ? [answer] : answer && typeof answer === "object" ? Object.values(answer).flatMap(numbersIn) : [];

/**
 * The entry, with the answer's own numbers in place of the typed ones that match them.
 * @param {any} entry
 * @param {any} answer
 * @param {Match} matches
 */
export function completed(entry, answer, matches) {
  /** @param {string} text */
  const complete = (text) => {
    const typed = readNumber(text);
    const found = numbersIn(answer).filter((number) => matches(typed, number));
    const [nearest] = found.sort((a, b) => Math.abs(a - typed.value) - Math.abs(b - typed.value));
    return nearest === undefined ? text : String(nearest);
  };
  if (typeof entry === "string") return complete(entry);
  if (entry.boundaries) return { ...entry, boundaries: entry.boundaries.map(complete) };
  return entry.relation ? { ...entry, value: complete(entry.value), upper: complete(entry.upper) } : entry;
}
