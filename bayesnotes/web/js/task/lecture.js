// Answer forms for a task that a lecture page already shows.

import { html, render } from "lit-html";
import { helpTyping, pinGivens } from "./keyboard.js";
import { HOW_TO_TYPE, partForm } from "./part.js";
import { followSaved, savedWork, saveWork } from "./saved.js";
import { tasksOf } from "./stock.js";

/**
 * @param {HTMLElement} block the task on the page
 * @param {Map<string, HTMLElement>} places where each part's form goes, by the part's label
 */
export async function addForms(block, places) {
  const tasks = await tasksOf({ id: "lecture" });
  const task = tasks.find(({ id }) => id === block.id);
  const { entries, checked } = savedWork(block.id);
  /** @type {import("./part.js").Sheet} */
  const sheet = {
    task,
    mode: "practice",
    entries,
    checked: new Set(checked),
    hinted: new Set(),
    changed: () => saveWork(sheet),
    draw() {
      for (const [label, place] of places) {
        const part = task?.parts.find((/** @type {any} */ it) => it.label === label);
        const view = part
          ? html`${partForm(sheet, part)}<p class="bn-hint">${HOW_TO_TYPE}</p>`
          : html`<p>Work this part on paper, then compare it with the solution.</p>`;
        render(view, place);
      }
    },
  };
  for (const place of places.values()) place.replaceChildren();
  sheet.draw();
  followSaved(sheet);
  pinGivens(block);
  helpTyping(block);
}
