// The buttons that start and stop a job of Python's, and the words on how it is going.

import { html } from "lit-html";
import { stopPython } from "./python.js";

/** @typedef {import("./python.js").State} State */

/** @param {State | undefined} state */
export function isBusy(state) {
  return ["downloading", "starting", "working"].includes(state?.stage ?? "");
}

/**
 * @param {string} verb the name of the button that starts the job
 * @param {State | undefined} state
 * @param {() => void} start
 * @param {unknown} [more] further buttons
 */
export function jobControls(verb, state, start, more) {
  const busy = isBusy(state);
  const stage = state?.stage ?? "done";
  const words = {
    downloading: "Downloading Python, about 7 MB…",
    starting: "Starting Python. This takes a few seconds…",
    working: "Working…",
    done: "",
    stopped: `Stopped. Press ${verb} to start again.`,
    unloaded: `Python could not be loaded. Check your connection and press ${verb} to try again.
      If it still fails, this browser may be too old.`,
    crashed: `Python stopped with an error, which may be our fault. What you typed is still here:
      change it and press ${verb} again.`,
  }[stage];
  const failed = stage === "unloaded" || stage === "crashed";

  /** @param {{currentTarget: HTMLElement}} event */
  function stop({ currentTarget }) {
    currentTarget.parentElement?.querySelector("button")?.focus();
    stopPython();
  }

  return html`<div class="bn-row">
      <button type="button" class="bn-button bn-button--primary" aria-disabled=${busy}
        @click=${() => busy || start()}>${verb}</button>
      <button type="button" class="bn-button" ?hidden=${!busy} @click=${stop}>Stop</button>
      ${more}
    </div>
    <div role="status" class=${failed ? "bn-notice bn-notice--wrong" : "bn-hint"}>${words}</div>
    ${busy ? bar(state) : ""}`;
}

/** @param {State | undefined} state */
function bar(state) {
  return state?.stage === "downloading"
    ? html`<progress class="bn-wait" aria-label="Download" value=${state.share ?? 0}></progress>`
    : html`<progress class="bn-wait" aria-label="Working"></progress>`;
}
