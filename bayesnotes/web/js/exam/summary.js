// The head of a marked paper: the points, what to reread, and the next step.

import { html } from "lit-html";

import { siteUrl } from "../site.js";
import { outOf, rounded, together } from "../marking/points.js";
import { toReread } from "./result.js";

/**
 * @param {import("./result.js").Result} result
 * @param {import("./result.js").Topic[]} topics
 * @param {boolean} timeUp whether the clock handed the paper in
 * @param {HTMLElement} nextStep shown once nothing is left to mark
 */
export function summaryView(result, topics, timeUp, nextStep) {
  const open = result.proofs.find((proof) => !proof.done);
  const reread = toReread(result, topics);
  /** @type {(name: string, id: string, score: import("../marking/points.js").Score, done?: boolean) => unknown} */
  const row = (name, id, { points, possible }, done = true) =>
    html`<tr>
      <th scope="row"><a href="#${id}">${name}</a></th>
      <td>${done ? rounded(points) : "to mark"}</td>
      <td>${rounded(possible)}</td>
    </tr>`;
  return html`<h2 tabindex="-1">Your result</h2>
    <p role="status" class="bn-notice">
      ${timeUp ? "Time was up, so your paper was handed in." : ""}
      <strong>${outOf(result)}</strong>${open ? " so far." : "."}
    </p>
    ${open ? html`<p class="next-step"><a href="#paper-proof">Mark your proof</a></p>` : ""}
    <table class="bn-exam-points">
      <thead><tr><th>Section</th><th>Points</th><th>Out of</th></tr></thead>
      <tbody>
        ${result.tasks.map((task) => row(`${task.name}: ${task.family.title}`, `paper-${task.id}`, task))}
        ${result.proofs.map((proof) => row("Proof", "paper-proof", proof, proof.done))}
        ${result.questions.length ? row("Multiple choice", "paper-questions", together(result.questions)) : ""}
      </tbody>
    </table>
    <section aria-labelledby="paper-reread" ?hidden=${!reread.length}>
      <h3 id="paper-reread">What to reread</h3>
      <ul>
        ${reread.map(
          ({ title, url, reasons }) =>
            html`<li><a href=${siteUrl(url)}>${title}</a> <span class="bn-hint">${[...reasons].join(" · ")}</span></li>`,
        )}
      </ul>
      <p ?hidden=${!result.questions.some(({ chosen }) => chosen && !chosen.right)}>
        Questions you got wrong wait for you under “Retry my mistakes” in the <a href=${siteUrl("review/")}>review</a>.
      </p>
    </section>
    ${open ? "" : nextStep}`;
}
