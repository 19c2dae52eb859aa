// The passages that publish/site/search_index.py wrote, and how well their words match (BM25F).

import { sum } from "../marking/points.js";
import { Vocabulary } from "./vocabulary.js";
import { isSymbol, isVague, letters, runs, words } from "./words.js";

/**
 * @typedef {{url: string, title: string, kind: string, place: string, weight: number,
 *   holder: string, holds: string[], concepts: string[], links: number, context: string,
 *   text: string, unseen: string, asked: string, names: string[], keywords: string[],
 *   answer: string}} Entry
 * @typedef {{id: number, entry: Entry, page: string, letters: string, titles: string[][],
 *   names: string[][], keywords: string[][], sentences: string[][], questions: string[][]}} Passage
 * @typedef {import("./query.js").Slot} Slot
 * @typedef {Slot & {weight: number, trusts: Float32Array}} Weighted the weights of a query's slots
 *   add up to 1; `trusts` has, for each passage, the trust in the wording that it uses
 */

// A word in each of these places counts as this many in a text of the usual length.
const FIELD = { title: 3, names: 1.5, asked: 0.7, context: 0.8, keywords: 0.2 };
const BM25 = { k: 1.1, b: 0.35, length: 70, shortest: 20 };
// No word counts as rarer than one in this many passages.
const RAREST = 400;
const WORD = { vague: 0.8, letter: 0.6, untitled: 0.75 };
const RUN = { neighbours: 0.35, formula: 0.36 };
// Softens a page's boost, so that a page that ranks low is still a candidate.
const BOOST_POWER = 0.7;

export class Passages {
  vocabulary = new Vocabulary();
  /** @type {Passage[]} */
  all = [];
  /** @type {Map<string, Passage>} */
  byUrl = new Map();
  /** @type {Map<string, number[]>} for a word or run: a passage's id, its match, and so on */
  #postings = new Map();

  /** @param {Entry} entry */
  add(entry) {
    const written = `${entry.text}. ${entry.unseen}`;
    const [sentences, questions] = [written, entry.asked].map((one) => one.split(/[.?!] /).map(words));
    const [title, context] = [entry.title, entry.context].map(words);
    const [names, keywords] = [entry.names.map(words), entry.keywords.map(words)];
    const text = sentences.flat();
    this.vocabulary.learn(text, [title, ...names]);

    /** @type {Map<string, number>} */
    const counts = new Map();
    /** @type {(lists: string[][], weight: number) => void} */
    const count = (lists, weight) => {
      for (const term of lists.flatMap((list) => [...list, ...runs(list)])) {
        counts.set(term, (counts.get(term) ?? 0) + weight);
      }
    };
    const length = Math.max(BM25.shortest, text.length);
    count(sentences, 1 / (1 - BM25.b + (BM25.b * length) / BM25.length));
    count([title], FIELD.title / Math.max(1, title.length / 4));
    for (const name of names) count([name], FIELD.names / name.length);
    count(questions, FIELD.asked);
    count([context], FIELD.context);
    count(keywords, FIELD.keywords);
    const id = this.all.length;
    for (const [term, times] of counts) {
      if (!this.#postings.has(term)) this.#postings.set(term, []);
      this.#postings.get(term)?.push(id, times / (times + BM25.k));
    }

    // "Loss: the cost of a prediction" goes by either half, and "x*, xb" by either symbol.
    const between = entry.kind === "row" ? /, (?![^(]*\))/ : ": ";
    const halves = entry.title.replace(/\(.*\)$| \(\w+\)/, "").split(between).map(words);
    const said = { titles: [title, ...halves], names, keywords, sentences, questions };
    const passage = { id, entry, page: entry.url.split("#")[0], letters: letters(written), ...said };
    this.all.push(passage);
    this.byUrl.set(entry.url, passage);
  }

  /**
   * The slots with their weights, and each passage's score for them.
   * @param {Slot[]} typed
   * @returns {{slots: Weighted[], scores: Float32Array}}
   */
  match(typed) {
    const scores = new Float32Array(this.all.length);
    const repeats = (/** @type {Slot} */ slot) => typed.filter((one) => one.word === slot.word);
    const weights = typed.map((slot) => this.#weight(slot) / repeats(slot).length);
    const total = sum(weights);
    const slots = typed.map((slot, at) => {
      const weight = weights[at] / total;
      return { ...slot, weight, trusts: this.#addSlot(scores, slot, weight) };
    });
    slots.slice(1).forEach((next, at) => this.#addNeighbours(scores, slots[at], next));
    for (const run of new Set(runs(slots.map((slot) => slot.word)))) {
      if (!run.split(" ").every(isSymbol)) continue;
      const weight = (RUN.formula * this.#rarity(run)) / total;
      this.#each(run, (id, match) => (scores[id] += weight * match));
    }
    for (const { id, entry } of this.all) scores[id] *= entry.weight ** BOOST_POWER;
    return { slots, scores };
  }

  /** @param {Slot} slot */
  #weight({ word, wordings }) {
    // A rare way to say a common thing is less telling than it seems.
    const likely = wordings.filter(({ trust }) => trust >= wordings[0].trust * 0.8);
    const [own = this.#rarity(word), ...others] = likely.map(
      ({ words: said, span }) =>
        sum(said.map((one) => this.#rarity(one))) / Math.sqrt(span * said.length),
    );
    return (own + Math.min(own, ...others)) / 2;
  }

  /** @param {string} term */
  #rarity(term) {
    if (isVague(term)) return WORD.vague;
    const holders = (this.#postings.get(term)?.length ?? 0) / 2;
    const rarity = Math.log(1 + Math.min(RAREST, this.all.length / holders));
    if (term.length === 1) return rarity * WORD.letter;
    // A word that is in no title or name is rare by chance, more than by its subject.
    return holders && !this.vocabulary.isNamed(term) ? rarity * WORD.untitled : rarity;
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
   * Scores the slot in the best of its wordings, and gives each passage's trust.
   * @param {Float32Array} scores
   * @param {Slot} slot
   * @param {number} weight
   */
  #addSlot(scores, { wordings }, weight) {
    const best = new Float32Array(scores.length);
    const trusts = new Float32Array(scores.length);
    for (const { words: said, trust } of wordings) {
      // A name of several words counts only where they stand together.
      const terms = said.length === 1 ? said : said.slice(1).map((next, at) => `${said[at]} ${next}`);
      const own = new Float32Array(scores.length);
      const found = new Uint8Array(scores.length);
      for (const term of terms) {
        this.#each(term, (id, match) => {
          own[id] += (trust * match) / terms.length;
          if (++found[id] < terms.length) return;
          best[id] = Math.max(best[id], own[id]);
          trusts[id] = Math.max(trusts[id], trust);
        });
      }
    }
    for (let id = 0; id < scores.length; id++) scores[id] += weight * best[id];
    return trusts;
  }

  /**
   * Scores two neighbouring words of the query where a passage has them side by side.
   * @param {Float32Array} scores
   * @param {Weighted} one
   * @param {Weighted} next
   */
  #addNeighbours(scores, one, next) {
    const best = new Float32Array(scores.length);
    for (const first of one.wordings) {
      for (const second of next.wordings) {
        this.#each(`${first.words.at(-1)} ${second.words[0]}`, (id, match) => {
          best[id] = Math.max(best[id], first.trust * second.trust * match);
        });
      }
    }
    const weight = (RUN.neighbours * (one.weight + next.weight)) / 2;
    for (let id = 0; id < scores.length; id++) scores[id] += weight * best[id];
  }
}
