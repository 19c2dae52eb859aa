// Reads a typed word as words that the site has: completed, corrected, or split into its parts.

import MiniSearch from "minisearch";

import { isSymbol, isVague, runs } from "./words.js";

/** @typedef {Map<string, number>} Readings known words, likeliest first, with a trust up to 1 */

const MOST_READINGS = 6;
const SHORTEST_PART = 3;
const RARE = 10;
// What makes one word of another: minimise, minimiser, minimisation.
const ENDING = /(?:ication|ier|y|ation|at|ion|iv|er|or|est|ly|ity|enc|ent|ing|ed)$/;

export class Vocabulary {
  #index = new MiniSearch({ fields: ["id"] });
  /** @type {Map<string, number>} how often each word occurs */
  #counts = new Map();
  /** @type {Set<string>} the words of titles and names, where the compounds are */
  #named = new Set();
  /** @type {Set<string>} each two words that stand side by side in a title or name */
  #pairs = new Set();

  /**
   * @param {string[]} text
   * @param {string[][]} names
   */
  learn(text, names) {
    for (const word of [...text, ...names.flat()]) {
      if (!this.has(word)) this.#index.add({ id: word });
      this.#counts.set(word, this.#count(word) + 1);
    }
    for (const name of names) {
      for (const word of name) this.#named.add(word);
      for (const run of runs(name)) this.#pairs.add(run);
    }
  }

  /** @param {string} word */
  has(word) {
    return this.#counts.has(word);
  }

  /** @param {string} word */
  isNamed(word) {
    return this.#named.has(word);
  }

  /** @param {string} word */
  isCommon(word) {
    return this.#count(word) > RARE;
  }

  /** @param {string} word */
  #count(word) {
    return this.#counts.get(word) ?? 0;
  }

  /**
   * The readings of each word of a query. A compound gives several words.
   * @param {string[]} typed
   * @returns {{word: string, readings: Readings}[]}
   */
  read(typed) {
    return typed.flatMap((word, index) => {
      const readings = this.#readings(word, index === typed.length - 1);
      for (const other of this.#completing(typed, index)) readings.set(other, 0.9);
      const isClose = [...readings.values()].some((trust) => trust > 0.7);
      // Two letters that are no word are a symbol and its index: xb.
      const isIndexed = word.length === 2 && typed.every((one) => one === word || isSymbol(one));
      const parts = isClose ? [] : isIndexed ? [...word] : this.#parts(word);
      if (!parts.length || parts.some(isVague)) {
        return [{ word, readings: readings.size ? readings : this.#ends(word) }];
      }
      return parts.map((part) => ({ word: part, readings: this.#readings(part, false) }));
    });
  }

  /**
   * Words like an unknown one that make a name with its neighbour: "mok exam", "baise theorem".
   * @param {string[]} typed
   * @param {number} index
   */
  #completing(typed, index) {
    const word = typed[index];
    const fits = (/** @type {string} */ one) =>
      this.#pairs.has(`${typed[index - 1]} ${one}`) || this.#pairs.has(`${one} ${typed[index + 1]}`);
    if (word.length < 3 || this.has(word)) return [];
    const like = this.#like(word, { fuzzy: word.length > 3 ? 2 : 1 });
    return like.filter((other) => other[0] === word[0] && fits(other));
  }

  /**
   * @param {string} word
   * @param {boolean} isLast the last word may be unfinished
   * @returns {Readings}
   */
  #readings(word, isLast) {
    const known = this.has(word);
    /** @type {Readings} */
    const found = new Map(known ? [[word, 1]] : []);
    if (/\d/.test(word)) return found;
    /** @type {(other: string, trust: number) => void} */
    const offer = (other, trust) => {
      const tilted = trust * (this.#named.has(other) ? 1 : 0.9);
      found.set(other, Math.max(tilted, found.get(other) ?? 0));
    };
    if (word.length >= (known ? 4 : isLast ? 2 : 3)) {
      for (const other of this.#like(word, { prefix: true })) offer(other, known ? 0.4 : 0.85);
    }
    const root = word.replace(ENDING, "");
    for (const other of root.length >= 4 ? this.#like(root, { prefix: true }) : []) {
      if (other.replace(ENDING, "") === root) offer(other, 0.7);
    }
    // A slip can make a word that some sentence happens to have.
    if (known && word.length >= 3 && !this.#named.has(word) && !this.isCommon(word)) {
      for (const other of this.#like(word, { fuzzy: 1 })) {
        if (this.#named.has(other) && other[0] === word[0]) offer(other, 0.6);
      }
    }
    if (!known && word.length >= 3) {
      const oneSlip = word.length >= 4 ? this.#like(word, { fuzzy: 1 }) : [];
      const twoSlips = word.length >= 6 ? this.#like(word, { fuzzy: 2 }) : [];
      for (const other of [...oneSlip, ...swaps(word)]) if (this.has(other)) offer(other, 0.85);
      for (const other of twoSlips) if (other[0] === word[0]) offer(other, 0.65);
    }
    if (word.length >= 5) {
      for (const other of this.#named) if (other.includes(word, SHORTEST_PART)) offer(other, 0.45);
    }
    const ranked = [...found].sort(([a, x], [b, y]) => y - x || this.#count(b) - this.#count(a));
    return new Map(ranked.slice(0, MOST_READINGS));
  }

  /**
   * @param {string} word
   * @param {import("minisearch").SearchOptions} how
   * @returns {string[]}
   */
  #like(word, how) {
    return this.#index.search(word, how).map((found) => found.id);
  }

  /**
   * Known words that make up the whole word, allowing for German's linking letters.
   * @param {string} word
   * @returns {string[]}
   */
  #parts(word, most = 3) {
    if (this.has(word)) return [word];
    for (let end = word.length - SHORTEST_PART; most > 1 && end >= SHORTEST_PART; end--) {
      if (!this.has(word.slice(0, end))) continue;
      const rest = word.slice(end);
      for (const tail of [rest, rest.replace(/^(?:e?[sn]|e)(?=...)/, "")]) {
        const parts = this.#parts(tail, most - 1);
        if (parts.length) return [word.slice(0, end), ...parts];
      }
    }
    return [];
  }

  /**
   * The last resort for a long word: the names that share its beginning or are its end.
   * @param {string} word
   * @returns {Readings}
   */
  #ends(word) {
    const named = [...this.#named];
    let starts = /** @type {string[]} */ ([]);
    for (let end = word.length - 1; end >= 6 && !starts.length; end--) {
      starts = named.filter((other) => other.startsWith(word.slice(0, end)));
    }
    const ends = named.filter((other) => other.length >= 5 && word.endsWith(other));
    return new Map([...starts, ...ends].slice(0, MOST_READINGS).map((other) => [other, 0.6]));
  }
}

/**
 * The word with each two neighbouring letters exchanged.
 * @param {string} word
 */
function swaps(word) {
  return Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2),
  );
}
