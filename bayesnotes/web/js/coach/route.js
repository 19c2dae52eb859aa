// Whether the student has done what a link in a route leads to.

import { papersOf } from "../progress/papers.js";
import { familyOf } from "../task/stock.js";
import { pagesRead } from "./pages.js";
import { readiness } from "./readiness.js";

/**
 * @param {string} url from the site's root
 * @param {import("./next.js").Course} course
 * @param {import("../progress/format.js").Progress} progress
 * @param {number} now
 */
export function isDone(url, { deck, skills }, progress, now) {
  const [page, anchor] = url.split("#");
  if (page === "practice/mock-exam/") return Object.values(papersOf(progress)).some(({ handedIn }) => handedIn);
  if (page === "practice/proofs/") return typeof progress.proofs[anchor]?.points === "number";
  if (page !== "practice/") return pagesRead(deck, progress).has(page);
  if (anchor) {
    const marked = Object.entries(progress.tasks).filter(([id, { points }]) => familyOf(id) === anchor && typeof points === "number");
    const right = marked.sort(([, a], [, b]) => a.at - b.at).map(([, { points, possible }]) => points === possible);
    return right.some((first, place) => first && right[place + 1]);
  }
  const states = readiness(skills, progress, now).flatMap(({ families, state }) => (families.length ? state : []));
  return states.includes("secure") && !states.includes("shaky");
}
