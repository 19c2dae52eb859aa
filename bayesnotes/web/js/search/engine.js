// Ranks the passages that publish/site/search_index.py wrote. BM25F finds the candidates; what
// they are called, and how much of the query one of their sentences holds, then orders them.

import { QueryReader } from "./query.js";
import { Vocabulary } from "./vocabulary.js";
import { isSymbol, isVague, runs, words } from "./words.js";

/**
 * @typedef {{url: string, title: string, kind: string, place: string, weight: number,
 *   holder: string, context: string, text: string, unseen: string, asked: string,
 *   names: string[], answer: string}} Entry
 * @typedef {{entry: Entry, score: number}} Result
 * @typedef {{entry: Entry, names: {name: string[], bonus: number}[],
 *   opening: string[], sentences: string[][]}} Passage
 * @typedef {import("./query.js").Slot} Slot
 * @typedef {Slot & {weight: number, matches: Float32Array, trusts: Float32Array}} Scored for each
 *   passage, from 0 to 1: how well it matches, and the trust in the wording that it uses
 */

const CANDIDATES = 100;
const MOST_RESULTS = 12;
// BM25F: a word in each of these places counts as this many in a text of the usual length.
const FIELD = { title: 4, names: 1.5, asked: 0.7, context: 0.5 };
const BM25 = { k: 1.6, b: 0.4, length: 70, shortest: 20 };
// No word counts as rarer than one in this many passages.
const RAREST = 400;
const WORD = { vague: 0.8, letter: 0.6, untitled: 0.75 };
const BONUS = {
  phrase: 0.35,
  formula: 0.36,
  sentence: 0.3,
  opening: 0.12,
  name: 0.65,
  term: 1.6,
  bold: 0.3,
};
/** @type {Record<string, number>} what explains a thing comes before what uses it or asks for it */
const KIND = {
  concept: 1.25,
  page: 0.95,
  example: 0.85,
  proof: 0.85,
  row: 0.8,
  card: 0.75,
  exercise: 0.7,
  solution: 0.7,
  task: 0.7,
  question: 0.6,
};
// "Why…" is more likely answered under a heading or a card that also says "why".
const SAME_QUESTION = 1.12;
const QUESTION_WORD = /^\s*(how|why|when|where|which|what|who)\b/i;
// How well the first passage must fit to count as an answer. An unknown word counts against it.
const ANSWERING = 0.27;

export class Engine {
  #vocabulary = new Vocabulary();
  #reader;
  /** @type {Passage[]} */
  #passages = [];
  /** @type {Map<string, number[]>} for a word or run: a passage's number, its match, and so on */
  #postings = new Map();

  /** @param {Record<string, string[]>} terms the other names of each term */
  constructor(terms) {
    this.#reader = new QueryReader(this.#vocabulary, terms);
  }

