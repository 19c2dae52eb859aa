// Inequalities, such as π₁ ≥ 0.6 or 2 < a < 5.

import { readAll, Unreadable } from "./number.js";
import { isClose } from "./tolerance.js";

/**
 * @param {any} field a RangeField
 * @param {import("./entries.js").RangeEntry} entry
 * @returns {import("./mark.js").Attempt}
 */
export function attemptRange(field, { relation, value, upper }) {
  if (!relation) throw new Unreadable("Choose a relation.");
  const between = relation.startsWith("between");
  const [first, second] = readAll(between ? [value, upper] : [value]);
  if (second < first) throw new Unreadable("Give the smaller end first.");
  const low = relation.startsWith("<") ? null : first;
  const high = relation.startsWith("<") ? first : (second ?? null);
  // "Between 0.6 and 1" says no more about a prior than "above 0.6".
  const ceiling = /^(\\pi|\\eta|P\()/.test(field.symbol) ? 1 : null;

  /** @type {(own: number | null, end: number | null, limit: number | null) => boolean} */
  const sameEnd = (own, end, limit) =>
    end === null ? own === null || own === limit : isClose(own ?? limit ?? NaN, Number(end));
  /** @param {any} bounds */
  const sameEnds = (bounds) => sameEnd(low, bounds.low, 0) && sameEnd(high, bounds.high, ceiling);

  const tiesKept = field.closed === null || field.closed === relation.endsWith("=");
  const tie = field.closed ? "belongs to the range" : "does not belong to the range";
  const note = `The number is right, but this task says where ties go: the tie itself ${tie}.`;
  return {
    gives: (bounds) => sameEnds(bounds) && (bounds !== field.answer || tiesKept),
    note: sameEnds(field.answer) && !tiesKept ? note : "",
  };
}
