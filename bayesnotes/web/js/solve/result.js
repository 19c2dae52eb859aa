// A solved task: the answer first, then the diagram and the steps.

import { html, render } from "lit-html";
import { createChart } from "../chart/chart.js";
import { richText } from "../rich-text.js";

/**
 * What bayesnotes/interface/worker/solve.py replies.
 * @typedef {{answer: string, figure: import("../chart/figure.js").Figure | null, rule: string | null,
 *   opening: string, steps: {title: string, text: string}[] | null}} Solved
 */

/** @param {Solved} solved */
export function resultElement({ answer, figure, rule, opening, steps }) {
  const element = document.createElement("section");
  const diagram = document.createElement("figure");
  render(
    html`<h2 tabindex="-1">Answer</h2>
      <div class="bn-notice bn-solved">${richText(answer)}</div>
      ${figure && diagram}
      <h2>Worked steps</h2>
      ${steps && richText(opening)}
      ${steps?.map(({ title, text }, n) => html`<h3>${n + 1}. ${title}</h3>${richText(text)}`) ??
      html`<p>The steps are too long for this page. The command <code>bayesnotes solve</code>
        prints them.</p>`}`,
    element,
  );
  if (figure) createChart(diagram).draw(figure, rule ? `A diagram of the rule and its decision regions. ${rule}` : "A diagram of the answer above.");
  return element;
}
