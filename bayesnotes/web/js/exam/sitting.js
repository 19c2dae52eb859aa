// The mock exam's record in the progress: which paper, until when, and the student's answers.

import { isSitting, paperId } from "../progress/papers.js";
import { timeAfter } from "../progress/records.js";
import { readProgress, updateProgress } from "../progress/store.js";

/** @typedef {import("../progress/format.js").Progress} Progress */
/** @typedef {import("../progress/papers.js").Sitting} Sitting */

/** The paper in hand, if there is one that can be read. */
export function currentSitting() {
  const { exam } = readProgress();
  return isSitting(exam) ? exam : null;
}

export const isDamaged = () => Boolean(readProgress().exam) && !currentSitting();

/**
 * Changes the stored sitting, unless another tab has since handed it in or replaced it.
 * @param {Sitting} shown the sitting as this tab showed it
 * @param {(sitting: Sitting, progress: Progress) => unknown} change
 */
export function changeSitting(shown, change) {
  updateProgress((progress) => {
    const { exam } = progress;
    if (!isSitting(exam) || stage(exam) !== stage(shown)) return;
    change(exam, progress);
    exam.at = timeAfter(exam, Date.now());
  });
}

/**
 * Differs between papers, and before and after handing in.
 * @param {Sitting | null} sitting
 */
export const stage = (sitting) => `${paperId(sitting)} ${Boolean(sitting?.handedIn)}`;
