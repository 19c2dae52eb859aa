// The form for one part of a task: its fields, their marks, the hint and the solution.

import { html, nothing } from "lit-html";
import { settingOfPart } from "../explore/of-task.js";
import { DECISION_PAGE, writeSetting } from "../explore/setting.js";
import { entryOf, fieldsIn } from "../marking/entries.js";
import { markPart } from "../marking/mark.js";
import { outOf, total } from "../marking/points.js";
import { TOLERANCE } from "../marking/tolerance.js";
import { siteUrl } from "../site.js";
import { CONTROLS } from "./fields.js";
import { noteHelp } from "./saved.js";
import { slipsView } from "./slips.js";
import { chart, inline, rich } from "./text.js";

/**
 * A student's work on a task.
 * @typedef {object} Sheet
 * @property {any} task
 * @property {"practice" | "exam" | "marked"} mode
 * @property {import("../marking/entries.js").Entries} entries
 * @property {Set<string>} checked the fields whose marks are showing
 * @property {Set<string>} hinted the parts whose hints are showing
 * @property {() => void} draw
 * @property {() => void} changed called after an edit or a check
 */

const VERDICTS = {
  right: ["right", "✓ Right."],
  follows: ["right", "✓ Right for your own rule, so it earns the points."],
  wrong: ["wrong", "✗ Not right."],
  unreadable: ["warning", "Not marked."],
  empty: ["plain", "Not answered."],
};

export const HOW_TO_TYPE = `Type numbers like 10/3, 3.33, 26% or 4 + ln 3. ${TOLERANCE}`;

/** @param {import("../marking/mark.js").FieldMark} mark */
function feedback({ verdict, slips, note }) {
  const [tone, words] = VERDICTS[verdict];
  return html`<div class="bn-notice bn-notice--${tone}" data-verdict=${verdict}>
    <strong>${words}</strong> ${note}
    ${slipsView(slips, verdict === "wrong" ? "Likely slip" : "Possible slip")}
  </div>`;
}

/**
 * @param {Sheet} sheet
 * @param {any} field
 * @param {import("../marking/mark.js").FieldMark | undefined} mark
 */
function fieldView(sheet, field, mark) {
  const id = `${sheet.task.id}-field-${field.id}`;
  /** @param {unknown} entry */
  const set = (entry) => {
    sheet.entries = { ...sheet.entries, [field.id]: entry };
    sheet.checked.delete(field.id);
    for (const other of fieldsIn(sheet.task)) {
      if (other.follows?.field === field.id) sheet.checked.delete(other.id);
    }
    sheet.draw();
    sheet.changed();
  };
  const slack = `With the rounded values given, ±${Number(field.slack?.toPrecision(2))} is also fine.`;
  return html`<div class="bn-answer" data-field=${field.id}>
    <fieldset ?disabled=${sheet.mode === "marked"}>
      <legend id="${id}-label">${inline(field.label)}</legend>
      ${CONTROLS[field.kind](field, entryOf(field, sheet.entries), set, id)}
      ${field.slack ? html`<div class="bn-hint">${slack}</div>` : nothing}
    </fieldset>
    <div role="status">${mark ? feedback(mark) : nothing}</div>
    ${mark?.verdict === "wrong" && (field.recipe || field.follows) ? mistakeButton(sheet, field) : nothing}
  </div>`;
}

/**
 * The steps take the button's place. Their code is loaded only now.
 * @param {Sheet} sheet
 * @param {any} field
 */
function mistakeButton(sheet, field) {
  const open = async (/** @type {any} */ { currentTarget: { parentElement: holder } }) => {
    const { findMistake } = await import("../recipe/view.js");
    if (sheet.mode === "practice") noteHelp(sheet.task.id, field.id.split("-")[0]);
    findMistake(holder, sheet, field);
  };
  return html`<div class="bn-recipe"><button type="button" class="bn-button" @click=${open}>Find my mistake</button></div>`;
}

/**
 * The marks that the student can see: a field has none until it is checked.
 * @param {Sheet} sheet
 * @param {any} part
 */
export function shownMarks({ task, mode, entries, checked }, part) {
  /** @type {boolean[]} */
  const shown = part.fields.map(
    (/** @type {any} */ { id }) => mode === "marked" || (mode === "practice" && checked.has(id)),
  );
  const all = shown.includes(true) ? markPart(task, part, entries, mode === "marked").fields : [];
  const fields = all.map((mark, index) => (shown[index] ? mark : undefined));
  const marked = fields.flatMap((mark) => (mark ? [mark] : []));
  const tried = marked.some(({ verdict }) => verdict !== "empty" && verdict !== "unreadable");
  return {
    fields,
    tried,
    points: total(marked, "points"),
    possible: total(part.fields, "points"),
    slips: marked.flatMap(({ slips }) => slips),
  };
}

/**
 * @param {Sheet} sheet
 * @param {any} part
 */
export function partForm(sheet, part) {
  const { fields, tried, points, possible } = shownMarks(sheet, part);
  const practice = sheet.mode === "practice";
  const hinted = sheet.hinted.has(part.label);
  /** @param {Event} event */
  const check = (event) => {
    event.preventDefault();
    if (!practice) return;
    for (const { id } of part.fields) sheet.checked.add(id);
    sheet.draw();
    sheet.changed();
  };
  const hint = () => {
    if (!sheet.hinted.delete(part.label)) sheet.hinted.add(part.label);
    noteHelp(sheet.task.id, part.label);
    sheet.draw();
  };
  const buttons = html`<div class="bn-row bn-part-buttons">
      <button class="bn-button bn-button--primary">Check (${part.label})</button>
      <button type="button" class="bn-button" aria-expanded=${hinted} @click=${hint}>
        ${part.solution ? "Hint, then solution" : "Hint"}
      </button>
      <span class="bn-score" role="status">${tried ? outOf({ points, possible }) : nothing}</span>
    </div>
    <div role="status">
      ${hinted ? html`<div class="bn-notice bn-tip"><strong>Hint</strong>${rich(part.hint)}</div>` : nothing}
    </div>`;
  const solved = sheet.mode === "marked" || (practice && (hinted || points === possible));
  const numbers = part.fields.filter((/** @type {any} */ { kind }) => kind === "NumberField");
  return html`<form class=${numbers.length > 3 ? "bn-form--dense" : nothing} @submit=${check}>
      ${part.fields.map((/** @type {any} */ field, /** @type {number} */ index) =>
        fieldView(sheet, field, fields[index]),
      )}
      ${practice ? buttons : nothing}
    </form>
    ${solved && part.solution ? solution(part) : nothing}`;
}

/** @param {any} part */
function solution({ label, solution, figure, fields }) {
  const alt = `The solution to (${label}) as a diagram.`;
  return html`<details class="solution named">
    <summary>Solution to (${label})</summary>
    ${rich(solution)} ${figure ? chart(figure, { alt }) : nothing}
    ${explorerLink(fields)}
  </details>`;
}

/** @param {any[]} fields */
function explorerLink(fields) {
  const setting = settingOfPart(fields);
  if (!setting) return nothing;
  const address = siteUrl(`${DECISION_PAGE}?${writeSetting(setting)}`);
  return html`<p><a href=${address}>Explore this task with sliders</a></p>`;
}
