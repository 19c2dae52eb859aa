// What a link opens: a paper before its clock starts. Showing it stores nothing.

import { html, render } from "lit-html";

import { counted } from "../review/calendar.js";
import { inlineText } from "../rich-text.js";
import { handout } from "./handout.js";
import { codeOf, minutesOf } from "./link.js";

/**
 * @param {HTMLElement} element its content is replaced
 * @param {import("./paper.js").Paper} paper
 * @param {import("./sitting.js").Sitting} blank
 * @param {{note: string, label: string, onStart: () => void, onLeave: () => void}} offer
 */
export function showCover(element, paper, blank, { note, label, onStart, onLeave }) {
  const { tasks, proofs, questions, missing } = paper;
  const { buttons, status, printed } = handout(paper, blank, true);
  const screen = Object.assign(document.createElement("div"), { className: "bn-exam-screen" });
  element.replaceChildren(screen, printed);
  render(
    html`<h2 tabindex="-1">Paper ${codeOf(blank)}</h2>
      <p>You get ${minutesOf(blank)} minutes for:</p>
      <ul>
        ${tasks.map(({ task, number }) => html`<li>Task ${number}: ${inlineText(task.title)}</li>`)}
        ${proofs.map(() => html`<li>A proof</li>`)}
        ${questions.length ? html`<li>${counted(questions.length, "question")}</li>` : ""}
      </ul>
      <p class="bn-notice bn-notice--warning" ?hidden=${!missing}>
        This copy of the site lacks ${counted(missing, "item")} of the paper. You get the rest.
      </p>
      <p>${note}</p>
      <p class="bn-row">
        <button class="bn-button bn-button--primary" @click=${onStart}>${label}</button>
        <button class="bn-button" @click=${onLeave}>Not now</button>
      </p>
      <p class="bn-row">${buttons}</p>
      ${status}`,
    screen,
  );
}
