// The format of saved progress, which docs/contributing/progress-format.md describes.

import { better, union } from "./choose.js";
import { mergePaper, paperId, papersOf, takeInHand, undiscarded } from "./papers.js";
import { later, mergeProof, mergeTask } from "./records.js";
import { convertVersion1 } from "./version-1.js";

/**
 * What the scheduler knows about one card. Times are milliseconds since 1970.
 * @typedef {{at: number, grade: number, due: number, stability: number, difficulty: number,
 *   state: number, step: number, reps: number, lapses: number}} Memory
 */

/**
 * @typedef {object} Progress
 * @property {string} format
 * @property {number} version
 * @property {Record<string, Memory>} cards
 * @property {Record<string, {right: boolean, at: number}>} questions
 * @property {Record<string, any>} tasks
 * @property {Record<string, any>} proofs
 * @property {Record<string, {at: number}>} [read] the pages read, by their address
 * @property {{included: boolean, at: number}} [optional] whether the optional chapters count
 * @property {any} exam the mock exam in hand, or null
 * @property {any[]} [papers] the other mock exams
 * @property {Record<string, any>} [discarded] the papers that the student gave up, by their ids
 * @property {string | null} examDate such as "2027-02-15"
 * @property {number} [examDateAt] when the date was set or cleared
 */

const FORMAT = "bayesnotes-progress";
const VERSION = 2;
const YEAR_10000 = Date.UTC(10000, 0);

/** Its message ends a sentence that starts with what was read: "This file …". */
export class ProgressError extends Error {}

/** @typedef {(value: any) => boolean} Test */

/** @type {Test} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(low: number, high: number) => Test} */
const between = (low, high) => (value) => typeof value === "number" && low <= value && value <= high;
/** @type {(low: number, high: number) => Test} */
const whole = (low, high) => (value) => Number.isInteger(value) && between(low, high)(value);
/** @type {(test: Test) => Test} */
const optional = (test) => (value) => value === undefined || value === null || test(value);
/** @type {(test: Test) => Test} */
const each = (test) => (value) => isObject(value) && Object.values(value).every(test);
const isTime = between(0, YEAR_10000);
const isCount = whole(0, Number.MAX_SAFE_INTEGER);
const isPoints = optional(between(0, Number.MAX_SAFE_INTEGER));

const FIELDS = {
  cards: {
    at: isTime,
    grade: whole(1, 4),
    due: isTime,
    stability: between(0.001, Number.MAX_SAFE_INTEGER),
    difficulty: between(1, 10),
    state: whole(1, 3),
    step: isCount,
    reps: isCount,
    lapses: isCount,
  },
  questions: { at: isTime, right: (/** @type {any} */ value) => typeof value === "boolean" },
  tasks: {
    at: isTime,
    entries: optional(isObject),
    points: isPoints,
    possible: isPoints,
    slips: optional(Array.isArray),
    first: optional(each((it) => isTime(it?.at) && typeof it.right === "boolean")),
    helped: optional(each(isTime)),
  },
  proofs: { at: isTime, points: isPoints, possible: isPoints },
};

/** @type {Record<string, Test>} What stands beside the sections. Each is optional. */
const OTHERS = {
  read: each((page) => isTime(page?.at)),
  optional: (it) => typeof it.included === "boolean" && isTime(it.at),
  exam: isObject,
  papers: (list) => Array.isArray(list) && list.every(isObject),
  discarded: each(isObject),
  examDateAt: isTime,
  examDate: isDate,
};

const MERGE = { cards: later, questions: later, tasks: mergeTask, proofs: mergeProof };

/** The parts that hold one record for each id. */
export const SECTIONS = /** @type {(keyof typeof FIELDS)[]} */ (Object.keys(FIELDS));

/** @returns {Progress} */
export function emptyProgress() {
  const sections = { cards: {}, questions: {}, tasks: {}, proofs: {} };
  return { format: FORMAT, version: VERSION, ...sections, exam: null, examDate: null };
}

/** @param {any} value */
export function isDate(value) {
  const day = typeof value === "string" && /^\d{4}-\d\d-\d\d$/.test(value) && new Date(value);
  return Boolean(day && day.toJSON()?.startsWith(value));
}

/**
 * Reads saved progress. Ids and fields that this version does not know are kept.
 * @param {string} text
 * @returns {Progress}
 */
export function parseProgress(text) {
  let saved;
  try {
    saved = JSON.parse(text.trim()); // trim also drops a byte order mark
  } catch {
    throw new ProgressError("is damaged: it is not complete JSON");
  }
  if (saved?.format !== FORMAT) throw new ProgressError("is not in this site’s progress format");
  if (!whole(1, Infinity)(saved.version)) throw new ProgressError("is damaged: it has no version");
  if (saved.version > VERSION) {
    throw new ProgressError("comes from a newer version of this site (try reloading the page)");
  }
  const progress = { ...emptyProgress(), ...saved };
  const fault = firstFault(progress);
  if (fault) throw new ProgressError(`is damaged: “${fault.slice(0, 80)}” cannot be read`);
  if (progress.version === 1) convertVersion1(progress);
  return { ...progress, version: VERSION };
}

/** @param {Progress} progress */
function firstFault(progress) {
  for (const section of SECTIONS) {
    if (!isObject(progress[section])) return section;
    for (const [id, record] of Object.entries(progress[section])) {
      for (const [field, test] of Object.entries(FIELDS[section])) {
        if (!test(record?.[field])) return `${section}.${id}.${field}`;
      }
    }
  }
  return Object.entries(OTHERS).find(([name, test]) => !optional(test)(/** @type {any} */ (progress)[name]))?.[0];
}

/**
 * Both together, with the same outcome in either order. It may share records with them.
 * @param {Progress} own
 * @param {Progress} other
 * @returns {Progress}
 */
export function mergeProgress(own, other) {
  /** @type {Progress} */
  const merged = union(own, other);
  for (const section of SECTIONS) merged[section] = union(own[section], other[section], MERGE[section]);
  if (own.read || other.read) merged.read = union(own.read ?? {}, other.read ?? {}, later);
  if (own.optional || other.optional) merged.optional = later(own.optional, other.optional);

  if (own.discarded || other.discarded) merged.discarded = union(own.discarded ?? {}, other.discarded ?? {}, mergePaper);
  const papers = undiscarded(union(papersOf(own), papersOf(other), mergePaper), merged);
  const inHand = [own, other].map(({ exam }) => paperId(exam)).filter((id) => id in papers);
  takeInHand(merged, inHand.sort().at(-1) ?? "", papers);

  const dated = better(own, other, ({ examDate, examDateAt }) => [examDateAt ?? -1, examDate ?? ""]);
  merged.examDate = dated.examDate;
  if ("examDateAt" in merged) merged.examDateAt = dated.examDateAt;
  return merged;
}
