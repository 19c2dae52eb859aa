// The one switch that brings the optional chapters into a student's exam preparation.

import { html, render } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { hasOptedIn } from "../coach/scope.js";
import { onProgress, readProgress, updateProgress } from "../progress/store.js";

/** @param {HTMLElement} element its `data-label` is the switch's text */
export function mount(element) {
  /** @param {{target: HTMLInputElement}} event */
  const save = ({ target }) =>
    updateProgress((progress) => {
      // Later than the choice that it replaces, even if that came from a clock that runs ahead.
      progress.optional = { included: target.checked, at: Math.max(Date.now(), (progress.optional?.at ?? 0) + 1) };
    });
  const draw = () =>
    render(
      html`<label class="bn-switch">
        <input type="checkbox" .checked=${live(hasOptedIn(readProgress()))} @change=${save} />
        ${element.dataset.label}
      </label>`,
      element,
    );
  element.replaceChildren();
  onProgress(draw);
  draw();
}
