// Simulated students for tests/scripts/test_readiness.py.

import { readiness } from "../js/coach/readiness.js";
import { record } from "../js/exam/result.js";
import { emptyProgress } from "../js/progress/format.js";
import { withHelp } from "../js/progress/records.js";
import { keepingTries, withTries } from "../js/task/tries.js";

/** Always works a new task of the neediest skill, and fails the fields of `weak` alone. */
export function study({ skills, weak, dice }) {
  const progress = emptyProgress();
  for (const [at, die] of dice.entries()) {
    const { families } = readiness(skills, progress, at).find((skill) => skill.families.length);
    const all = new Set(skills.flatMap(({ tasks }) => Object.keys(tasks[families[0]] ?? {})));
    const open = [...all].filter((id) => !progress.tasks[id]);
    const id = open[Math.floor(die * open.length)];
    const first = skills.flatMap((skill) =>
      (skill.tasks[families[0]]?.[id] ?? []).map((field) => [field, { right: skill.id !== weak, at }]),
    );
    progress.tasks[id] = { at, first: Object.fromEntries(first) };
  }
  return readiness(skills, progress, dice.length).map(({ id, state }) => [id, state]);
}

/** The results on record after these events in one task, the newest first. */
export function work({ skills, task, old, events }) {
  const progress = emptyProgress();
  const { tasks } = progress;
  if (old) tasks[task.id] = old;
  for (const [action, value] of events) {
    if (action === "hint") tasks[task.id] = withHelp(tasks[task.id], value, 5);
    else if (action === "check") tasks[task.id] = withTries(task, tasks[task.id], value, Object.keys(value), 5);
    else {
      const parts = task.parts.map(({ fields }) => ({ empty: fields.filter(({ id }) => !value[id]).length / fields.length }));
      record({ tasks: [{ id: task.id, task, entries: value, parts }], questions: [] }, progress, 5);
    }
  }
  const older = { [task.id]: keepingTries(task, tasks[task.id]).first };
  const judged = readiness(skills.map((skill) => ({ ...skill, older })), progress, 9);
  return judged.flatMap(({ id, tries }) => tries.map(({ result }) => [id, result]));
}
