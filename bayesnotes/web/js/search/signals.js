// What speaks for a passage as the answer to a query. weights.js says how much each signal counts.

import { sum } from "../marking/points.js";
import { isSymbol, letters, words } from "./words.js";

/**
 * @typedef {import("./passages.js").Passage} Passage
 * @typedef {import("./passages.js").Weighted} Weighted
 */

const CANDIDATES = 40;
const PIECE = 5; // letters
const LITERAL_TRUST = 0.95;
const WHOLE = 0.85;
const NAMING_TRUST = 0.6;
const QUESTION_WORD = /^\s*(how|why|when|where|which|what|who)\b/i;
const KINDS = ["example", "proof", "recipe", "solution", "task", "theorem", "trap"];

/**
 * The passages whose words match best, each with its signals. `held` is its share of the query.
 * `isNamed`: it defines what the query names. `isWanted`: the query asks for a block of its kind.
 * @param {import("./passages.js").Passages} passages
 * @param {string} query
 * @param {{slots: Weighted[], scores: Float32Array}} matched
 */
export function candidates({ all, byUrl }, query, { slots, scores }) {
  const asked = new Asked(query, slots);
  const nameOf = (/** @type {Passage} */ one) => asked.naming([...one.titles, ...one.names]);
  const chosen = all
    .filter(({ id }) => scores[id] > 0)
    .sort((a, b) => scores[b.id] - scores[a.id])
    .filter((one, at) => at < CANDIDATES || (one.entry.kind === "concept" && nameOf(one) > WHOLE));
  const relative = (/** @type {Passage} */ { id }) => scores[id] / scores[chosen[0].id];
  /** @type {(test: (other: Passage) => boolean) => number[]} the scores of such candidates, best first */
  const among = (test) => chosen.filter(test).map(relative);

  return chosen.map((passage) => {
    const { id, entry, titles, sentences } = passage;
    const concepts = entry.concepts.flatMap((url) => byUrl.get(url) ?? []);
    const concept = Number(entry.kind === "concept");
    const named = nameOf(passage);
    const titled = asked.naming(titles) ** 3;
    const held = sum(slots.map((slot) => slot.weight * slot.trusts[id]));
    const signals = {
      // Its words. Those that it has only scattered about count for less.
      words: Math.log(relative(passage)),
      allWords: held ** 4,
      scattered: share(slots, [...titles[0], ...sentences.flat()]),
      inOpening: share(slots, [...titles[0], ...sentences[0]]),
      inQuestion: most(passage.questions, (one) => share(slots, one)),
      sameSentence: most(sentences, (one) => asked.sameness(one)),
      asTyped: most([titles[0], ...sentences], (one) => share(asked.literal, one)),
      quoted: asked.quoted(passage.letters),
      // What it is called. Cubed, a name counts only if it is nearly all of the query.
      named,
      titled,
      conceptNamed: concept * named ** 3,
      lowPageNamed: entry.holder ? 0 : -Math.log(entry.weight) * named ** 3,
      // Where it stands.
      bestOnPage: among((other) => other.page === passage.page)[0],
      bestInside: among((other) => other.entry.holder === entry.url)[0] ?? 0,
      links: concept ? 0 : Math.log(1 + entry.links),
      itsConcept: most(concepts, relative),
      itsConceptNamed: most(concepts, nameOf),
      itsConceptKeyword: most(concepts, (one) => asked.naming(one.keywords, asked.literal)),
      itsConceptCrowded: most(entry.concepts, (url) =>
        Math.log(1 + sum(among((other) => other.entry.concepts.includes(url)).slice(0, 4))),
      ),
      // Whether it is the kind of passage that is asked for.
      sameQuestionWord: Number(asked.isAskedBy(`${entry.title} ${entry.asked}`)),
      isWanted: Number(asked.kinds.includes(entry.kind) || (asked.word === "why" && entry.kind === "proof")),
      holdsWanted: Number(asked.kinds.some((kind) => entry.holds.includes(kind))),
      holdsDefinition: Number(entry.holds.includes("definition")),
      concept,
      conceptForSentence: concept * Number(asked.isSentence),
      conceptForSymbols: concept * asked.symbols,
    };
    const isWanted = asked.kinds.includes(entry.kind) && held > WHOLE;
    const defines = entry.kind === "definition" || (entry.kind === "row" && asked.symbols === 1);
    const isNamed = concept ? named > WHOLE : defines && titled > WHOLE;
    return { entry, held, isWanted, isNamed, signals };
  });
}

/** A query, as the signals look at it. */
class Asked {
  /**
   * @param {string} query
   * @param {Weighted[]} slots
   */
  constructor(query, slots) {
    /** @type {(least: number) => Weighted[]} */
    const trusted = (least) =>
      slots.map((slot) => ({ ...slot, wordings: slot.wordings.filter(({ trust }) => trust > least) }));
    const spelled = letters(query);
    this.slots = slots;
    this.literal = trusted(LITERAL_TRUST);
    this.meant = new Set(trusted(NAMING_TRUST).flatMap((slot) => slot.wordings.flatMap((one) => one.words)));
    this.typed = ` ${slots.map((slot) => slot.word).join(" ")} `;
    this.pieces = [...spelled.slice(PIECE - 1)].map((_, from) => spelled.slice(from, from + PIECE));
    this.word = query.match(QUESTION_WORD)?.[1].toLowerCase();
    this.kinds = KINDS.filter((kind) => this.meant.has(words(kind)[0]));
    this.symbols = slots.filter((slot) => isSymbol(slot.word)).length / slots.length;
    this.isSentence = this.symbols < 1 && query.trim().split(/\s+/).length >= 4;
  }

  /**
   * How far these words say what the query says, and nothing else.
   * @param {string[]} list
   */
  sameness(list, slots = this.slots) {
    const meant = list.filter((word) => this.meant.has(word)).length;
    return meant && (share(slots, list) * meant) / list.length;
  }

  /**
   * The sameness of the best name. The letters of a formula mean nothing in another order.
   * @param {string[][]} names
   */
  naming(names, slots = this.slots) {
    const fit = names.filter((name) => !name.every(isSymbol) || this.typed.includes(` ${name.join(" ")} `));
    return most(fit, (name) => this.sameness(name, slots));
  }

  /**
   * How much of the query stands in the text letter for letter, its small words included.
   * @param {string} text
   */
  quoted(text) {
    return this.pieces.filter((piece) => text.includes(piece)).length / (this.pieces.length + 1);
  }

  /**
   * Whether the text has the query's question word.
   * @param {string} text
   */
  isAskedBy(text) {
    return Boolean(this.word) && letters(text).includes(` ${this.word} `);
  }
}

/**
 * The weight of the slots that these words fill.
 * @param {Weighted[]} slots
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
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => number} measure
 */
function most(things, measure) {
  return things.reduce((best, thing) => Math.max(best, measure(thing)), 0);
}
