// A code block that the reader can change and run, in the place of its listing.

import { html, render } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { isBusy, jobControls } from "./controls.js";
import { MAX_DRAFT, replaceDraft } from "../code/drafts.js";
import { askPython, stopPython } from "./python.js";

/**
 * What bayesnotes/interface/worker/run.py replies.
 * @typedef {{output: string, cut: boolean, failed: string[],
 *   error: {message: string, line: number | null, source: string} | null}} Run
 */

/** @import { Draft } from "../code/drafts.js" */

/** @param {Run} run */
function result({ output, cut, failed, error }) {
  return html`
    ${output && html`<pre class="bn-output" tabindex="0" role="group" aria-label="Output">${output}</pre>`}
    ${cut ? html`<p class="bn-notice bn-notice--warning">
      The run was ended here, because it printed more than the page can show.</p>` : ""}
    ${error && html`<p class="bn-notice bn-notice--wrong">
      ${error.line && html`Line ${error.line}: <code>${error.source}</code><br>`}${error.message}</p>`}
    ${failed.length ? html`<div class="bn-notice">
      The page’s asserts are about the example’s old numbers, so it is no surprise that
      ${failed.length > 1 ? "these no longer hold" : "this one no longer holds"}:
      <ul>${failed.map((line) => html`<li><code>${line}</code></li>`)}</ul></div>` : ""}
    ${output || error || failed.length ? "" : html`<p class="bn-hint">
      The code ran, and no assert failed. Add a <code>print</code> to see a value.</p>`}`;
}

/**
 * @param {HTMLElement} place stands after the listing and its output
 * @param {string[]} program the block's code, after that of the blocks which it continues
 * @param {Draft} [kept] the reader's version from an earlier visit
 */
export function openEditor(place, program, kept) {
  const original = program[program.length - 1].trimEnd();
  const unchanged = { original, code: original };
  let draft = kept ?? unchanged;
  /** @type {Draft | undefined} what Reset took away, until the reader types again */
  let discarded;
  let isSaved = true;
  /** @type {import("./python.js").State | undefined} */
  let state;

  function run() {
    const originals = [original, draft.original];
    askPython("run", { code: draft.code, before: program.slice(0, -1), originals }, (next) => {
      state = next;
      draw();
    });
  }

  /** @param {Draft} next */
  function change(next) {
    isSaved = replaceDraft(draft, next);
    draft = next;
    draw();
  }

  function reset() {
    if (isBusy(state)) stopPython();
    const next = discarded ?? unchanged;
    discarded = discarded || draft.code === original ? undefined : draft;
    state = undefined;
    change(next);
  }

  /** @param {{target: HTMLTextAreaElement}} event */
  function type({ target }) {
    discarded = undefined;
    change({ ...draft, code: target.value });
  }

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !isBusy(state)) run();
  }

  function keeping() {
    if (!isSaved) {
      return html`<p class="bn-notice bn-notice--warning" role="alert">Your changes are not saved,
        so copy them before you leave. The browser’s storage is off or full, or the code has more
        than ${MAX_DRAFT} characters.</p>`;
    }
    if (draft.original !== original) {
      return html`<p class="bn-notice bn-notice--warning">The page’s code has changed since you
        made this version. Reset shows the new code.</p>`;
    }
    return html`<p class="bn-hint">This browser keeps your changes. Reset shows the page’s code.</p>`;
  }

  function draw() {
    const { code } = draft;
    const resetButton = html`<button type="button" class="bn-button" @click=${reset}>
      ${discarded ? "Undo reset" : "Reset"}</button>`;
    render(
      html`<textarea class="bn-input bn-source" aria-label="Python code" spellcheck="false"
          autocapitalize="off" autocorrect="off" autocomplete="off" rows=${code.split("\n").length + 2}
          .value=${live(code)} @input=${type} @keydown=${shortcut}></textarea>
        ${jobControls("Run", state, run, resetButton)}
        <div aria-live="polite">${state?.stage === "done" ? result(state.reply) : ""}</div>
        ${keeping()}
        <p class="bn-hint" ?hidden=${Boolean(state)}>
          The code runs on your device. The first run downloads Python, about 7 MB.</p>`,
      place,
    );
  }

  const above = place.previousElementSibling;
  const listing = above?.matches(".output") ? above.previousElementSibling : above;
  for (const replaced of [above, listing]) replaced?.setAttribute("hidden", "");
  place.replaceChildren();
  draw();
  if (kept) return;
  const editor = place.querySelector("textarea");
  editor?.setSelectionRange(0, 0);
  editor?.focus();
}
