// A student's work on a task, in the progress store.

import { withHelp } from "../progress/records.js";
import { onProgress, readProgress, updateProgress } from "../progress/store.js";
import { withTries } from "./tries.js";

/**
 * @param {string} id
 * @returns {{entries: import("../marking/entries.js").Entries, checked: string[]}}
 */
export function savedWork(id) {
  const { entries, checked } = readProgress().tasks[id] ?? {};
  return { entries: entries ?? {}, checked: Array.isArray(checked) ? checked : [] };
}

/**
 * Takes over what another tab enters, so that neither undoes the other's work.
 * @param {import("./part.js").Sheet} sheet
 * @returns {() => void} stops following
 */
export function followSaved(sheet) {
  return onProgress(() => {
    const { entries, checked } = savedWork(sheet.task.id);
    Object.assign(sheet, { entries, checked: new Set(checked) });
    sheet.draw();
  });
}

/**
 * A slip and a first try stay on record after they are corrected.
 * @param {import("./part.js").Sheet} sheet
 */
export function saveWork({ task, entries, checked }) {
  updateProgress(({ tasks }) => (tasks[task.id] = withTries(task, tasks[task.id], entries, [...checked], Date.now())));
}

/**
 * From now on, a right answer in this part is no evidence of a skill.
 * @param {string} id the task's
 * @param {string} label the part's
 */
export function noteHelp(id, label) {
  updateProgress(({ tasks }) => (tasks[id] = withHelp(tasks[id], label, Date.now())));
}

/**
 * Puts a slip on record that the student's steps have shown.
 * @param {string} id the task's
 * @param {string} name
 */
export function noteSlip(id, name) {
  updateProgress(({ tasks }) => {
    if (tasks[id]) tasks[id].slips = [...new Set([...(tasks[id].slips ?? []), name])];
  });
}
