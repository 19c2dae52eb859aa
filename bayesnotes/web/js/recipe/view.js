// "Find my mistake": one step at a time, under the field that was wrong.

import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { entryOf } from "../marking/entries.js";
import { showNumber } from "../marking/number.js";
import { describeRule } from "../marking/rules.js";
import { CONTROLS } from "../task/fields.js";
import { noteSlip } from "../task/saved.js";
import { slipsView } from "../task/slips.js";
import { inline } from "../task/text.js";
import { recipeFor, ruleOf } from "./recipe.js";
import { walk } from "./walk.js";

/** @typedef {import("./walk.js").Step} Step */
/** @typedef {import("./walk.js").StepMark} StepMark */

const VERDICTS = { right: "✓ right", follows: "✓ right for your numbers", wrong: "✗ not right", skipped: "skipped" };

/**
 * Replaces the holder's content. Nothing here changes the task's entries or points.
 * @param {HTMLElement} holder
 * @param {import("../task/part.js").Sheet} sheet
 * @param {any} field
 */
export function findMistake(holder, { task, mode, entries: answers }, field) {
  const recipe = recipeFor(task, field, answers);
  if (recipe.lacksRule && mode === "practice") {
    holder.replaceChildren("These steps start from your rule. Enter it first, and check again.");
    return;
  }
  const root = document.createElement("section");
  root.setAttribute("aria-label", "Find my mistake");
  /** @type {Record<string, any>} what is in the boxes */
  const drafts = {};
  /** @type {Record<string, any>} what has been checked or skipped */
  const entries = {};
  /** @type {Set<string>} the wrong steps that the student has gone past */
  const passed = new Set();

  /** @param {() => unknown} change */
  const move = (change) => () => {
    change();
    draw();
    const now = /** @type {HTMLElement} */ (root.querySelector(".bn-recipe-now"));
    now.focus({ preventScroll: true });
    now.scrollIntoView({ block: "nearest" });
  };

  /** @param {StepMark} mark */
  function question({ step, note }) {
    const id = `${task.id}-${field.id}-step-${step.id.replace(" ", "-")}`;
    drafts[step.id] ??= step.rows?.map((row) => row.map(() => "")) ?? entryOf(field, answers);
    const set = (/** @type {unknown} */ entry) => {
      drafts[step.id] = entry;
      draw();
    };
    const check = move(() => {
      entries[step.id] = drafts[step.id];
      const slips = walk(recipe, entries).find(({ verdict }) => verdict === "wrong")?.slips;
      if (mode === "practice" && slips?.length === 1) noteSlip(task.id, slips[0].name);
    });
    // Enter would otherwise submit the part's own form.
    const enter = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      check();
    };
    return html`<fieldset @keydown=${enter}>
        <legend id="${id}-label"><strong>${step.title}.</strong> ${inline(step.ask)}</legend>
        ${step.rows ? boxes(step.rows, drafts[step.id], set, id) : CONTROLS[field.kind](field, drafts[step.id], set, id)}
      </fieldset>
      ${note ? html`<div class="bn-notice bn-notice--warning" role="alert">${note}</div>` : nothing}
      <div class="bn-row">
        <button type="button" class="bn-button bn-button--primary" @click=${check}>Check step</button>
        <button type="button" class="bn-button" @click=${move(() => (entries[step.id] = null))}>Skip</button>
      </div>`;
  }

  /** @type {(step: Step) => () => void} */
  const reopen = (step) =>
    move(() => {
      const later = recipe.steps.slice(recipe.steps.indexOf(step));
      for (const { id } of later.flatMap((it) => [it, ...(it.finer ?? [])])) {
        delete entries[id];
        passed.delete(id);
      }
    });

  function draw() {
    const marks = walk(recipe, entries);
    const waiting = marks.find(({ verdict }) => verdict === "open" || verdict === "unreadable");
    const narrowing = waiting && !recipe.steps.includes(waiting.step) ? marks.at(-2) : null;
    const wrong = marks.find((it) => it.verdict === "wrong" && it !== narrowing && !passed.has(it.step.id));
    const done = marks.slice(0, wrong ? marks.indexOf(wrong) + 1 : waiting ? -1 : undefined);
    const lines = done.map(
      ({ step, verdict }) => html`<li data-step=${verdict}>
        <span>${step.title}: ${VERDICTS[/** @type {keyof VERDICTS} */ (verdict)]}</span>
        <button type="button" aria-label="Change ${step.title}" @click=${reopen(step)}>Change</button>
      </li>`,
    );
    const goOn = html`<button type="button" class="bn-button" @click=${move(() => passed.add(wrong?.step.id ?? ""))}>
      Go on with my numbers
    </button>`;
    let now = html`<p>${ending(marks)}</p>`;
    if (wrong) now = html`${explanation(wrong, !passed.size)} ${wrong.step === recipe.steps.at(-1) ? nothing : goOn}`;
    else if (waiting) now = question(waiting);
    render(
      html`<p class="bn-hint">Enter what you have on paper. Skip what you did not write down.
          ${recipe.lacksRule ? "You gave no rule, so the steps use the right one." : nothing}</p>
        ${lines.length ? html`<ol>${lines}</ol>` : nothing}
        ${keyed((wrong ?? waiting)?.step.id, html`<div class="bn-recipe-now" tabindex="-1">${now}</div>`)}`,
      root,
    );
  }
  move(() => holder.replaceChildren(root))();
}

