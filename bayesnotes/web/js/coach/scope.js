// What counts towards a student's exam: the optional chapters do so only once they opt in.

/** @typedef {import("../progress/format.js").Progress} Progress */

/** @type {(progress: Progress) => boolean} */
export const hasOptedIn = (progress) => progress.optional?.included === true;

/**
 * @template {{optional?: boolean}} T
 * @param {T[]} things pages, items of the deck, families or skills
 * @param {Progress} progress
 */
export const inScope = (things, progress) => things.filter(({ optional }) => !optional || hasOptedIn(progress));
