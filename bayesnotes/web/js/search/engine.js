// Answers a query: finds the passages with its words, ranks them, and judges whether one answers.

import { sum } from "../marking/points.js";
import { Passages } from "./passages.js";
import { QueryReader } from "./query.js";
import { candidates } from "./signals.js";
import { WEIGHTS } from "./weights.js";
import { isVague, words } from "./words.js";

/**
 * @typedef {import("./passages.js").Entry} Entry
 * @typedef {{entry: Entry, score: number}} Result
 */

const MOST_RESULTS = 12;
// How much of the query the first passage must hold to answer it. An unknown word counts against it.
const ANSWERING = 0.25;

export class Engine {
  #passages = new Passages();
  #reader;

  /** @param {Record<string, string[]>} terms the other names of each term */
  constructor(terms) {
    this.#reader = new QueryReader(this.#passages.vocabulary, terms);
  }

  /** @param {Entry} entry */
  add(entry) {
    this.#passages.add(entry);
  }

  /**
   * The passages to list, best first, and the words to mark in them. `ranked` has every candidate,
   * `unknown` the typed words that occur nowhere, and `answered` says whether the first one answers.
   * @param {string} query
   */
  search(query) {
    const matched = this.#passages.match(this.#reader.read(query));
    const ranked = candidates(this.#passages, query, matched)
      .map((found) => ({ ...found, score: scoreOf(found.signals) }))
      .sort((a, b) => b.score - a.score);
    const { slots } = matched;
    const lost = slots.filter((slot) => !slot.wordings.length && !isVague(slot.word));
    const lostWords = new Set(lost.map((slot) => slot.word));
    return {
      ranked,
      results: distinct(narrowed(ranked)),
      marked: new Set(slots.flatMap((slot) => slot.wordings.flatMap((one) => one.words))),
      unknown: (query.match(/\p{L}+|\d+/gu) ?? []).filter((one) => lostWords.has(words(one)[0])),
      answered: ranked[0]?.held - sum(lost.map((slot) => slot.weight)) > ANSWERING,
    };
  }
}

/** @param {Record<string, number>} signals */
function scoreOf(signals) {
  return sum(Object.entries(WEIGHTS).map(([name, weight]) => weight * signals[name]));
}

/**
 * What the query names leads: a concept page, or else a definition or a symbol's row. And a section
 * gives way to the proof or example in it, if the query asks for one.
 * @param {(Result & {isNamed: boolean, isWanted: boolean})[]} ranked
 */
function narrowed(ranked) {
  const named = ranked.filter((one) => one.isNamed);
  const leading = named.find(({ entry }) => entry.kind === "concept") ?? named[0] ?? [];
  const inner = (/** @type {Result} */ { entry }) =>
    (entry.holder && ranked.find((one) => one.isWanted && one.entry.holder === entry.url)) || [];
  return [leading, ...ranked.flatMap((result) => [inner(result), result])].flat();
}

/**
 * The first results, without those that repeat a better one.
 * @param {Result[]} results
 */
function distinct(results) {
  /** @type {Result[]} */
  const kept = [];
  for (const result of results) {
    const isNew = kept.every(({ entry }) => !repeats(result.entry, entry));
    if (isNew && kept.length < MOST_RESULTS) kept.push(result);
  }
  return kept;
}

/**
 * Whether they are one block on two pages, or a section and a block whose text it includes.
 * @param {Entry} one
 * @param {Entry} other
 */
function repeats(one, other) {
  /** @type {(outer: Entry, inner: Entry) => boolean} */
  const includes = (outer, inner) =>
    inner.holder === outer.url && Boolean(inner.text) && outer.text.includes(inner.text);
  const isTwin = one.title === other.title && one.text + one.unseen === other.text + other.unseen;
  return isTwin || one.url === other.url || includes(one, other) || includes(other, one);
}
