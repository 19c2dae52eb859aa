// Reads a query as slots: one for each typed word, with every way in which the site may say it.

import { isSymbol, words } from "./words.js";

/**
 * @typedef {{words: string[], trust: number, span: number}} Wording it stands for `span` slots
 * @typedef {{word: string, wordings: Wording[]}} Slot
 */

const MOST_WORDS = 32;
const OTHER_NAME_TRUST = 0.9;
// For a word that the pages use themselves, which they may do in another sense.
const SYNONYM_TRUST = 0.74;
// From one name of a term to another: "grows" finds "rises".
const SIBLING_TRUST = 0.62;

export class QueryReader {
  #vocabulary;
  /** @type {Map<string, {name: string[], term: string[]}[]>} by the name's first word */
  #names = new Map();
  /** @type {Map<string, string[]>} for a name of one word, those of the same terms */
  #siblings = new Map();

  /**
   * @param {import("./vocabulary.js").Vocabulary} vocabulary
   * @param {Record<string, string[]>} terms the other names of each term
   */
  constructor(vocabulary, terms) {
    this.#vocabulary = vocabulary;
    for (const [title, names] of Object.entries(terms)) {
      const term = words(title.replace(/\(.*\)/, ""));
      if (!term.length) continue; // a word such as "definition", which search skips
      for (const name of names.map(words)) {
        vocabulary.learn([], [name]);
        this.#names.set(name[0], [...(this.#names.get(name[0]) ?? []), { name, term }]);
      }
      const single = [term, ...names.map(words)].filter((name) => name.length === 1).flat();
      const plain = single.filter((word) => !isSymbol(word));
      for (const word of plain) {
        this.#siblings.set(word, [...(this.#siblings.get(word) ?? []), ...plain]);
      }
    }
  }

  /**
   * @param {string} query
   * @returns {Slot[]}
   */
  read(query) {
    const read = this.#vocabulary.read(words(query).slice(0, MOST_WORDS));
    const slots = read.map(({ word, readings }) => ({
      word,
      wordings: [...readings].map(([one, trust]) => ({ words: [one], trust, span: 1 })),
    }));
    /** @type {(start: number, span: number, said: string[], trust: number) => void} */
    const offer = (start, span, said, trust) => {
      for (const slot of slots.slice(start, start + span)) {
        slot.wordings.push({ words: said, trust, span });
      }
    };
    read.forEach(({ word, readings }, start) => {
      for (const first of readings.keys()) {
        for (const { name, term } of this.#names.get(first) ?? []) {
          const trust = Math.min(...name.map((one, n) => read[start + n]?.readings.get(one) ?? 0));
          // A letter within a longer formula does not name a term.
          const around = [read[start - 1], read[start + name.length]];
          const isPart = name.every(isSymbol) && around.some((one) => one && isSymbol(one.word));
          const isUsed = name.length === 1 && !isSymbol(first) && this.#vocabulary.isCommon(first);
          const same = isUsed ? SYNONYM_TRUST : OTHER_NAME_TRUST;
          if (trust > 0.6 && !isPart) offer(start, name.length, term, trust * same);
        }
      }
      for (const other of this.#siblings.get(word) ?? []) {
        const isNew = slots[start].wordings.every((one) => one.words.join() !== other);
        if (isNew) offer(start, 1, [other], SIBLING_TRUST);
      }
      // Typed apart, written as one: "Kosten Matrix", "multi class".
      const joined = word + (read[start + 1]?.word ?? " ");
      if (joined.length < 5 || !this.#vocabulary.has(joined)) return;
      offer(start, 2, [joined], 1);
      for (const { name, term } of this.#names.get(joined) ?? []) {
        if (name.length === 1) offer(start, 2, term, OTHER_NAME_TRUST);
      }
    });
    return slots;
  }
}
