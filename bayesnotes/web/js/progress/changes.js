// What one progress has that an earlier one had not.

import { isGiven, same } from "./choose.js";
import { emptyProgress, SECTIONS } from "./format.js";
import { papersOf } from "./papers.js";
import { newInProof, newInTask } from "./records.js";

/** @typedef {import("./format.js").Progress} Progress */

/** @type {(before: Record<string, any>, after: Record<string, any>, gist?: (record: any) => unknown) => [string, any][]} */
const changed = (before, after, gist = (record) => record) =>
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
  if (after.withdrawn) changes.withdrawn = after.withdrawn;
  if (!same(before.exam, after.exam)) changes.exam = after.exam;
  const papers = changed(papersOf(before), papersOf(after)).map(([, paper]) => paper);
  if (papers.length) changes.papers = papers;
  if (before.examDate !== after.examDate) Object.assign(changes, { examDate: after.examDate, examDateAt: now });
  return changes;
}

/** @type {(entries: any) => object} */
const given = (entries) => Object.fromEntries(Object.entries(entries ?? {}).filter(([, entry]) => isGiven(entry)));

/** @type {Record<string, (record: any) => unknown>} What a student would call a change. */
const GIST = {
  tasks(task) {
    const entries = given(task?.entries);
    const checked = Object.keys(entries).filter((id) => task.checked?.includes?.(id));
    return [entries, checked.sort(), task?.points ?? null, [...(task?.slips ?? [])].sort()];
  },
  proofs: (proof) => [given(proof?.marks), proof?.points ?? null],
  papers: (paper) => paper && { ...paper, at: 0 },
};

/**
 * How many items of each kind have a new answer or result. An item that was only opened has none.
 * @param {Progress} before
 * @param {Progress} after
 */
export function countChanges(before, after) {
  const [cards, questions, tasks, proofs] = SECTIONS.map((section) =>
    changed(before[section], after[section], GIST[section]).map(([id]) => id),
  );
  // A question that was answered in review has a schedule among the cards.
  const isQuestion = (/** @type {string} */ id) => Object.hasOwn(after.questions, id);
  return {
    card: cards.filter((id) => !isQuestion(id)).length,
    question: new Set([...questions, ...cards.filter(isQuestion)]).size,
    task: tasks.length,
    proof: proofs.length,
    "read page": Object.keys(after.read ?? {}).filter((page) => !before.read?.[page]).length,
    "mock paper": changed(papersOf(before), papersOf(after), GIST.papers).length,
  };
}
