// The points in a task's record, which follow from its entries and from which of them are checked.

import { fieldsIn } from "../marking/entries.js";
import { markTask, nameOf } from "../marking/mark.js";
import { total } from "../marking/points.js";
import { readProgress, updateProgress } from "../progress/store.js";
import { loadTasks } from "./stock.js";

/**
 * Only checked fields count. Until one of them can be marked, there are no points.
 * @param {any} task
 * @param {import("../marking/entries.js").Entries} entries
 * @param {string[]} checked
 */
export function scoreWork(task, entries, checked) {
  const [marked, fields] = [markTask(task, entries), fieldsIn(task)];
  const marks = fieldsIn(marked)
    .map((mark, place) => ({ ...mark, id: fields[place].id }))
    .filter(({ id, verdict }) => checked.includes(id) && verdict !== "empty");
  const unreadable = marks.filter(({ verdict }) => verdict === "unreadable").map(({ id }) => id);
  const points = marks.length > unreadable.length ? total(marks, "points") : null;
  const slips = [...new Set(marks.flatMap((mark) => (!mark.coarse && nameOf(mark.slips)) || []))];
  return { entries, checked, unreadable, points, possible: marked.possible, slips };
}

/**
 * Brings the points up to date in a record that a merge has mixed from two.
 * @param {any} task
 * @param {any} record
 */
export function recount(task, record) {
  if (!record?.recount) return;
  const { points, possible } = scoreWork(task, record.entries, record.checked);
  Object.assign(record, { points, possible, recount: false });
}

/** Recounts every such record. One whose task cannot be loaded waits for the next time. */
export async function recountAll() {
  const ids = Object.entries(readProgress().tasks).flatMap(([id, record]) => (record.recount ? [id] : []));
  if (!ids.length) return;
  const tasks = await loadTasks(ids);
  updateProgress((progress) => tasks.forEach((task) => recount(task, progress.tasks[task.id])));
}
