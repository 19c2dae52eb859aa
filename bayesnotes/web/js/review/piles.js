// Sorts the deck by what the student has done with it.

import { pageOf, pagesRead } from "../coach/pages.js";
import { inScope } from "../coach/scope.js";
import { AGAIN, dueAt, memoryOf } from "./schedule.js";

/** @typedef {import("../deck.js").Item} Item */
/** @typedef {import("../progress/format.js").Progress} Progress */

const SHORT_ROUND = 6;

/**
 * @param {Item[]} deck
 * @param {Progress} progress
 * @param {number} now
 */
export function piles(deck, progress, now) {
  const items = inScope(deck, progress);
  const seen = items
    .flatMap((item) => {
      const memory = item.kind === "exercise" ? undefined : memoryOf(item, progress);
      return memory ? [{ item, memory, due: dueAt(memory, progress.examDate, now) }] : [];
    })
    .sort((a, b) => a.due - b.due);
  // Longest unseen first, so that a round that was stopped goes on where it left off.
  const lastSeen = new Map(seen.map(({ item, memory }) => [item, memory.at]));
  const byAge = items.toSorted((a, b) => (lastSeen.get(a) ?? 0) - (lastSeen.get(b) ?? 0));
  const cards = byAge.filter((item) => item.kind === "card");
  const unseen = cards.filter((item) => !progress.cards[item.id]);
  const begun = cards.filter((item) => progress.cards[item.id]).map(({ topic }) => pageOf(topic.url));
  const known = new Set([...pagesRead(items, progress), ...begun]);
  // Without any record of reading, the student may have read everything: on paper, or in an earlier release.
  const isKnown = (/** @type {Item} */ { topic }) => !progress.read || known.has(pageOf(topic.url));
  return {
    cards,
    questions: byAge.filter((item) => item.kind === "question"),
    unseen: unseen.filter(isKnown),
    unread: unseen.filter((item) => !isKnown(item)),
    due: seen.filter(({ due }) => due <= now).map(({ item }) => item),
    mistakes: seen.filter(({ memory }) => memory.grade === AGAIN).map(({ item }) => item),
    nextDue: seen.find(({ due }) => due > now)?.due,
  };
}

/**
 * A short round on one skill: the mistakes, or without any, what was seen longest ago.
 * @param {string} skill
 * @param {Item[]} items
 * @param {Progress} progress
 */
export function roundOn(skill, items, progress) {
  const own = items.filter((item) => item.skill === skill && item.kind !== "exercise");
  const mistakes = own.filter((item) => memoryOf(item, progress)?.grade === AGAIN);
  const lastSeen = (/** @type {Item} */ { id }) => progress.cards[id]?.at ?? 0;
  return (mistakes.length ? mistakes : own).sort((a, b) => lastSeen(a) - lastSeen(b)).slice(0, SHORT_ROUND);
}
