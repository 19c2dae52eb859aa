// Which pages a student has read.

import { papersOf } from "../progress/papers.js";

/** @type {(url: string) => string} An address without its anchor. */
export const pageOf = (url) => url.split("#")[0];

/**
 * Those on record, and those that older progress shows: a question was answered there, or all its cards were learnt.
 * @param {import("../deck.js").Item[]} deck
 * @param {import("../progress/format.js").Progress} progress
 */
export function pagesRead(deck, progress) {
  const { cards, questions, read } = progress;
  const inPapers = new Set(Object.values(papersOf(progress)).flatMap((paper) => paper.questions ?? []).map((it) => it?.id));
  const answered = deck.filter(({ id }) => questions[id] && !cards[id] && !inPapers.has(id));
  const all = deck.filter(({ kind }) => kind === "card");
  const unfinished = new Set(all.filter(({ id }) => !cards[id]).map(({ url }) => pageOf(url)));
  const learnt = all.filter(({ url }) => !unfinished.has(pageOf(url)));
  return new Set([...Object.keys(read ?? {}), ...[...answered, ...learnt].map(({ url }) => pageOf(url))]);
}
