// Chooses a paper's items: about half for the weak skills, and the rest from what was seen least.

import { familyOf } from "../task/stock.js";

/** @typedef {import("../deck.js").Item} Item */
/** @typedef {{id: string, exam_shaped: boolean}} Family */
/** @typedef {import("../coach/readiness.js").Readiness} Skill */
/** @typedef {{minutes: number, skills: string[]}} Wish no skills means all of them */

/** The minutes that an item takes. */
const TIME = { task: 12, proof: 12, question: 2 };
export const LENGTHS = [30, 60, 90];
/** @type {Wish} */
export const USUAL = { minutes: 60, skills: [] };

/**
 * Sorted by `use`, least first, and at random among equals.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} use
 */
function leastUsed(items, use) {
  return items
    .map((item) => ({ item, use: use(item), lot: Math.random() }))
    .sort((a, b) => a.use - b.use || a.lot - b.lot)
    .map(({ item }) => item);
}

/**
 * The first of each list, then the second of each, and so on, with nothing twice.
 * @template T
 * @param {T[][]} lists
 */
function inTurn(lists) {
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item))];
}

/**
 * @template T
 * @param {number} count
 * @param {T[]} weak these get up to half of the places, rounded up
 * @param {T[]} others
 */
const leaning = (count, weak, others) => [...new Set([...weak.slice(0, Math.ceil(count / 2)), ...others])].slice(0, count);

/**
 * A kind of item that the wished skills lack leaves its time to the others. If those run out, the paper is shorter.
 * @param {Wish} wish
 * @param {{skills: Skill[], families: Family[], deck: Item[], tasksOf(family: Family): Promise<any[]>}} stock
 *   with the weakest skill first
 * @param {import("../progress/format.js").Progress} seen
 */
export async function chooseItems(wish, { skills, families, deck, tasksOf }, seen) {
  // The skill with the fewest kinds of task goes first, so that a short paper has it too.
  const wished = skills.filter(({ id }) => wish.skills.includes(id)).sort((a, b) => a.families.length - b.families.length);
  // A skill is also shaky after too few right answers, which is no weakness.
  const shaky = skills.filter(({ id, state, recent }) => {
    return state === "shaky" && recent.some(({ result }) => result !== "right") && (!wished.length || wish.skills.includes(id));
  });

  /** @type {(kind: string, count: number, records: Record<string, {at: number}>) => Item[]} */
  function fromDeck(kind, count, records) {
    const all = leastUsed(deck.filter((item) => item.kind === kind), ({ id }) => records[id]?.at ?? 0);
    const of = (/** @type {Skill[]} */ some) => inTurn(some.map(({ id }) => all.filter(({ skill }) => skill === id)));
    // There are few of these, so a weak skill must not bring back one that was just done.
    const older = all.slice(0, Math.max(count, all.length - count));
    return leaning(count, of(shaky).filter((item) => older.includes(item)), wished.length ? of(wished) : all);
  }

  const done = Object.keys(seen.tasks);
  const rested = leastUsed(families, ({ id }) => done.filter((task) => familyOf(task) === id).length);
  const suited = wished.length
    ? inTurn(wished.map((skill) => rested.filter(({ id }) => skill.families.includes(id))))
    : rested;

  // A short paper has no time for a proof, unless a wished skill has no tasks.
  const withProof = wish.minutes >= USUAL.minutes || wished.some((skill) => !skill.families.length);
  const proofs = fromDeck("exercise", Number(withProof), seen.proofs);
  const left = wish.minutes - proofs.length * TIME.proof;
  const forQuestions = fromDeck("question", wish.minutes / 10, seen.questions).length * TIME.question;
  const count = suited.length && Math.floor((left - forQuestions) / TIME.task);
  const questions = fromDeck("question", (left - count * TIME.task) / TIME.question, seen.questions);

  const weak = [...new Set(shaky.flatMap((skill) => families.filter(({ id }) => id === skill.families[0])))];
  // Two tasks in three have the shape of the course's exam, as far as weak and wished skills leave room.
  const shaped = wished.length ? [] : rested.filter((family) => family.exam_shaped).slice(0, Math.round((2 * count) / 3));
  const chosen = leaning(count, weak, [...shaped, ...suited]);

  /** @type {(task: any, some: Skill[]) => boolean} */
  const trains = (task, some) => task.parts.some((/** @type {any} */ part) => some.some(({ id }) => id === part.skill));
  const tasks = await Promise.all(
    families.filter((family) => chosen.includes(family)).map(async (family) => {
      const all = (await tasksOf(family)).filter((task) => !wished.length || trains(task, wished));
      // If there are fewer families than places, they share them.
      const places = Math.ceil((count - chosen.indexOf(family)) / chosen.length);
      return leastUsed(all, (task) => seen.tasks[task.id]?.at ?? (trains(task, shaky) ? -1 : 0)).slice(0, places);
    }),
  ).then((lists) => lists.flat());

  const minutes = tasks.length * TIME.task + proofs.length * TIME.proof + questions.length * TIME.question;
  return { minutes, tasks, proofs, questions };
}
