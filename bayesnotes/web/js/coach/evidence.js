// What the stored progress says about one skill.

import { timeOf } from "../progress/records.js";

/** @typedef {import("../progress/format.js").Progress} Progress */
/** @typedef {import("./readiness.js").Skill} Skill */

/**
 * @typedef {object} Try
 * @property {"part" | "card" | "question" | "exercise"} kind
 * @property {string} id of the task or the item
 * @property {"right" | "helped" | "hard" | "wrong"} result "helped" and "hard" were right, but show no skill
 * @property {number} at
 * @property {string} [family] of a task
 * @property {string} [part] its label
 */

// FSRS rates difficulty from 1 to 10; a first "Hard" gives just over 5, a first "Good" about 2.
const HARD = 5;
const SETTLED_DAYS = 7;
const AGAIN = 1;
const GOOD_PROOF = 3 / 4;

/**
 * The newest first.
 * @param {Skill} skill
 * @param {Progress} progress
 * @returns {Try[]}
 */
export function evidence(skill, progress) {
  const parts = Object.entries(skill.tasks).flatMap(([family, tasks]) =>
    Object.entries(tasks).flatMap(([id, fields]) => {
      const { first, helped } = progress.tasks[id] ?? {};
      return partTries(fields, { ...skill.older?.[id], ...first }, helped).map((it) => ({ ...it, id, family }));
    }),
  );
  const items = skill.items.flatMap(({ id, kind }) => {
    const found = kind === "exercise" ? proofTry(progress.proofs[id]) : recallTry(id, progress);
    return found ? [{ ...found, kind, id }] : [];
  });
  return [...parts, ...items].reverse().sort((a, b) => b.at - a.at);
}

/**
 * One try for each part with a marked field. A field's id starts with its part's label.
 * @param {string[]} fields
 * @param {import("../task/tries.js").FirstTries} first
 * @param {Record<string, number> | undefined} helped
 * @returns {Omit<Try, "id">[]}
 */
function partTries(fields, first, helped) {
  const tried = fields.filter((id) => first[id]);
  return [...new Set(tried.map((id) => id.split("-")[0]))].map((part) => {
    const tries = tried.filter((id) => id.startsWith(`${part}-`)).map((id) => first[id]);
    const at = Math.max(...tries.map((it) => it.at));
    const unaided = at < (helped?.[part] ?? Infinity);
    return { kind: "part", part, at, result: tries.some((it) => !it.right) ? "wrong" : unaided ? "right" : "helped" };
  });
}

/** @type {(proof: any) => Pick<Try, "result" | "at"> | undefined} */
function proofTry(proof) {
  if (!proof?.possible || typeof proof.points !== "number") return undefined;
  return { result: proof.points >= GOOD_PROOF * proof.possible ? "right" : "wrong", at: timeOf(proof, "points") };
}

/** @type {(id: string, progress: Progress) => Pick<Try, "result" | "at"> | undefined} */
function recallTry(id, { cards, questions }) {
  const [memory, answer] = [cards[id], questions[id]];
  if (!memory && !answer) return undefined;
  const last = answer && !(memory?.at >= answer.at) ? answer : { right: memory.grade > AGAIN, at: memory.at };
  const hard = memory?.difficulty > HARD && memory.stability < SETTLED_DAYS;
  return { result: !last.right ? "wrong" : hard ? "hard" : "right", at: last.at };
}
