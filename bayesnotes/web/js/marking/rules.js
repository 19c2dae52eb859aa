// Decision rules: reading the student's, and comparing one with the stretches of an answer.

import { valuesOf } from "../model/problem.js";
import { entryOf } from "./entries.js";
import { readAll, showNumber, Unreadable } from "./number.js";
import { isClose } from "./tolerance.js";

/** @typedef {{boundaries: number[], actions: string[]}} Rule */
/** @typedef {{low: number | string, high: number | string, actions: string[]}} Stretch */
/** @typedef {{taken: string[], allowed: string[]}} Place what a rule does there, and may do */

/**
 * @param {any} field a RuleField
 * @param {{boundaries: string[], actions: string[]}} entry
 * @returns {Rule}
 */
export function readRule(field, entry) {
  const boundaries = readAll(entry.boundaries);
  if (!entry.actions.every((action) => field.actions.includes(action))) {
    throw new Unreadable("Choose a prediction for every region.");
  }
  if (boundaries.some((x, index) => x <= boundaries[index - 1])) {
    throw new Unreadable("Give the boundaries from the smallest to the largest.");
  }
  return { boundaries, actions: entry.actions };
}

/**
 * @param {any} field a DecisionsField
 * @param {Record<string, string>} entry
 */
export function readDecisions(field, entry) {
  if (!valuesOf(field.answer).every((value) => field.actions.includes(entry[value]))) {
    throw new Unreadable("Choose a prediction for every value.");
  }
  return { decisions: entry };
}

/** @type {(field: any, entries: import("./entries.js").Entries) => import("../model/model.js").Rule} */
export const ruleEntered = (field, entries) => (field.kind === "RuleField" ? readRule : readDecisions)(field, entryOf(field, entries));

/**
 * Every overlap of a region with a stretch. An end within the tolerance of a stretch's is moved there.
 * @param {Stretch[]} regions
 * @param {Stretch[]} stretches
 * @returns {Place[]}
 */
export function overlaps(regions, stretches) {
  const ends = stretches.flatMap(({ low, high }) => [Number(low), Number(high)]);
  /** @param {number} x */
  const snap = (x) =>
    ends.filter((end) => isClose(x, end)).sort((a, b) => Math.abs(a - x) - Math.abs(b - x))[0] ?? x;
  return regions.flatMap((region) => {
    const [from, to] = [snap(Number(region.low)), snap(Number(region.high))];
    return stretches
      .filter(({ low, high }) => Math.max(from, Number(low)) < Math.min(to, Number(high)))
      .map(({ actions }) => ({ taken: region.actions, allowed: actions }));
  });
}

/** @param {Place} place */
export function isAllowed({ taken, allowed }) {
  return taken.some((action) => allowed.includes(action));
}

/**
 * @param {Rule} rule
 * @param {Stretch[]} stretches
 */
export function keepsTo({ boundaries, actions }, stretches) {
  const regions = actions.map((action, index) => ({
    low: boundaries[index - 1] ?? -Infinity,
    high: boundaries[index] ?? Infinity,
    actions: [action],
  }));
  return overlaps(regions, stretches).every(isAllowed);
}

/**
 * Whether the rule has one region for each stretch, with an action that is right on it.
 * @param {Rule} rule
 * @param {Stretch[]} stretches
 */
export function inSameOrder({ actions }, stretches) {
  const fits = stretches.every((stretch, index) => stretch.actions.includes(actions[index]));
  return fits && actions.length === stretches.length;
}

/**
 * In words: "A up to x = 2, then C".
 * @param {Rule} rule
 */
export function describeRule({ boundaries, actions }) {
  if (!boundaries.length) return `${actions[0]} everywhere`;
  const upTo = boundaries.map((x, index) => `${actions[index]} up to x = ${showNumber(x)}`);
  return [...upTo, actions.at(-1)].join(", then ");
}
