// Marks a paper: the points by section, what to reread, and what goes into the progress.

import { markTask, nameOf } from "../marking/mark.js";
import { together } from "../marking/points.js";
import { later, mergeTask, withHelp } from "../progress/records.js";
import { recount, scoreWork } from "../task/score.js";
import { firstTries, keepingTries } from "../task/tries.js";
import { scoreProof } from "./proof.js";

/** @typedef {import("./paper.js").Paper} Paper */
/** @typedef {import("./sitting.js").Sitting} Sitting */
/** @typedef {{title: string, url: string}} Topic */
/** @typedef {ReturnType<typeof markPaper>} Result */

/**
 * @param {Paper} paper
 * @param {Sitting} sitting
 */
export function markPaper(paper, sitting) {
  const tasks = paper.tasks.map(({ task, family, number, place }) => {
    const { entries } = sitting.tasks[place];
    const marked = markTask(task, entries, true);
    const parts = marked.parts.map((part, index) => ({
      name: `Task ${number} (${task.parts[index].label})`,
      lost: part.points < part.possible,
      empty: part.fields.filter((field) => field.verdict === "empty").length / part.fields.length,
      // A warning about a coarse entry would give away, before handing in, that its digit is right.
      unreadable: part.fields.some((field) => field.verdict === "unreadable" && !field.coarse),
      slips: part.fields.flatMap(({ slips, coarse }) => (slips.length && !coarse ? [slips] : [])),
    }));
    return { ...together([marked]), id: task.id, task, name: `Task ${number}`, family, entries, parts };
  });
  const proofs = paper.proofs.map(({ item, exercise, place }) => {
    return { ...scoreProof(exercise, sitting.proofs[place].marks), item };
  });
  const questions = paper.questions.map(({ item, options, number, place }) => {
    const chosen = options.find(({ key }) => key === sitting.questions[place].choice);
    return { item, name: `Question ${number}`, chosen, points: chosen?.right ? 1 : 0, possible: 1 };
  });
  return { tasks, proofs, questions, ...together([...tasks, ...proofs, ...questions]) };
}

/**
 * A sentence about what would be handed in without an answer, or "" if nothing would.
 * @param {Result} result
 */
export function unfinished({ tasks, questions }) {
  const parts = tasks.flatMap((task) => task.parts);
  /** @type {(what: string, items: {name: string}[]) => string} */
  const listed = (what, items) =>
    items.length ? `${what}: ${items.map(({ name }) => name.replaceAll(" ", "\u00a0")).join(", ")}. ` : "";
  /** @type {(task: Result["tasks"][number]) => {name: string}[]} */
  const openIn = (task) => (task.parts.every(({ empty }) => empty === 1) ? [task] : task.parts.filter(({ empty }) => empty));
  const empty = [...tasks.flatMap(openIn), ...questions.filter((q) => !q.chosen)];
  return listed("Still open", empty) + listed("Not readable", parts.filter((part) => part.unreadable));
}

/**
 * Adds the marks to the progress. What was left blank is no mistake, and replaces no answer.
 * @param {Result} result
 * @param {import("../progress/format.js").Progress} progress
 * @param {number} at when the paper was handed in
 */
export function record({ tasks, questions }, progress, at) {
  for (const { id, task, entries, parts } of tasks) {
    let saved = progress.tasks[id] ?? { at };
    if (parts.some((part) => part.empty < 1)) {
      const work = { ...scoreWork(task, entries, Object.keys(entries)), at };
      saved = mergeTask(keepingTries(task, saved), { ...work, first: firstTries(task, work) });
      recount(task, saved);
    }
    // The marked paper shows the solutions, also of what was left open.
    for (const [place, { empty, unreadable }] of parts.entries()) {
      if (empty || unreadable) saved = withHelp(saved, task.parts[place].label, at);
    }
    progress.tasks[id] = saved;
  }
  for (const { item, chosen } of questions) {
    if (chosen) progress.questions[item.id] = later(progress.questions[item.id], { right: chosen.right, at });
  }
}

/**
 * The sections behind the lost points, those with the most reasons first.
 * @param {Result} result
 * @param {Topic[]} topics the sections whose titles are known
 */
export function toReread({ tasks, proofs, questions }, topics) {
  /** @type {Map<string, Topic & {reasons: Set<string>}>} */
  const found = new Map();
  /** @type {(topic: Topic, reason: string) => void} */
  const add = (topic, reason) => {
    const entry = found.get(topic.url) ?? { ...topic, reasons: new Set() };
    found.set(topic.url, entry);
    entry.reasons.add(reason);
  };
  /** @type {(url: string, title: string) => Topic} */
  const titled = (url, title) => topics.find((topic) => topic.url === url) ?? { title, url };

  for (const { family, parts } of tasks) {
    for (const { name, lost, slips } of parts) {
      for (const candidates of slips) {
        // Where several slips fit, no one of their sections is to blame.
        const { link, title } = candidates.length > 1 ? family : { ...candidates[0], title: candidates[0].name };
        add(titled(link, title), `${name}: ${nameOf(candidates)}`);
      }
      if (lost && !slips.length) add(titled(family.link, family.title), name);
    }
  }
  for (const { item, done, points, possible } of proofs) {
    if (done && points < possible) add(item.topic, "The proof");
  }
  for (const { item, name, points } of questions) if (!points) add(item.topic, name);
  return [...found.values()].sort((a, b) => b.reasons.size - a.reasons.size);
}
