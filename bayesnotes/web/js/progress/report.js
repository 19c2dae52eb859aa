// What an import has brought, in the student's words.

import { counted } from "../review/calendar.js";
import { changed } from "./changes.js";
import { isGiven } from "./choose.js";
import { SECTIONS } from "./format.js";
import { papersOf } from "./papers.js";

/** @typedef {import("./format.js").Progress} Progress */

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
function countChanges(before, after) {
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
    "mock exam": changed(papersOf(before), papersOf(after), GIST.papers).length,
  };
}

/** @type {(before: Progress, file: Progress, after: Progress) => string} */
export function importReport(before, file, after) {
  const items = Object.entries(countChanges(before, after)).flatMap(([kind, count]) => (count ? [counted(count, kind)] : []));
  const news = items.length
    ? `Imported: ${new Intl.ListFormat("en-GB").format(items)} added or updated.`
    : "The file adds no answers or results to those here.";
  if (after.examDate !== before.examDate) return `${news} The exam date is now ${after.examDate ?? "cleared, as in the file"}.`;
  if (!file.examDate || file.examDate === after.examDate) return news;
  return `${news} Its exam date, ${file.examDate}, was not taken: the setting here is newer.`;
}
