// What a student has erased, begun again or discarded, so that no older file brings it back.

import { isGiven, union } from "./choose.js";
import { isSitting, papersOf } from "./papers.js";
import { countMarks, fieldsOf, timeOf } from "./records.js";

/** @typedef {import("./format.js").Progress} Progress */
/**
 * By place, and then by the stage that the work had reached: when it was last changed before it went.
 * @typedef {Record<string, Record<string, number>>} Withdrawn
 */
/**
 * Work that can be taken back. In a merge a higher `stage` wins, so an edit that lowers it is on record.
 * @typedef {{place: string, stage: number, at: number, isPaper?: boolean, remove(): unknown}} Work
 */

/** @type {(id: string, task: any) => Work[]} */
const inTask = (id, task) =>
  Object.entries(fieldsOf(task)).map(([field, { entry, marked, at }]) => ({
    place: `task ${id} ${field}`,
    stage: marked ? 2 : Number(isGiven(entry)),
    at,
    remove() {
      delete task.entries[field];
      if (Array.isArray(task.checked)) task.checked = task.checked.filter((/** @type {string} */ it) => it !== field);
      if (marked) task.recount = true;
    },
  }));

/** @type {(place: string, proof: any, at: number) => Work} */
const inProof = (place, proof, at) => ({ place, stage: countMarks(proof.marks), at, remove: () => (proof.marks = []) });

/** @type {(id: string, paper: import("./papers.js").Sitting, progress: Progress) => Work[]} */
function inPaper(id, paper, progress) {
  const [place, stage, at] = [`paper ${id}`, paper.handedIn ? 2 : 1, Number(paper.at) || 0];
  const answers = paper.tasks.flatMap(({ id, entries }) =>
    Object.entries(entries).map(([field, entry]) => {
      return { place: `${place} ${id} ${field}`, stage: isGiven(entry) ? stage : 0, at, remove: () => delete entries[field] };
    }),
  );
  function remove() {
    if (progress.exam === paper) progress.exam = null;
    else progress.papers = progress.papers?.filter((other) => other !== paper);
  }
  const proofs = paper.proofs.map((proof) => inProof(`${place} ${proof.id}`, proof, at));
  return [{ place, stage, at, isPaper: true, remove }, ...answers, ...proofs];
}

/** @type {(progress: Progress) => Work[]} */
const workIn = (progress) => [
  ...Object.entries(progress.tasks).flatMap(([id, task]) => inTask(id, task)),
  ...Object.entries(progress.proofs).map(([id, proof]) => inProof(`proof ${id}`, proof, timeOf(proof, "marks"))),
  ...Object.entries(papersOf(progress)).flatMap(([id, paper]) => (isSitting(paper) ? inPaper(id, paper, progress) : [])),
];

/** @type {(work: Work, withdrawn?: Withdrawn) => boolean} Work that is later, or got further, is not. */
const isWithdrawn = ({ place, stage, at }, withdrawn) =>
  stage > 0 && Object.entries(withdrawn?.[place] ?? {}).some(([reached, time]) => stage <= Number(reached) && at <= time);

/** @type {(a?: Withdrawn, b?: Withdrawn) => Withdrawn} */
export const mergeWithdrawn = (a, b) => union(a ?? {}, b ?? {}, (x, y) => union(x, y, Math.max));

/**
 * Puts on record what a change has taken back.
 * @param {Progress} before
 * @param {Progress} after is altered
 */
export function noteWithdrawn(before, after) {
  const left = new Map(workIn(after).map((work) => [work.place, work]));
  for (const work of workIn(before)) {
    const now = left.get(work.place);
    const went = now ? now.stage < work.stage && now.at > work.at : work.isPaper;
    if (went && !isWithdrawn(work, after.withdrawn)) {
      after.withdrawn = mergeWithdrawn(after.withdrawn, { [work.place]: { [work.stage]: work.at } });
    }
  }
}

/** @type {(progress: Progress, withdrawn: Withdrawn) => Progress} A copy. */
export function withoutWithdrawn(progress, withdrawn) {
  const copy = structuredClone(progress);
  for (const work of workIn(copy)) if (isWithdrawn(work, withdrawn)) work.remove();
  return { ...copy, withdrawn };
}
