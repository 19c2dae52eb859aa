// The fold in which a student chooses a paper's skills and length.

import { html, render } from "lit-html";

import { loadSkills } from "../coach/readiness.js";
import { inScope } from "../coach/scope.js";
import { readProgress } from "../progress/store.js";
import { LENGTHS, USUAL } from "./draw.js";

/**
 * @param {(wish: import("./draw.js").Wish) => void} onWish
 * @param {() => void} onOffline
 */
export function wishFold(onWish, onOffline) {
  const fold = Object.assign(document.createElement("details"), { className: "note named bn-exam-wish" });

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    onWish({ minutes: Number(form.get("minutes")), skills: form.getAll("skill").map(String) });
  }

  /** @param {{id: string, title: string}[]} skills */
  const show = (skills) =>
    render(
      html`<summary>Make your own paper</summary>
        <form @submit=${submit}>
          <p id="paper-length">Length in minutes</p>
          <div class="bn-row" role="radiogroup" aria-labelledby="paper-length">
            ${LENGTHS.map((minutes) => html`<label class="bn-exam-option">
              <input type="radio" name="minutes" value=${minutes} ?checked=${minutes === USUAL.minutes} />${minutes}
            </label>`)}
          </div>
          <p id="paper-skills">Skills <span class="bn-hint">Choose none to get a mix of all.</span></p>
          <div role="group" aria-labelledby="paper-skills">
            ${skills.map(({ id, title }) => html`<label class="bn-exam-option">
              <input type="checkbox" name="skill" value=${id} />${title}
            </label>`)}
          </div>
          <p><button class="bn-button bn-button--primary">Make this paper</button></p>
          <p class="bn-hint">Then you can start, share or print it. With few skills, it may be shorter.</p>
        </form>`,
      fold,
    );

  show([]);
  fold.addEventListener("toggle", () => fold.open && loadSkills().then((all) => show(inScope(all, readProgress())), onOffline));
  return fold;
}
