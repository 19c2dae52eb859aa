// Whether each field of a task was right when it was first marked.

import { fieldsIn } from "../marking/entries.js";
import { markTask } from "../marking/mark.js";
import { timeAfter, timeOf, withWork } from "../progress/records.js";
import { scoreWork } from "./score.js";

/** @typedef {Record<string, {right: boolean, at: number}>} FirstTries by the field's id */

/**
 * The first tries on record. A marked field that has none, as in version 1, counts as it stands.
 * @param {any} task
 * @param {any} record
 * @param {string[]} [corrected] the slips of earlier answers; a field that invites one was not right at once
 * @returns {FirstTries}
 */
export function firstTries(task, record, corrected = []) {
  const marks = fieldsIn(markTask(task, record.entries));
  /** @type {{id: string, slips?: {name: string}[]}[]} */
  const fields = fieldsIn(task);
  const found = fields.flatMap(({ id, slips = [] }, place) => {
    const { verdict } = marks[place];
    if (!record.checked?.includes?.(id) || !["right", "follows", "wrong"].includes(verdict)) return [];
    const right = verdict !== "wrong" && !slips.some(({ name }) => corrected.includes(name));
    return [[id, { right, at: timeOf(record, id) }]];
  });
  return { ...Object.fromEntries(found), ...record.first };
}

/**
 * The record with a first try for each marked field, so that no later answer takes its place.
 * @param {any} task
 * @param {any} record
 */
export function keepingTries(task, record) {
  if (!record?.entries || !Array.isArray(record.checked)) return record;
  const { slips } = scoreWork(task, record.entries, record.checked);
  const corrected = (record.slips ?? []).filter((/** @type {string} */ name) => !slips.includes(name));
  return { ...record, first: firstTries(task, record, corrected) };
}

/**
 * A task's record after an edit or a check.
 * @param {any} task
 * @param {any} old
 * @param {import("../marking/entries.js").Entries} entries
 * @param {string[]} checked
 * @param {number} now
 */
export function withTries(task, old, entries, checked, now) {
  const work = scoreWork(task, entries, checked);
  const first = firstTries(task, { ...work, at: timeAfter(old, now) });
  return withWork(keepingTries(task, old), Object.assign(work, { first }), now);
}
