// The mock exam. It shows whatever the progress holds, so reloads and other tabs need no care.

import { html, render } from "lit-html";

import { guardDoubleTaps } from "../double-tap.js";
import { confirmed } from "../exam/confirm.js";
import { earlierView } from "../exam/earlier.js";
import { drawPaper, loadPaper, PLAN } from "../exam/paper.js";
import { currentSitting, isDamaged, stage } from "../exam/sitting.js";
import { handIn, showPaper } from "../exam/view.js";
import { paperId, papersOf, takeInHand } from "../progress/papers.js";
import { onProgress, readProgress, updateProgress } from "../progress/store.js";

const OFFLINE = "The paper could not be loaded. Check your connection and try again.";
const DAMAGED = "Your saved paper cannot be read. Starting a new one replaces it.";
const DISCARD = {
  title: "Discard the running paper?",
  text: "It has not been handed in. Its answers will be lost, and it will not be marked.",
  no: "Keep this paper",
  yes: "Discard it",
};

/** @param {HTMLElement} element */
export async function mount(element) {
  const [alert, earlier, body] = ["p", "div", "div"].map((tag) => document.createElement(tag));
  alert.setAttribute("role", "alert");
  element.replaceChildren(alert, earlier, body);
  /** @type {import("../exam/view.js").View | null} */
  let view = null;
  let shown = "";
  let drawing = false;

  /** @param {string} message */
  function warn(message) {
    alert.className = message && "bn-notice bn-notice--warning";
    alert.textContent = message;
  }

  /** @type {(text: string, label: string, action: () => void) => void} */
  function offer(text, label, action) {
    const content = html`<p>${text}</p>
      <p><button class="bn-button bn-button--primary" @click=${action}>${label}</button></p>`;
    body.replaceChildren(document.createElement("div"));
    render(content, /** @type {HTMLElement} */ (body.firstChild));
  }

  async function start() {
    const before = currentSitting();
    if (drawing || (before && !before.handedIn && !(await confirmed(body, DISCARD)))) return;
    drawing = true;
    const sitting = await drawPaper().catch(() => warn(OFFLINE));
    drawing = false;
    if (!sitting) return;
    updateProgress((progress) => {
      // If another tab started a paper meanwhile, this one joins it.
      const current = currentSitting();
      if (paperId(current) !== paperId(before)) return;
      if (!current?.handedIn) progress.exam = null;
      takeInHand(progress, paperId(sitting), { ...papersOf(progress), [paperId(sitting)]: sitting });
    });
  }

  /** @param {string} id */
  function reopen(id) {
    earlier.querySelector("details")?.removeAttribute("open");
    updateProgress((progress) => takeInHand(progress, id));
  }

  async function sync() {
    render(earlierView(readProgress(), reopen), earlier);
    const sitting = currentSitting();
    if (stage(sitting) === shown) return sitting && view?.update(sitting);
    const firstVisit = !shown;
    shown = stage(sitting);
    view?.stop();
    view = null;
    warn(isDamaged() ? DAMAGED : "");
    if (!sitting) {
      const { minutes, tasks, questions } = PLAN;
      const text = `You get ${minutes} minutes for ${tasks} tasks, a proof and ${questions} questions. Then you see your points, your mistakes and what to reread. Have paper and a pen ready: the clock starts at once.`;
      return offer(text, "Start a mock exam", start);
    }

    if (firstVisit) body.textContent = "Loading your paper…";
    const paper = await loadPaper(sitting).catch(() => null);
    const latest = currentSitting();
    if (view || !latest || stage(latest) !== stage(sitting)) return;
    if (!paper) {
      shown = "";
      warn(OFFLINE);
      return offer("Your answers are kept.", "Try again", sync);
    }
    if (!latest.handedIn && Date.now() >= latest.deadline) return handIn(paper, latest);
    view = showPaper(body, paper, latest, start);
    if (firstVisit) return;
    body.querySelector("h2")?.focus({ preventScroll: true });
    body.scrollIntoView();
  }

  guardDoubleTaps(element);
  onProgress(sync);
  await sync();
}
