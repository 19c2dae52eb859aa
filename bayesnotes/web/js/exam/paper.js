// Draws a paper, and finds the tasks, proof and questions that a stored one names.

import { loadSkills, readiness } from "../coach/readiness.js";
import { inScope } from "../coach/scope.js";
import { blockElement, loadDeck } from "../deck.js";
import { readProgress } from "../progress/store.js";
import { loadData } from "../site.js";
import { tasksOf } from "../task/stock.js";
import { drawQuestion, loadQuestion, statementOf } from "./choice.js";
import { chooseItems } from "./draw.js";
import { blankPaper } from "./link.js";

/** @typedef {import("../deck.js").Item} Item */
/** @typedef {import("./sitting.js").Sitting} Sitting */
/** @typedef {{id: string, title: string, link: string, exam_shaped: boolean, optional: boolean}} Family */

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

/**
 * A new paper, not yet started.
 * @param {import("./draw.js").Wish} wish
 */
export async function drawPaper(wish) {
  const [[families, deck], all] = await Promise.all([loadStock(), loadSkills()]);
  const seen = readProgress();
  const skills = readiness(all, seen, Date.now());
  const stock = { skills, families: inScope(families, seen), deck: inScope(deck, seen), tasksOf };
  const chosen = await chooseItems(wish, stock, seen);
  const [tasks, proofs] = [chosen.tasks, chosen.proofs].map((items) => items.map(({ id }) => id));
  return blankPaper(chosen.minutes, { tasks, proofs, questions: chosen.questions.map(drawQuestion) });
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
      const task = family && (await tasksOf(family)).find(({ id }) => id === stored.id);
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
