// Draws a paper, and finds the tasks, proof and questions that a stored one names.

import { blockElement, loadDeck } from "../deck.js";
import { readProgress } from "../progress/store.js";
import { loadData } from "../site.js";
import { drawQuestion, loadQuestion, statementOf } from "./choice.js";

export const PLAN = { minutes: 60, tasks: 3, examShaped: 2, proofs: 1, questions: 6 };

/** @typedef {import("../deck.js").Item} Item */
/** @typedef {import("./sitting.js").Sitting} Sitting */
/** @typedef {{id: string, title: string, link: string, exam_shaped: boolean}} Family */

/**
 * A `place` is the item's position in the stored list; a `number` is what the student sees.
 * @typedef {{place: number, number: number}} Placed
 * @typedef {Placed & {task: any, family: Family}} Task
 * @typedef {Placed & {item: Item, statement: string, exercise: HTMLElement}} Proof
 * @typedef {Placed & {item: Item, statement: string, options: import("./choice.js").Option[]}} Question
 * @typedef {{tasks: Task[], proofs: Proof[], questions: Question[], missing: number,
 *   topics: Item["topic"][]}} Paper
 */

/** @returns {Promise<[Family[], Item[]]>} */
const loadStock = () => Promise.all([loadData("tasks/index.json"), loadDeck()]);

/** @type {(family: {id: string}) => Promise<any[]>} */
const loadTasks = (family) => loadData(`tasks/${family.id}.json`);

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
 * A new paper: first what the student has never seen, then what they saw longest ago.
 * @returns {Promise<Sitting>}
 */
export async function drawPaper() {
  const [index, deck] = await loadStock();
  const seen = readProgress();
  const done = Object.keys(seen.tasks);
  const families = leastUsed(index, ({ id }) => done.filter((task) => task.startsWith(`${id}-`)).length);
  const shaped = families.filter((family) => family.exam_shaped).slice(0, PLAN.examShaped);
  const chosen = [...new Set([...shaped, ...families])].slice(0, PLAN.tasks);
  const tasks = await Promise.all(
    index.filter((family) => chosen.includes(family)).map(async (family) => {
      const [{ id }] = leastUsed(await loadTasks(family), (task) => seen.tasks[task.id]?.at ?? 0);
      return { id, family: family.id, entries: {} };
    }),
  );

  /** @type {(kind: string, records: Record<string, {at: number}>) => Item[]} */
  const fresh = (kind, records) =>
    leastUsed(deck.filter((item) => item.kind === kind), (item) => records[item.id]?.at ?? 0);
  const proofs = fresh("exercise", seen.proofs).slice(0, PLAN.proofs);
  const questions = fresh("question", seen.questions).slice(0, PLAN.questions);

  const now = Date.now();
  return {
    at: now,
    started: now,
    deadline: now + PLAN.minutes * 60_000,
    handedIn: null,
    tasks,
    proofs: proofs.map(({ id }) => ({ id, marks: [] })),
    questions: questions.map(drawQuestion),
  };
}

/**
 * What the site still has of a stored paper.
 * @param {Sitting} sitting
 * @returns {Promise<Paper>}
 */
export async function loadPaper(sitting) {
  const [index, deck] = await loadStock();
  /** @type {(kind: string, id: string) => Item | undefined} */
  const find = (kind, id) => deck.find((item) => item.kind === kind && item.id === id);

  const tasks = await Promise.all(
    sitting.tasks.map(async (stored) => {
      const family = index.find(({ id }) => id === stored.family);
      const task = family && (await loadTasks(family)).find(({ id }) => id === stored.id);
      return family && task ? { task, family } : null;
    }),
  );
  const proofs = sitting.proofs.map(({ id }) => {
    const item = find("exercise", id);
    return item ? { item, statement: statementOf(item), exercise: blockElement(item) } : null;
  });
  const questions = await Promise.all(
    sitting.questions.map((stored) => {
      const item = find("question", stored.id);
      return item ? loadQuestion(item, stored) : null;
    }),
  );

  const missing = [...tasks, ...proofs, ...questions].filter((item) => !item).length;
  const topics = deck.map((item) => item.topic);
  return { tasks: placed(tasks), proofs: placed(proofs), questions: placed(questions), missing, topics };
}

/**
 * Drops the gaps. Numbers stay as they were, because the student has written them on paper.
 * @template T
 * @param {(T | null)[]} items
 */
function placed(items) {
  return items.flatMap((item, place) => (item ? [{ ...item, place, number: place + 1 }] : []));
}
