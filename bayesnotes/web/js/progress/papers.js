// The mock exams in the progress: one is in hand, and the others are kept beside it.

import { better, isGiven, same, sparing, textOf, union } from "./choose.js";
import { countMarks, fillMarks } from "./records.js";

/** @typedef {import("./format.js").Progress} Progress */

/**
 * Times are milliseconds since 1970. Options are known by their position in the Markdown.
 * @typedef {object} Sitting
 * @property {number} at the last change
 * @property {number} started
 * @property {number} deadline
 * @property {number | null} handedIn
 * @property {{id: string, family: string, entries: any}[]} tasks
 * @property {{id: string, marks: (number | null)[]}[]} proofs
 * @property {{id: string, variant?: string, options: string[], choice: string | null}[]} questions
 */

/**
 * @param {any} exam
 * @returns {exam is Sitting}
 */
export function isSitting(exam) {
  /** @type {(items: any, test: (item: any) => unknown) => boolean} */
  const all = (items, test) =>
    Array.isArray(items) && items.every((item) => typeof item?.id === "string" && test(item));
  return (
    [exam?.started, exam?.deadline, exam?.handedIn ?? 0].every(Number.isFinite) &&
    all(exam.tasks, (task) => task.entries && typeof task.entries === "object") &&
    all(exam.proofs, (proof) => Array.isArray(proof.marks)) &&
    all(exam.questions, (question) => Array.isArray(question.options))
  );
}

/** @type {(paper: Sitting | null, now: number) => boolean} */
export const isRunning = (paper, now) => Boolean(paper && !paper.handedIn && now < paper.deadline);

/**
 * The same on every device and at every stage. Ids sort by the time of the start.
 * @param {any} paper
 */
export function paperId(paper) {
  if (!isSitting(paper)) return ` ${textOf(paper)}`;
  const items = [paper.tasks, paper.proofs, paper.questions].map((list) => list.map(({ id }) => id));
  return `${String(paper.started).padStart(16, "0")} ${textOf(items)}`;
}

/** @type {(progress: Progress) => Record<string, any>} Every paper, by its id. */
export const papersOf = ({ exam, papers }) =>
  Object.fromEntries([...(papers ?? []), exam].filter(Boolean).map((paper) => [paperId(paper), paper]));

/**
 * Takes one paper in hand, and keeps the others with the newest first.
 * @param {Progress} progress
 * @param {string} id
 * @param {Record<string, any>} all
 */
export function takeInHand(progress, id, all = papersOf(progress)) {
  const others = Object.keys(all).filter((other) => other !== id).sort().reverse();
  progress.exam = all[id] ?? null;
  if (others.length || progress.papers) progress.papers = others.map((other) => all[other]);
}

/**
 * Gives up the paper in hand. It stays on record, so that no older file brings it back.
 * @param {Progress} progress
 */
export function discard(progress) {
  const { exam, discarded = {} } = progress;
  if (isSitting(exam)) progress.discarded = union(discarded, { [paperId(exam)]: exam }, mergePaper);
  progress.exam = null;
}

/**
 * Leaves out each paper that adds nothing to the one discarded. Work from elsewhere keeps it alive.
 * @param {Record<string, any>} papers
 * @param {Progress} progress
 */
export function undiscarded(papers, { discarded = {} }) {
  /** @type {(paper: any, gone: any) => boolean} */
  const adds = (paper, gone) => !gone || !same(mergePaper(paper, gone), mergePaper(gone, gone));
  return Object.fromEntries(Object.entries(papers).filter(([id, paper]) => adds(paper, discarded[id])));
}

/** One paper that went on on two devices. Where both have an answer, a handed-in one counts first. */
export const mergePaper = sparing((a, b) => {
  if (!isSitting(a) || !isSitting(b)) return a;
  /** @type {(x: any, y: any, amount?: (value: any) => number | boolean) => any} `x` is of `a`, `y` of `b`. */
  const pick = (x, y, amount = isGiven) =>
    better({ value: x, paper: a }, { value: y, paper: b }, ({ value, paper }) => {
      return [amount(value), Boolean(paper.handedIn), paper.at ?? 0, textOf(value)];
    }).value;
  return {
    ...union(a, b),
    at: Math.max(a.at ?? 0, b.at ?? 0),
    handedIn: Math.max(a.handedIn ?? 0, b.handedIn ?? 0) || null,
    tasks: a.tasks.map((task, place) => {
      return { ...union(task, b.tasks[place]), entries: union(task.entries, b.tasks[place].entries, pick) };
    }),
    proofs: a.proofs.map((proof, place) => {
      const other = b.proofs[place];
      const marks = pick(proof.marks, other.marks, countMarks);
      return { ...union(proof, other), marks: fillMarks(marks, marks === proof.marks ? other.marks : proof.marks) };
    }),
    questions: a.questions.map((question, place) => {
      return { ...union(question, b.questions[place]), choice: pick(question.choice, b.questions[place].choice) };
    }),
  };
});
