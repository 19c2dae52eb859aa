// The buttons that pass a paper on: its link, and the paper and its key in print.

import { html, render } from "lit-html";

import { codeOf, linkOf, minutesOf } from "./link.js";
import { keyView, printView } from "./print.js";
import { markPaper } from "./result.js";

/**
 * @param {import("./paper.js").Paper} paper
 * @param {import("./sitting.js").Sitting} sitting
 * @param {boolean} withKey false while the clock runs
 * @returns {{buttons: unknown, status: HTMLElement, printed: HTMLElement}} `printed` shows only in print
 */
export function handout(paper, sitting, withKey) {
  const [status, printed] = [document.createElement("p"), document.createElement("div")];
  status.setAttribute("role", "status");
  status.className = "bn-hint bn-exam-link";
  const address = new URL(`#${linkOf(sitting)}`, location.origin + location.pathname).href;
  const head = { code: codeOf(sitting), minutes: minutesOf(sitting), possible: markPaper(paper, sitting).possible };

  async function copy() {
    try {
      await navigator.clipboard.writeText(address);
      status.textContent = "Link copied. It holds the paper, and none of your answers.";
    } catch {
      status.replaceChildren("Copy this link: ", Object.assign(document.createElement("span"), { textContent: address }));
    }
  }

  /** @param {typeof printView} view */
  function prepare(view) {
    printed.className = view === keyView ? "bn-print" : "bn-print bn-print--blank";
    render(view(paper, head), printed);
  }

  /** @type {(label: string, view: typeof printView) => unknown} */
  const printButton = (label, view) =>
    html`<button class="bn-button" @click=${() => (prepare(view), print())}>${label}</button>`;

  prepare(printView); // for the browser's own Print
  const buttons = html`<button class="bn-button" @click=${copy}>Copy a link</button>
    ${printButton("Print the paper", printView)} ${withKey ? printButton("Print the key", keyView) : ""}`;
  return { buttons, status, printed };
}
