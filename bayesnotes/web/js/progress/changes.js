// What one progress has that an earlier one had not.

import { same } from "./choose.js";
import { emptyProgress, SECTIONS } from "./format.js";
import { papersOf } from "./papers.js";
import { newInProof, newInTask } from "./records.js";

/** @typedef {import("./format.js").Progress} Progress */

/** @type {(before: Record<string, any>, after: Record<string, any>, gist?: (record: any) => unknown) => [string, any][]} */
export const changed = (before, after, gist = (record) => record) =>
  Object.entries(after).filter(([id, record]) => !same(gist(before[id]), gist(record)));

/** @type {Record<string, (old: any, record: any) => any>} */
const NEW_IN = { tasks: newInTask, proofs: newInProof };

/**
 * Only the records, pages read, papers and choices that differ, as a progress that can be merged.
 * @param {Progress} before
 * @param {Progress} after
 * @param {number} now
 * @returns {Progress}
 */
export function changesSince(before, after, now) {
  const changes = emptyProgress();
  for (const section of SECTIONS) {
    const records = changed(before[section], after[section]).map(([id, record]) => {
      const old = before[section][id];
      return [id, (old && NEW_IN[section]?.(old, record)) ?? record];
    });
    changes[section] = Object.fromEntries(records);
  }
  const read = changed(before.read ?? {}, after.read ?? {});
  if (read.length) changes.read = Object.fromEntries(read);
  if (after.optional && !same(before.optional, after.optional)) changes.optional = after.optional;
  if (after.discarded) changes.discarded = after.discarded;
  if (!same(before.exam, after.exam)) changes.exam = after.exam;
  const papers = changed(papersOf(before), papersOf(after)).map(([, paper]) => paper);
  if (papers.length) changes.papers = papers;
  if (before.examDate !== after.examDate) Object.assign(changes, { examDate: after.examDate, examDateAt: now });
  return changes;
}
