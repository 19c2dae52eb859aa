// One paper at one stage: being written, or handed in and marked.

import { html, render } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";

import { offerNextStep } from "../coach/offer.js";
import { blockElement } from "../deck.js";
import { withMarking } from "../progress/records.js";
import { watchScrollBoxes } from "../scroll-boxes.js";
import { showTask } from "../task/view.js";
import { choiceView } from "./choice.js";
import { startClock } from "./clock.js";
import { confirmed } from "./confirm.js";
import { handout } from "./handout.js";
import { minutesOf } from "./link.js";
import { inWords } from "../marking/points.js";
import { driveProof, scoreProof } from "./proof.js";
import { markPaper, record, unfinished } from "./result.js";
import { changeSitting } from "./sitting.js";
import { summaryView } from "./summary.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */
/** @typedef {import("./paper.js").Paper} Paper */
/** @typedef {{update(sitting: Sitting): void, stop(): void}} View */

const div = (className = "") => Object.assign(document.createElement("div"), { className });

/**
 * @param {Paper} paper
 * @param {Sitting} shown
 */
export function handIn(paper, shown) {
  changeSitting(shown, (sitting, progress) => {
    sitting.handedIn = Math.min(Date.now(), sitting.deadline);
    record(markPaper(paper, sitting), progress, sitting.handedIn);
  });
}

/**
 * @param {HTMLElement} element its content is replaced
 * @param {Paper} paper
 * @param {Sitting} sitting
 * @param {{onNewPaper: () => void, fold: HTMLElement}} next the two ways to another paper
 * @returns {View}
 */
export function showPaper(element, paper, sitting, { onNewPaper, fold }) {
  const marked = Boolean(sitting.handedIn);
  const [screen, clock] = [div("bn-exam-screen"), div()];
  const { buttons, status, printed } = handout(paper, sitting, marked);
  element.replaceChildren(screen, printed);

  /** @param {(sitting: Sitting) => unknown} change */
  function answer(change) {
    if (Date.now() >= sitting.deadline) handIn(paper, sitting);
    else changeSitting(sitting, change);
  }

  async function askToHandIn() {
    const open = unfinished(markPaper(paper, sitting));
    const proof = paper.proofs.length ? "Is your proof finished on paper? " : "";
    const text = `${open}${proof}You can’t change your answers afterwards.`;
    const yes = open ? "Hand in anyway" : "Yes, hand in";
    if (await confirmed(element, { title: "Hand in now?", text, no: "Keep working", yes })) handIn(paper, sitting);
  }

  const tasks = paper.tasks.map((task) => taskSheet(task, marked, answer));
  const proofs = marked ? paper.proofs.map((proof) => proofSheet(proof, () => sitting)) : [];
  const nextStep = marked ? offerNextStep(div()) : div();

  /** @param {Sitting} latest */
  function update(latest) {
    sitting = latest;
    const result = markPaper(paper, sitting);
    const head = marked
      ? summaryView(result, paper.topics, sitting.handedIn === sitting.deadline, nextStep)
      : html`<div class="bn-exam-bar">${clock}<button class="bn-button" @click=${askToHandIn}>Hand in</button></div>
          <h2 tabindex="-1">Your paper</h2>
          <p>
            ${minutesOf(sitting)} minutes, ${inWords(result.possible)}. Your answers are saved as you go, and the
            clock runs on if you leave. You can print the key once you have handed in.
          </p>`;
    /** @type {(place: number) => ((key: string | null) => void) | null} */
    const onChoice = (place) =>
      marked ? null : (key) => answer(({ questions }) => (questions[place].choice = key));
    render(
      html`${head} ${missingView(paper.missing)}
        <p class="bn-row">${buttons}<button class="bn-button" @click=${onNewPaper}>New paper</button></p>
        ${status} ${marked ? fold : ""}
        ${paper.tasks.map(({ task, number }, index) => html`<section>
          <h2 id="paper-${task.id}">Task ${number}</h2>${tasks[index].element}
        </section>`)}
        ${paper.proofs.map(({ statement }, index) => html`<section>
          <h2 id="paper-proof">Proof</h2>
          ${proofs[index]?.element ?? html`<div class="admonition exercise">
            ${unsafeHTML(statement)}
            <p class="bn-hint">${inWords(result.proofs[index].possible)}. Write it on paper. You mark it after handing in.</p>
          </div>`}
        </section>`)}
        <section ?hidden=${!paper.questions.length}>
          <h2 id="paper-questions">Multiple choice</h2>
          <p class="bn-hint">1 point each. You lose no points for a wrong choice.</p>
          ${paper.questions.map((q) => choiceView(q, sitting.questions[q.place].choice, onChoice(q.place)))}
        </section>
        ${marked ? "" : html`<p><button class="bn-button bn-button--primary" @click=${askToHandIn}>Hand in the paper</button></p>${fold}`}`,
      screen,
    );
    for (const sheet of [...tasks, ...proofs]) sheet.update(sitting);
  }

  update(sitting);
  watchScrollBoxes(screen);
  const stop = marked ? () => {} : startClock(clock, sitting.deadline, () => handIn(paper, sitting));
  return { update, stop };
}

/** @param {number} count */
function missingView(count) {
  if (!count) return "";
  const what = count === 1 ? "One item of this paper has" : `${count} items of this paper have`;
  return html`<p class="bn-notice bn-notice--warning">
    ${what} since been changed or removed on this site. The points leave ${count === 1 ? "it" : "them"} out.
  </p>`;
}

/**
 * @param {import("./paper.js").Task} task
 * @param {boolean} marked
 * @param {(change: (sitting: Sitting) => unknown) => void} answer
 */
function taskSheet({ task, place }, marked, answer) {
  const element = div();
  let shown = "";
  /** @param {any} entries */
  function onChange(entries) {
    shown = JSON.stringify(entries);
    answer(({ tasks }) => (tasks[place].entries = entries));
  }
  /** @type {(sitting: Sitting) => void} Redraws only for entries that came from another tab. */
  const update = ({ tasks }) => {
    const { entries } = tasks[place];
    if (JSON.stringify(entries) === shown) return;
    shown = JSON.stringify(entries);
    showTask(element, task, { entries, onChange, mode: marked ? "marked" : "exam" });
  };
  return { element, update };
}

/**
 * @param {import("./paper.js").Proof} proof
 * @param {() => Sitting} current
 */
function proofSheet({ item, place }, current) {
  const element = blockElement(item);
  const update = driveProof(element, {
    read: () => current().proofs[place].marks,
    note: () => "Compare what you wrote with each step, and give yourself its points.",
    write: (marks) =>
      changeSitting(current(), (sitting, { proofs }) => {
        sitting.proofs[place].marks = marks;
        const { done, points, possible } = scoreProof(element, marks);
        if (done) proofs[item.id] = withMarking(proofs[item.id], { points, possible }, Date.now());
      }),
  });
  return { element, update };
}
