// A paper as the end of an address. It names the items, so tasks that are added later change nothing.
//
// #paper=1&minutes=30&task=boxes-eacf0fff&proof=proof-theorem-two&question=mc-bayes-error.2031&code=…
// A question is its id, the order of its options and, if it has fresh numbers, its variant.

import { familyOf } from "../task/stock.js";
import { positionsOf } from "./choice.js";

/** @typedef {import("../progress/papers.js").Sitting} Sitting */

const MINUTE = 60_000;
const VERSION = "1";
const MOST = { minutes: 600, items: 50 };

/** Its message is for the student. */
export class LinkError extends Error {}

/** @type {(sitting: Sitting) => number} */
export const minutesOf = ({ started, deadline }) => Math.round((deadline - started) / MINUTE);

/**
 * A paper whose clock has not started: its times count from 0.
 * @param {number} minutes
 * @param {{tasks: string[], proofs: string[], questions: Sitting["questions"]}} items
 * @returns {Sitting}
 */
export const blankPaper = (minutes, { tasks, proofs, questions }) => ({
  at: 0,
  started: 0,
  deadline: minutes * MINUTE,
  handedIn: null,
  tasks: tasks.map((id) => ({ id, family: familyOf(id), entries: {} })),
  proofs: proofs.map((id) => ({ id, marks: [] })),
  questions,
});

/** @type {(text: string) => string} Six letters and digits that change with the text. */
function checksum(text) {
  const hash = [...text].reduce((sum, letter) => (sum * 131 + letter.charCodeAt(0)) % (36 ** 6 - 1), 0);
  return hash.toString(36).padStart(6, "0");
}

/**
 * The part after the #. Its `code` comes last, so a link that is cut off anywhere is noticed.
 * @param {Sitting} sitting
 */
export function linkOf(sitting) {
  const text = `${new URLSearchParams([
    ["paper", VERSION],
    ["minutes", `${minutesOf(sitting)}`],
    ...sitting.tasks.map(({ id }) => ["task", id]),
    ...sitting.proofs.map(({ id }) => ["proof", id]),
    ...sitting.questions.map((question) => {
      return ["question", [question.id, positionsOf(question).join(""), question.variant].filter(Boolean).join(".")];
    }),
  ])}`;
  return `${text}&code=${checksum(text)}`;
}

/** @type {(sitting: Sitting) => string} What tells one printed paper, and its key, from another. */
export const codeOf = (sitting) => linkOf(sitting).slice(-6).toUpperCase();

/**
 * The blank paper that a link names, or null for an ordinary anchor.
 * @param {string} link the part after the #
 */
export function readLink(link) {
  if (link !== "paper" && !link.includes("=")) return null;
  if (!link.startsWith("paper")) throw new LinkError("This link is not the link of a paper.");
  // What follows the code is not ours, such as the full stop of a message.
  const [, text = "", code] = /^(.*?)&code=(\w{6})/.exec(link) ?? [];
  const damaged = new LinkError("This link is cut off or damaged. Ask for it again, and copy all of it.");
  if (checksum(text) !== code) throw damaged;
  const given = new URLSearchParams(text);
  if (given.get("paper") !== VERSION) throw new LinkError("This link needs a newer version of this site.");

  const minutes = Number(given.get("minutes"));
  const [tasks, proofs] = [given.getAll("task"), given.getAll("proof")];
  const questions = given.getAll("question").map((question) => {
    const [id, order = "", variant] = question.split(".");
    return { id, ...(variant && { variant }), options: [...order], choice: null };
  });
  const ids = [...tasks, ...proofs, ...questions.map(({ id }) => id)];
  if (!Number.isInteger(minutes) || minutes < 1 || new Set(ids).size < ids.length) throw damaged;
  if (minutes > MOST.minutes || ids.length > MOST.items || proofs.length > 1) {
    throw new LinkError(`This paper is too long. The limit is ${MOST.minutes} minutes, ${MOST.items} items and one proof.`);
  }
  return blankPaper(minutes, { tasks, proofs, questions });
}
