// What a result shows of its passage: the short answer, or a few lines with the found words marked.

import { html } from "lit-html";

import { words } from "./words.js";

const LENGTH = 150;
const SENTENCE_END = /(?<=[.?!]) (?=\p{Lu})/u;
// publish/site/page_text.py puts these brackets around subscripts and superscripts.
const SCRIPT = /(⸤[^⸥]*⸥|⸢[^⸣]*⸣)/;

/**
 * The entry's short answer, unless a sentence elsewhere in it has more of the words.
 * A row, and a concept that the query names, always show their answer.
 * @param {import("./passages.js").Entry} entry
 * @param {Set<string>} marked
 * @param {boolean} inFull whether there is room for an answer of several lines
 */
export function preview({ kind, title, text, answer }, marked, inFull) {
  const inTitle = new Set(words(title));
  /** @type {(passage: string) => number} how many words it adds to the title's */
  const count = (passage) =>
    new Set(words(passage).filter((word) => marked.has(word) && !inTitle.has(word))).size;
  const sentences = text.split(SENTENCE_END);
  const counts = sentences.map(count);
  const most = Math.max(...counts);
  if (answer && (inFull || kind === "row")) {
    const template = document.createElement("template");
    template.innerHTML = answer; // the site's own HTML, never the query
    const isNamed = kind === "row" || (kind === "concept" && [...inTitle].every((w) => marked.has(w)));
    if (isNamed || count(template.content.textContent ?? "") >= most) return { source: answer, shown: template.content };
  }
  const source = shortened(sentences.slice(counts.indexOf(most)));
  return { source, shown: typeset(source, marked) };
}

/**
 * Whole sentences where they fit, since half a formula misleads.
 * @param {string[]} sentences
 */
function shortened([first, ...later]) {
  if (first.length > 2 * LENGTH) {
    return `${first.slice(0, LENGTH).replace(/ \S*$/, "").replace(/[⸤⸢][^⸥⸣]*$/, "")}\u00a0…`;
  }
  let text = first;
  for (const sentence of later) {
    if (text.length + sentence.length > LENGTH) break;
    text += ` ${sentence}`;
  }
  return text;
}

/**
 * @param {string} text
 * @param {Set<string>} marked
 */
export function typeset(text, marked) {
  return text.replace(/ (?=[.,](?: |$))/g, "").split(SCRIPT).map((part) => {
    if (part.startsWith("⸤")) return html`<sub>${part.slice(1, -1)}</sub>`;
    if (part.startsWith("⸢")) return html`<sup>${part.slice(1, -1)}</sup>`;
    return part.split(/(\p{L}+|\b\d-\d\b)/u).map((piece) => {
      if (/^\d-\d$/.test(piece)) return html`<span class="bn-whole">${piece}</span>`;
      const [word = ""] = words(piece);
      // Marking every x and y would bury a formula.
      return word.length > 1 && marked.has(word) ? html`<mark>${piece}</mark>` : piece;
    });
  });
}