  /** @param {Entry} entry */
  add(entry) {
    const title = words(entry.title);
    const context = words(entry.context);
    const names = entry.names.map(words);
    const sentences = `${entry.text}. ${entry.unseen}`.split(/[.?!] /).map(words);
    const asked = entry.asked.split(/[.?!] /).map(words);
    const text = sentences.flat();
    this.#vocabulary.learn(text, [...title, ...names.flat()]);
    /** @type {Map<string, number>} */
    const counts = new Map();
    /** @type {(list: string[], weight: number) => void} */
    const count = (list, weight) => {
      for (const term of [...list, ...runs(list)]) {
        counts.set(term, (counts.get(term) ?? 0) + weight);
      }
    };
    count(title, FIELD.title / Math.max(1, title.length / 4));
    count(context, FIELD.context);
    for (const name of names) count(name, FIELD.names / name.length);
    for (const question of asked) count(question, FIELD.asked);
    const length = Math.max(BM25.shortest, text.length) / BM25.length;
    for (const one of sentences) count(one, 1 / (1 - BM25.b + BM25.b * length));
    for (const [term, times] of counts) {
      if (!this.#postings.has(term)) this.#postings.set(term, []);
      this.#postings.get(term)?.push(this.#passages.length, times / (times + BM25.k));
    }
    // "Loss: the cost of a prediction" goes by either half, and "x*, xb" by either symbol.
    const between = entry.kind === "row" ? /, (?![^(]*\))/ : ": ";
    const halves = entry.title.replace(/\(.*\)$| \(\w+\)/, "").split(between).map(words);
    const isSymbolsRow = entry.kind === "row" && title.every(isSymbol);
    const called = entry.kind === "concept" || isSymbolsRow ? BONUS.term : BONUS.name;
    const also = entry.kind === "definition" || !entry.holder ? called : BONUS.bold;
    const heading = entry.holder ? [...context, ...title] : title;
    this.#passages.push({
      entry,
      names: [
        ...[title, ...halves].map((name) => ({ name, bonus: called })),
        ...names.map((name) => ({ name, bonus: also })),
      ],
      // The title and the first sentence say what a passage is about.
      opening: [...title, ...sentences[0]],
      sentences: [heading, ...sentences, ...asked],
    });
  }

  /**
   * The passages, best first, and the words to mark in them. `unknown` are the typed words that
   * occur nowhere, and `answered` says whether the first passage fits well enough to answer.
   * @param {string} query
   * @returns {{results: Result[], marked: Set<string>, unknown: string[], answered: boolean}}
   */
  search(query) {
    const slots = this.#reader.read(query).map((slot) => this.#scored(slot));
    for (const slot of slots) slot.weight /= slots.filter(({ word }) => word === slot.word).length;
    const total = sum(slots.map((slot) => slot.weight));
    const scores = this.#phrases(slots);
    for (const { weight, matches } of slots) {
      for (let id = 0; id < scores.length; id++) scores[id] += weight * matches[id];
    }
    const asks = query.match(QUESTION_WORD)?.[1];
    const asking = asks ? new RegExp(`\\b${asks}\\b`, "i") : undefined;
    const ranked = [...scores.keys()]
      .filter((id) => scores[id] > 0)
      .map((id) => ({ id, score: scores[id] * standing(this.#passages[id].entry) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, CANDIDATES)
      .map(({ id }) => {
        const { entry, names, opening, sentences } = this.#passages[id];
        const held = sum(slots.map((slot) => slot.weight * slot.trusts[id])) / total;
        const together = Math.max(...sentences.map((one) => share(slots, one))) / total;
        // Cubed, so that a name counts only if it is nearly all of the query.
        const named = names.map(({ name, bonus }) => bonus * (naming(slots, name) / total) ** 3);
        // A page that ranks low is still found by its name.
        const byName = Math.max(...named) / (entry.holder ? 1 : entry.weight ** 0.7);
        const matched = (scores[id] + BONUS.opening * share(slots, opening)) / total;
        const score = matched + BONUS.sentence * together ** 2 + byName;
        const isAlike = asking?.test(`${entry.title} ${entry.asked}`);
        const fit = score * held ** 0.3 * (isAlike ? SAME_QUESTION : 1);
        return { entry, fit, score: fit * standing(entry) };
      })
      .sort((a, b) => b.score - a.score);
    const lost = slots.filter((slot) => !slot.wordings.length && !isVague(slot.word));
    const lostWords = new Set(lost.map((slot) => slot.word));
    return {
      results: distinct(ranked.filter(({ score }) => score > ranked[0].score / 5)),
      marked: new Set(slots.flatMap((slot) => slot.wordings.flatMap((one) => one.words))),
      unknown: (query.match(/\p{L}+|\d+/gu) ?? []).filter((one) => lostWords.has(words(one)[0])),
      answered: ranked[0]?.fit * (1 - sum(lost.map((slot) => slot.weight)) / total) > ANSWERING,
    };
  }

  /** @param {string} term */
  #rarity(term) {
    if (isVague(term)) return WORD.vague;
    const holders = (this.#postings.get(term)?.length ?? 0) / 2;
    const rarity = Math.log(1 + Math.min(RAREST, this.#passages.length / holders));
    if (term.length === 1) return rarity * WORD.letter;
    // A word that is in no title or name is rare by chance, more than by its subject.
    return holders && !this.#vocabulary.isNamed(term) ? rarity * WORD.untitled : rarity;
  }

  /**
   * @param {string} term
   * @param {(id: number, match: number) => void} visit
   */
  #each(term, visit) {
    const postings = this.#postings.get(term) ?? [];
    for (let at = 0; at < postings.length; at += 2) visit(postings[at], postings[at + 1]);
  }

  /**
   * How well each passage matches the slot, in the best of its wordings.
   * @param {Slot} slot
   * @returns {Scored}
   */
  #scored(slot) {
    const matches = new Float32Array(this.#passages.length);
    const trusts = new Float32Array(matches.length);
    for (const { words: said, trust } of slot.wordings) {
      // A name of several words counts only where they stand together.
      const terms = said.length === 1 ? said : said.slice(1).map((next, at) => `${said[at]} ${next}`);
      const own = new Float32Array(matches.length);
      const found = new Uint8Array(matches.length);
      for (const term of terms) {
        this.#each(term, (id, match) => {
          own[id] += (trust * match) / terms.length;
          if (++found[id] < terms.length) return;
          matches[id] = Math.max(matches[id], own[id]);
          trusts[id] = Math.max(trusts[id], trust);
        });
      }
    }
    // A rare way to say a common thing is less telling than it seems.
    const likely = slot.wordings.filter(({ trust }) => trust >= slot.wordings[0].trust * 0.8);
    const [own = this.#rarity(slot.word), ...others] = likely.map(
      ({ words: said, span }) =>
        sum(said.map((word) => this.#rarity(word))) / Math.sqrt(span * said.length),
    );
    const weight = (own + Math.min(own, ...others)) / 2;
    return { ...slot, weight, matches, trusts };
  }

  /**
   * Each passage's score for having neighbouring words of the query side by side.
   * @param {Scored[]} slots
   */
  #phrases(slots) {
    const scores = new Float32Array(this.#passages.length);
    slots.slice(1).forEach((next, at) => {
      const both = (BONUS.phrase * (slots[at].weight + next.weight)) / 2;
      const best = new Float32Array(scores.length);
      for (const first of slots[at].wordings) {
        for (const second of next.wordings) {
          const pair = `${first.words.at(-1)} ${second.words[0]}`;
          const weight = both * first.trust * second.trust;
          this.#each(pair, (id, match) => (best[id] = Math.max(best[id], weight * match)));
        }
      }
      for (let id = 0; id < scores.length; id++) scores[id] += best[id];
    });
    for (const run of new Set(runs(slots.map((slot) => slot.word)))) {
      const weight = run.split(" ").every(isSymbol) ? BONUS.formula * this.#rarity(run) : 0;
      this.#each(run, (id, match) => (scores[id] += weight * match));
    }
    return scores;
  }
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/** @param {Entry} entry */
function standing(entry) {
  return entry.weight * (KIND[entry.kind] ?? 1);
}

/**
 * The weight of the slots that these words fill.
 * @param {Scored[]} slots
 * @param {string[]} list
 */
function share(slots, list) {
  let filled = 0;
  for (const { weight, wordings } of slots) {
    let best = 0;
    for (const { words: said, trust } of wordings) {
      if (trust > best && said.every((word) => list.includes(word))) best = trust;
    }
    filled += weight * best;
  }
  return filled;
}

/**
 * The weight of the slots that a name fills, less if the query leaves out some of the name.
 * @param {Scored[]} slots
 * @param {string[]} name
 */
function naming(slots, name) {
  const filled = share(slots, name);
  if (!filled) return 0;
  // The letters of a formula mean nothing in another order.
  const typed = ` ${slots.map((slot) => slot.word).join(" ")} `;
  if (name.every(isSymbol) && !typed.includes(` ${name.join(" ")} `)) return 0;
  const said = name.filter((word) =>
    slots.some((slot) => slot.wordings.some((one) => one.trust > 0.6 && one.words.includes(word))),
  );
  return filled * (said.length / name.length);
}

/**
 * The first results, without those that repeat a better one or stand in the same place.
 * @param {Result[]} results
 */
function distinct(results) {
  /** @type {Result[]} */
  const kept = [];
  for (const { entry, score } of results) {
    const repeats = (/** @type {Result} */ { entry: other }) =>
      other.url === entry.url ||
      (other.title === entry.title && other.text + other.unseen === entry.text + entry.unseen);
    if (kept.length < MOST_RESULTS && !kept.some(repeats)) kept.push({ entry, score });
  }
  return kept;
}
