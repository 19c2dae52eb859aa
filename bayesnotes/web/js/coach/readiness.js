// How ready a student is in each skill. docs/review.md gives the rule in words.

import { isGiven } from "../progress/choose.js";
import { readProgress } from "../progress/store.js";
import { loadData } from "../site.js";
import { loadTasks } from "../task/stock.js";
import { evidence } from "./evidence.js";
import { inScope } from "./scope.js";

/** @typedef {import("./evidence.js").Try} Try */
/** @typedef {ReturnType<typeof readiness>[number]} Readiness */

/**
 * As publish/site/skills.py writes it. Addresses are relative to the site's root.
 * @typedef {object} Skill
 * @property {string} id
 * @property {string} title
 * @property {string} url its section of the exam guide
 * @property {boolean} [optional]
 * @property {string[]} read the pages that teach it
 * @property {Record<string, Record<string, string[]>>} tasks the fields that count, by family and task
 * @property {Record<string, {title: string, url: string}>} onPages where the tasks of the family "lecture" stand
 * @property {{id: string, kind: import("../deck.js").Item["kind"], title: string, url: string}[]} items
 * @property {Record<string, import("../task/tries.js").FirstTries>} [older] see `loadSkills`
 */

const RECENT = 5;
const IN_A_ROW = 3;
const FRESH = 30 * 24 * 60 * 60 * 1000;
const MISSED = { right: 0, hard: 0.5, helped: 0.6, wrong: 1 };
const FADING = 0.8;

/**
 * A record of version 1 has answers but no first tries, so its task is loaded to mark them.
 * @returns {Promise<Skill[]>}
 */
export async function loadSkills() {
  /** @type {Skill[]} */
  const skills = await loadData("skills.json");
  const records = readProgress().tasks;
  const ids = Object.keys(records).filter((id) => {
    const { checked, entries, first, unreadable } = records[id];
    return checked?.some?.((/** @type {string} */ it) => isGiven(entries?.[it]) && !first?.[it] && !unreadable?.includes?.(it));
  });
  if (!ids.length) return skills;
  const [tasks, { keepingTries }] = await Promise.all([loadTasks(ids), import("../task/tries.js")]);
  const older = Object.fromEntries(tasks.map((task) => [task.id, keepingTries(task, records[task.id]).first]));
  return skills.map((skill) => ({ ...skill, older }));
}

/**
 * Each skill in scope with its state, the weakest first. `need` is ½ without evidence, and more after misses.
 * @param {Skill[]} skills
 * @param {import("../progress/format.js").Progress} progress
 * @param {number} now
 */
export function readiness(skills, progress, now) {
  return inScope(skills, progress)
    .map((skill) => judge(skill, evidence(skill, progress), now))
    .sort((a, b) => b.need - a.need);
}

/**
 * @param {Skill} skill
 * @param {Try[]} tries
 * @param {number} now
 */
function judge({ id, title, url, read, tasks, items }, tries, now) {
  /** @type {(family: string) => number} */
  const size = (family) => Object.keys(tasks[family]).length;
  const drawn = Object.keys(tasks).filter((family) => family !== "lecture");
  // A family that asks for the skill only now and then is no way to practise it.
  const names = drawn.filter((family) => drawn.every((other) => 2 * size(family) >= size(other)));
  // Cards cannot show that a student can work a task or write a proof.
  /** @type {"part" | "exercise" | "card"} */
  const shownBy = names.length ? "part" : items.some(({ kind }) => kind === "exercise") ? "exercise" : "card";
  /** @type {(it: Try) => boolean} */
  const decides = ({ kind }) => shownBy === "card" || kind === shownBy;
  const [main, other] = [tries.filter(decides), tries.filter((it) => !decides(it))].map((it) => it.slice(0, RECENT));

  const lacks = lacking(main, other, shownBy === "exercise" ? 1 : IN_A_ROW, now);
  /** @type {"untried" | "shaky" | "secure"} */
  const state = !tries.length ? "untried" : lacks ? "shaky" : "secure";
  const missed = Math.max(missRate(main), other.length ? missRate(other, 2) : 0);
  /** @type {(family: string) => number} */
  const rate = (family) => missRate(tries.filter((it) => it.family === family));
  const families = names.sort((a, b) => rate(b) - rate(a));
  const need = lacks ? missed : missed / 5; // a secure skill comes after every other
  return { id, title, url, state, need, tries, recent: [...main, ...other], lacks, shownBy, read, families, items };
}

/**
 * What keeps a skill from being secure, if anything.
 * @param {Try[]} main the recent tries of the kind that shows the skill
 * @param {Try[]} other
 * @param {number} run how many in a row must be right
 * @param {number} now
 * @returns {"practice" | "review" | "refresh" | undefined}
 */
function lacking(main, other, run, now) {
  /** @type {(tries: Try[]) => boolean} */
  const slipping = (tries) => tries.filter(({ result }) => result === "wrong").length > 1;
  const end = main.findIndex(({ result }) => result !== "right");
  const streak = end < 0 ? main : main.slice(0, end);
  const sources = new Set(streak.map((it) => it.id)).size;
  if (streak.length < run || sources < Math.min(run, 2) || slipping(main)) return "practice";
  if (slipping(other)) return "review";
  return now - main[0].at > FRESH ? "refresh" : undefined;
}

/**
 * The share of misses, in which later tries weigh more.
 * @param {Try[]} tries the newest first
 * @param {number} doubt the weight of the first guess of ½, so that one miss counts less than three
 */
function missRate(tries, doubt = 1) {
  let [missed, weight] = [doubt / 2, doubt];
  for (const [age, { result }] of tries.entries()) {
    missed += FADING ** age * MISSED[result];
    weight += FADING ** age;
  }
  return missed / weight;
}
