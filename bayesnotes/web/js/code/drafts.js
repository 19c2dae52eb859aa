// The reader's versions of code blocks, kept in the browser. A block is known by its code, so it may move.
// Every page with code loads this, so it stays out of python/, which waits for the first edit.

import { recall, remember } from "../remember.js";
import { storageKey } from "../site.js";

/** @typedef {{original: string, code: string, page?: string}} Draft */

/** In characters. Progress shares the storage, and must not run out of room. */
export const MAX_DRAFT = 20000;
const KEY = storageKey("code");
const thisPage = location.pathname.replace(/index\.html$/, "");

/** @returns {Draft[]} */
function stored() {
  const drafts = [recall("localStorage", KEY)].flat();
  return drafts.filter((it) => typeof it?.original === "string" && typeof it.code === "string");
}

/** @type {(a: string, b: string) => number} The share of their words that two texts have in common. */
function likeness(a, b) {
  const [first, second] = [a, b].map((text) => new Set(text.match(/\w+/g)));
  return [...first].filter((word) => second.has(word)).length / new Set([...first, ...second]).size;
}

/**
 * The draft of each of this page's blocks, if it has one.
 * One whose block a later release has changed goes to the free block that is most like it.
 * @param {string[]} originals
 */
export function draftsOf(originals) {
  const all = stored();
  const drafts = originals.map((original) => all.find((it) => it.original === original));
  for (const orphan of all.filter((it) => it.page === thisPage && !drafts.includes(it))) {
    const scores = originals.map((original, n) => (drafts[n] ? -1 : likeness(original, orphan.original)));
    const best = scores.indexOf(Math.max(...scores));
    drafts[best] ??= orphan;
  }
  return drafts;
}

/**
 * @param {Draft} old
 * @param {Draft} draft is not kept if it changes nothing
 * @returns {boolean} whether that worked
 */
export function replaceDraft(old, draft) {
  if (draft.code.length > MAX_DRAFT) return false;
  const drafts = stored().filter(({ original }) => original !== old.original);
  if (draft.code !== draft.original) drafts.push({ ...draft, page: thisPage });
  return remember("localStorage", KEY, drafts);
}
