// A paper in print, with room to write, and its key. Both carry the paper's code.

import { html } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";

import { createChart } from "../chart/chart.js";
import { blockElement } from "../deck.js";
import { inlineText, richText } from "../rich-text.js";
import { inWords, sum, total } from "../marking/points.js";
import { stepsOf } from "./proof.js";

/** @typedef {import("./paper.js").Paper} Paper */
/** @typedef {{code: string, minutes: number, possible: number}} Head */

/** @type {(part: any) => number} */
const partPoints = (part) => total(part.fields, "points");

/** @type {(figure: any, alt: string) => HTMLElement | ""} */
function picture(figure, alt) {
  if (!figure) return "";
  const element = document.createElement("div");
  createChart(element).draw(figure, alt);
  return element;
}

/** @type {(field: any) => unknown} */
const answerLine = ({ label, options }) =>
  options
    ? html`<p>${inlineText(label)}</p>
        <ol type="A">${options.map((/** @type {string} */ option) => html`<li>${inlineText(option)}</li>`)}</ol>`
    : html`<p class="bn-print-answer"><span>${inlineText(label)}</span></p>`;

/** @type {(position: number) => string} */
const letter = (position) => String.fromCharCode(65 + position);

/** @type {(part: any) => unknown} */
const partTitle = (part) => html`<h4>(${part.label}) <small>${inWords(partPoints(part))}</small></h4>`;

/** @type {(task: import("./paper.js").Task) => unknown} */
const taskTitle = ({ task, number }) =>
  html`<h3>Task ${number}: ${inlineText(task.title)} <small>${inWords(sum(task.parts.map(partPoints)))}</small></h3>`;

/** @type {(proof: import("./paper.js").Proof) => unknown} */
const proofTitle = ({ exercise }) =>
  html`<h3>Proof <small>${inWords(total(stepsOf(exercise), "possible"))}</small></h3>`;

/** @type {(paper: Paper, view: (question: import("./paper.js").Question) => unknown) => unknown} */
const multipleChoice = ({ questions }, view) =>
  html`<section ?hidden=${!questions.length}>
    <h3>Multiple choice <small>1 point each</small></h3>
    ${questions.map(view)}
  </section>`;

/** @type {(part: any) => unknown} */
const blankPart = (part) =>
  html`<div class="bn-print-whole">
    ${partTitle(part)} ${richText(part.question)}
    <div class="bn-print-room" style="--points: ${partPoints(part)}"></div>
    ${part.fields.map(answerLine)}
  </div>`;

/** @type {(paper: Paper, head: Head) => unknown} */
export const printView = (paper, { code, minutes, possible }) =>
  html`<h2>Mock exam ${code} <small>${minutes} minutes, ${inWords(possible)}</small></h2>
    <p>The paper, its length and its points are ours. They are not those of any real exam.</p>
    ${paper.tasks.map((placed) => html`<section>
      <div class="bn-print-whole">
        ${taskTitle(placed)} ${richText(placed.task.intro)} ${picture(placed.task.figure, placed.task.alt)}
      </div>
      ${placed.task.parts.map(blankPart)}
    </section>`)}
    ${paper.proofs.map((proof) => html`<section>
      ${proofTitle(proof)} ${unsafeHTML(proof.statement)}
      <div class="bn-print-room" style="--points: 5"></div>
    </section>`)}
    ${multipleChoice(paper, ({ number, statement, options }) =>
      html`<div class="bn-print-whole bn-print-question" style="--kind: 'Question ${number}'">
        ${unsafeHTML(statement)}
        <ol type="A">${options.map(({ label }) => html`<li>${unsafeHTML(label)}</li>`)}</ol>
      </div>`)}`;

/** @type {(part: any) => unknown} */
const solvedPart = (part) =>
  html`${partTitle(part)}
    <div class="bn-print-solution">
      ${part.fields.map((/** @type {any} */ { label, options, answer }) =>
        options ? html`<p>${inlineText(label)} <strong>${answer.map(letter).join(" or ")}</strong></p>` : "")}
      ${richText(part.solution)} ${picture(part.figure, "The solution’s diagram")}
    </div>`;

/** @type {(step: {element: Element}) => unknown} */
const solvedStep = ({ element: { children: [title, ...body] } }) =>
  html`<div class="bn-print-solution bn-print-whole"><h4>${[...title.childNodes]}</h4>${body}</div>`;

/** @type {(paper: Paper, head: Head) => unknown} */
export const keyView = (paper, { code, possible }) =>
  html`<h2>Key to mock exam ${code} <small>${inWords(possible)}</small></h2>
    <p>The points are ours. They are not those of any real exam.</p>
    ${paper.tasks.map((placed) => html`<section>${taskTitle(placed)} ${placed.task.parts.map(solvedPart)}</section>`)}
    ${paper.proofs.map((proof) => html`<section>${proofTitle(proof)} ${stepsOf(blockElement(proof.item)).map(solvedStep)}</section>`)}
    ${multipleChoice(paper, ({ number, options }) =>
      options.map(({ right, label, explanation }, position) =>
        right
          ? html`<div class="bn-print-whole">
              <h4>Question ${number}: ${letter(position)}</h4>
              <div class="bn-print-solution"><p>${unsafeHTML(label)}</p>${unsafeHTML(explanation)}</div>
            </div>`
          : ""))}`;
