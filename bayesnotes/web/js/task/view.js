// A whole task: its text, its diagram and a form for each part.

import { html, nothing, render } from "lit-html";
import { inWords, outOf, together } from "../marking/points.js";
import { helpTyping, pinGivens } from "./keyboard.js";
import { HOW_TO_TYPE, partForm, shownMarks } from "./part.js";
import { chart, inline, rich } from "./text.js";

/** @typedef {import("./part.js").Sheet} Sheet */
/** @typedef {import("../marking/entries.js").Entries} Entries */

/** Low enough to leave room for a field above a phone's keyboard. */
const PINNED_HEIGHT = 100;

/**
 * Replaces the element's content. "exam" has no hints, marks or solutions; "marked" is read-only.
 * @param {HTMLElement} element
 * @param {any} task
 * @param {object} [options]
 * @param {Entries} [options.entries]
 * @param {string[]} [options.checked] the fields whose marks show from the start, in practice
 * @param {(entries: Entries) => void} [options.onChange]
 * @param {Sheet["mode"]} [options.mode]
 */
export function showTask(element, task, { entries, checked, onChange, mode = "practice" } = {}) {
  const root = document.createElement("div");
  root.className = "admonition task bn-task";
  root.dataset.task = task.id;
  /** @type {Sheet} */
  const sheet = {
    task,
    mode,
    entries: entries ?? {},
    checked: new Set(checked),
    hinted: new Set(),
    draw: () => render(taskView(sheet), root),
    changed: () => onChange?.(sheet.entries),
  };
  element.replaceChildren(root);
  sheet.draw();
  if (!task.figure) pinGivens(root);
  helpTyping(root);
  return sheet;
}

/** @param {Sheet} sheet */
function taskView(sheet) {
  const { task, mode } = sheet;
  /** @type {any[]} */
  const parts = task.parts;
  const marks = parts.map((part) => shownMarks(sheet, part));
  const score = together(marks);
  const scored = mode === "marked" || marks.some(({ tried }) => tried);
  const sections = parts.map((part, index) => {
    const worth = mode === "marked" ? outOf(marks[index]) : inWords(marks[index].possible);
    return html`<div class="bn-part" data-part=${part.label}>
      <p class="bn-part-title">
        <strong>(${part.label})</strong>
        <em>${worth}, ${part.level}</em>
      </p>
      ${rich(part.question)} ${partForm(sheet, part)}
    </div>`;
  });
  const diagram = chart(task.figure, { alt: task.alt, height: PINNED_HEIGHT });
  return html`<p class="admonition-title" tabindex="-1">
      ${inline(task.title)} (${inWords(score.possible)})
    </p>
    ${rich(task.intro)}
    ${task.figure ? html`<div class="bn-pinned">${diagram}</div>` : nothing}
    ${sections}
    <p class="bn-total" ?hidden=${!scored}>Total: ${outOf(score)}</p>
    <p class="bn-hint bn-how-to-type">${HOW_TO_TYPE}</p>`;
}
