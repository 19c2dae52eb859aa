// How the record of a task or a proof changes, and how two of them become one.

import { better, isGiven, same, sparing, union } from "./choose.js";

/** @typedef {(number | null)[]} Marks */

/** @type {(list: unknown) => string[]} */
const listed = (list) => (Array.isArray(list) ? list : []);

/** @type {(record: any, part: string) => number} A part without a time of its own has the record's. */
export const timeOf = (record, part) => (Number.isFinite(record.times?.[part]) ? record.times[part] : record.at);

/** @type {(record: any) => boolean} */
const hasPoints = (record) => typeof record.points === "number";

/**
 * What a task's record says about each field.
 * @param {any} record
 * @returns {Record<string, {entry: unknown, checked: boolean, marked: boolean, at: number}>}
 */
function fieldsOf(record) {
  const entries = new Map(Object.entries(record.entries ?? {}));
  const ids = [...new Set([...entries.keys(), ...listed(record.checked)])];
  return Object.fromEntries(
    ids.map((id) => {
      const [entry, checked] = [entries.get(id), listed(record.checked).includes(id)];
      const marked = checked && isGiven(entry) && hasPoints(record) && !listed(record.unreadable).includes(id);
      return [id, { entry, checked, marked, at: timeOf(record, id) }];
    }),
  );
}

/** @type {(fields: ReturnType<typeof fieldsOf>) => object} The entries that the points rest on. */
const markedEntries = (fields) =>
  Object.fromEntries(Object.entries(fields).flatMap(([id, { marked, entry }]) => (marked ? [[id, entry]] : [])));

/**
 * A task's record after the student's own edit or check. Untouched fields keep their times.
 * @param {any} old
 * @param {{entries: object, checked: string[], slips: string[]}} work
 * @param {number} now
 */
export function withWork(old, work, now) {
  const at = timeAfter(old, now);
  const before = fieldsOf(old ?? {});
  const times = Object.entries(fieldsOf(work)).map(([id, { entry, checked }]) => {
    const untouched = before[id]?.checked === checked && same(before[id].entry, entry);
    return [id, untouched ? before[id].at : at];
  });
  const slips = [...new Set([...listed(old?.slips), ...work.slips])];
  return { ...work, ...triesOf(old ?? {}, work), slips, times: Object.fromEntries(times), at };
}

/** @type {(old: any, now: number) => number} Later even than a device whose clock is ahead. */
export const timeAfter = (old, now) => Math.max(now, (old?.at ?? -1) + 1);

/**
 * A task's record after the hint or the solution of a part was seen.
 * @param {any} old
 * @param {string} label
 * @param {number} now
 */
export const withHelp = (old, label, now) => ({
  at: now,
  ...old,
  ...triesOf(old ?? {}, { helped: { [label]: timeAfter(old, now) } }),
});

/** @type {(a: any, b: any) => object} Of each field the earliest try, and of each part the earliest help. */
function triesOf(a, b) {
  const first = union(a.first ?? {}, b.first ?? {}, (x, y) => better(x, y, (it) => [-it.at, !it.right]));
  const helped = union(a.helped ?? {}, b.helped ?? {}, Math.min);
  return Object.fromEntries(Object.entries({ first, helped }).filter(([, it]) => isGiven(it)));
}

/**
 * The part of a task's record that is new since `old`, so that a merge takes nothing else.
 * @param {any} old
 * @param {any} record
 */
export function newInTask(old, record) {
  const before = fieldsOf(old);
  const fields = Object.entries(fieldsOf(record)).filter(([id, { entry, checked }]) => {
    return before[id]?.checked !== checked || !same(before[id].entry, entry);
  });
  return {
    ...record,
    entries: Object.fromEntries(fields.map(([id, { entry }]) => [id, entry])),
    checked: fields.flatMap(([id, { checked }]) => (checked ? [id] : [])),
    slips: listed(record.slips).filter((slip) => !listed(old.slips).includes(slip)),
    recount: true,
  };
}

/** Field by field: a marked answer beats an unmarked one, which beats none. Then the later wins. */
export const mergeTask = sparing((a, b) => {
  const [first, second] = [fieldsOf(a), fieldsOf(b)];
  /** @type {ReturnType<typeof fieldsOf>} */
  const fields = union(first, second, (x, y) => better(x, y, (it) => [it.marked, isGiven(it.entry), it.at]));
  const ids = Object.keys(fields).sort();
  const checked = ids.filter((id) => fields[id].checked);
  /** @type {(record: any) => boolean} */
  const counted = (record) => !record.recount && same(markedEntries(fieldsOf(record)), markedEntries(fields));
  const scored = better(a, b, (it) => [hasPoints(it), counted(it), it.points ?? 0, it.possible ?? 0]);
  const at = Math.max(a.at, b.at);
  const both = { ...union(a, b), ...triesOf(a, b), at };
  if (!a.entries && !b.entries && !hasPoints(scored) && !a.slips && !b.slips) return both;
  return {
    ...both,
    entries: Object.fromEntries(ids.map((id) => [id, fields[id].entry])),
    checked,
    unreadable: checked.filter((id) => isGiven(fields[id].entry) && !fields[id].marked),
    times: Object.fromEntries(ids.map((id) => [id, fields[id].at])),
    points: scored.points ?? null,
    possible: scored.possible ?? null,
    recount: !counted(scored), // only the task itself can tell what a new mix of answers earns
    slips: [...new Set([...listed(a.slips), ...listed(b.slips)])].sort(),
  };
});

/**
 * A proof's record with new marks, a new total or both. What `change` leaves out stays.
 * @param {any} old
 * @param {{marks?: Marks, points?: number, possible?: number}} change
 * @param {number} now
 */
export function withMarking(old, change, now) {
  const at = timeAfter(old, now);
  const times = ["marks", "points"].map((part) => [part, !old || part in change ? at : timeOf(old, part)]);
  return { ...old, ...change, times: Object.fromEntries(times), at };
}

/** @type {(old: any, record: any) => any} A proof's record without the total that `old` had already. */
export const newInProof = (old, record) =>
  old.points === record.points ? { ...record, points: null, possible: null } : record;

/** @type {(marks: unknown) => number} */
export const countMarks = (marks) => listed(marks).filter(isGiven).length;

/** @type {(marks: Marks, other: Marks) => Marks} */
export const fillMarks = (marks, other) =>
  Array.from({ length: Math.max(marks.length, other.length) }, (_, step) => marks[step] ?? other[step] ?? null);

/** The later total, and the marking that got further, with its gaps filled from the other. */
export const mergeProof = sparing((a, b) => {
  /** @type {(record: any) => Marks} */
  const marksOf = (record) => (Array.isArray(record.marks) ? record.marks : []);
  const scored = better(a, b, (it) => [hasPoints(it), timeOf(it, "points"), it.points ?? 0, it.possible ?? 0]);
  const further = better(a, b, (it) => [countMarks(it.marks), timeOf(it, "marks"), `${marksOf(it)}`]);
  return {
    ...union(a, b),
    marks: fillMarks(marksOf(further), marksOf(further === a ? b : a)),
    points: scored.points ?? null,
    possible: scored.possible ?? null,
    times: { marks: timeOf(further, "marks"), points: timeOf(scored, "points") },
    at: Math.max(a.at, b.at),
  };
});

/** @type {(a: any, b: any) => any} Of two grades or choices, the later. */
export const later = (a, b) => better(a, b, (record) => [record?.at ?? -1]);