/** @type {(rows: string[][], draft: string[][], set: (draft: string[][]) => void, id: string) => unknown} */
function boxes(rows, draft, set, id) {
  const cells = rows.flatMap((row, r) =>
    row.map((label, c) => {
      const change = (/** @type {string} */ text) => set(draft.with(r, draft[r].with(c, text)));
      return html`<div>
        <span id="${id}-${r}-${c}-label">${inline(label)}</span>
        ${CONTROLS.NumberField(null, draft[r][c], change, `${id}-${r}-${c}`)}
      </div>`;
    }),
  );
  return html`<div class="bn-recipe-boxes" style="--columns: ${Math.max(2, rows[0].length)}">${cells}</div>`;
}

/** @type {(mark: StepMark, first: boolean) => unknown} */
function explanation({ step, own, slips }, first) {
  return html`<div class="bn-notice bn-notice--wrong">
    <strong>${first ? "This is the first step that is not right." : "This step is not right either."}</strong>
    ${slips.length === 1 ? nothing : inline(step.why)} ${slipsView(slips, "Slip")}
    <p class="bn-slip">${first ? "It should be:" : "With your numbers it should be:"}</p>
    <ul>${rightValues(step, own).map((line) => html`<li>${inline(line)}</li>`)}</ul>
  </div>`;
}

/** @type {(step: Step, own: import("./walk.js").Own) => string[]} */
function rightValues(step, own) {
  const shown = (/** @type {number} */ value) => (Number.isFinite(value) ? showNumber(value) : "no solution");
  if (step.rows) {
    const [values, factors] = [step.values?.(own)?.flat() ?? [], step.factors?.(own)];
    return step.rows.flat().map((label, n) => {
      const product = factors ? `${factors[n].map(shown).join(" × ")} = ` : "";
      return `${label}: ${product}${shown(values[n])}`;
    });
  }
  const { kind, answer, symbol, closed } = step.field?.(own) ?? {};
  if (kind === "NumberField") return [shown(answer)];
  if (kind === "DecisionsField") return Object.entries(answer).map(([x, best]) => `At $x$ = ${x} predict ${best.join(" or ")}`);
  if (kind === "RuleField") return [`Predict ${describeRule(/** @type {any} */ (ruleOf(answer)))}`];
  const sign = (closed === false ? "><" : "≥≤")[Number(answer.low === null)];
  return [`$${symbol}$ ${sign} ${shown(answer.low ?? answer.high)}`];
}

/** @param {StepMark[]} marks */
function ending(marks) {
  const verdicts = marks.map(({ verdict }) => verdict);
  if (verdicts.includes("wrong")) return "That was the last step. Correct your working from the first step that is not right.";
  if (verdicts.includes("skipped")) return "No step that you entered is wrong. Work out a skipped one, and enter it too.";
  return "Each step follows from the one before. Did you round too early, or copy your answer wrongly? Keep four digits until the end.";
}
