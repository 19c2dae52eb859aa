// A multiple-choice question in the exam: radio buttons that tell nothing until it is handed in.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";

import { shuffleOptions } from "../components/question.js";
import { blockElement, loadVariants } from "../deck.js";
import { OPTION_HASHES } from "./option-hashes.js";

/** @typedef {import("../deck.js").Item} Item */
/** @typedef {import("../progress/papers.js").Sitting["questions"][number]} Stored */
/** @typedef {{key: string, right: boolean, label: string, explanation: string}} Option */

/** @type {(block: HTMLElement) => Element[]} */
const optionsIn = (block) => [...block.querySelectorAll("details.option")];

/**
 * A question for a new paper, with its options shuffled, and fresh numbers if it has any.
 * @param {Item} item
 * @returns {Stored}
 */
export function drawQuestion(item) {
  const block = blockElement(item);
  const written = optionsIn(block);
  shuffleOptions(block);
  const options = optionsIn(block).map((option) => String(written.indexOf(option)));
  const variant = item.variants?.[Math.floor(Math.random() * item.variants.length)];
  return { id: item.id, ...(variant && { variant }), options, choice: null };
}

/**
 * Where each option stands in the Markdown, in the order in which the paper shows them.
 * @param {Stored} stored
 */
export function positionsOf({ id, options }) {
  return options.map((key) => (OPTION_HASHES[id]?.includes(key) ? String(OPTION_HASHES[id].indexOf(key)) : key));
}

/**
 * A stored question as its paper shows it, or null if the site no longer has its numbers or options.
 * @param {Item} item
 * @param {Stored} stored
 */
export async function loadQuestion(item, stored) {
  if (stored.variant) {
    if (!item.variants?.includes(stored.variant)) return null;
    item = { ...item, html: (await loadVariants())[item.id][stored.variant] };
  }
  const [written, positions] = [optionsIn(blockElement(item)), positionsOf(stored)];
  if (written.length !== positions.length || written.some((_, at) => !positions.includes(String(at)))) return null;
  const options = positions.map((position, place) => {
    const option = written[Number(position)];
    const [summary, ...explanation] = option.children;
    return {
      key: stored.options[place],
      right: option.classList.contains("right"),
      label: summary.innerHTML,
      explanation: explanation.map((part) => part.outerHTML).join(""),
    };
  });
  return { item, statement: statementOf(item), options };
}

/**
 * What a question or exercise asks: no options or steps, and no link to where the answer is.
 * @param {Item} item
 */
export function statementOf(item) {
  const block = blockElement(item);
  for (const answer of block.querySelectorAll(".options, details")) answer.remove();
  for (const link of block.querySelectorAll("a")) {
    // In a line such as "In the lecture: …", the section's title is a hint too.
    const before = link.previousSibling;
    const pointer = !before?.previousSibling && /^[^.:]*: $/.test(before?.textContent ?? "");
    if (pointer) link.closest("p:not(.admonition-title)")?.remove();
    link.replaceWith(...link.childNodes);
  }
  return block.innerHTML;
}

/**
 * @param {import("./paper.js").Question} question
 * @param {string | null} choice
 * @param {((key: string | null) => void) | null} onChoice null once the paper is handed in
 */
export function choiceView({ item, number, statement, options }, choice, onChoice) {
  const open = (/** @type {Option} */ { key, label }) =>
    html`<label class="bn-exam-option">
      <input type="radio" name=${item.id} .checked=${live(key === choice)} @change=${() => onChoice?.(key)} />
      <span>${unsafeHTML(label)}</span>
    </label>`;
  const marked = (/** @type {Option} */ { key, label, right, explanation }) =>
    html`<details class="option ${right ? "right" : "wrong"}" ?open=${right || key === choice}>
      <summary>${unsafeHTML(label)} ${key === choice ? html`<em>(your choice)</em>` : ""}</summary>
      ${unsafeHTML(explanation)}
    </details>`;
  const name = `Question ${number}`;
  return html`<div class="admonition question" id=${item.id} role="group" aria-label=${name} style="--kind: '${name}'">
    ${unsafeHTML(statement)}
    <div class="options shuffled">${options.map(onChoice ? open : marked)}</div>
    ${onChoice || choice ? "" : html`<p class="bn-hint">You left this question empty.</p>`}
  </div>`;
}
