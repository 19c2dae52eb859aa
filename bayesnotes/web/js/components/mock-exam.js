// The mock exam. It shows the paper that the address names, or else whatever the progress holds,
// so reloads and other tabs need no care.

import { html, nothing, render } from "lit-html";

import { guardDoubleTaps } from "../double-tap.js";
import { confirmed } from "../exam/confirm.js";
import { showCover } from "../exam/cover.js";
import { USUAL } from "../exam/draw.js";
import { earlierView } from "../exam/earlier.js";
import { LinkError, linkOf, readLink } from "../exam/link.js";
import { drawPaper, loadPaper } from "../exam/paper.js";
import { currentSitting, isDamaged, stage } from "../exam/sitting.js";
import { handIn, showPaper } from "../exam/view.js";
import { wishFold } from "../exam/wish.js";
import { discard, isRunning, isSitting, paperId, papersOf, takeInHand } from "../progress/papers.js";
import { onProgress, readProgress, updateProgress } from "../progress/store.js";

const OFFLINE = "The paper could not be loaded. Check your connection and try again.";
const DAMAGED = "Your saved paper cannot be read. Starting a new one replaces it.";
const FOREIGN = "This site has none of that paper’s items. The link may be for another copy of the site.";
const CLOCK = "Have paper and a pen ready: the clock starts at once.";
const DISCARD = {
  title: "Discard the running paper?",
  text: "It has not been handed in. Its answers will be lost, and it will not be marked.",
  no: "Keep this paper",
  yes: "Discard it",
};

/** @typedef {import("../exam/sitting.js").Sitting} Sitting */

/** @type {(progress: import("../progress/format.js").Progress, blank: Sitting) => void} Keeps the paper that was in hand. */
function begin(progress, blank) {
  const now = Date.now();
  const sitting = { ...blank, at: now, started: now, deadline: now + blank.deadline };
  takeInHand(progress, paperId(sitting), { ...papersOf(progress), [paperId(sitting)]: sitting });
}

const dropLink = () => history.replaceState(history.state, "", location.pathname + location.search);

/** @param {HTMLElement} element */
export async function mount(element) {
  const [alert, earlier, body] = ["p", "div", "div"].map((tag) => document.createElement(tag));
  alert.setAttribute("role", "alert");
  element.replaceChildren(alert, earlier, body);
  /** @type {import("../exam/view.js").View | null} */
  let view = null;
  let shown = "";
  let drawing = false;
  const fold = wishFold(make, () => warn(OFFLINE));

  /** @param {string} message */
  function warn(message) {
    alert.className = message && "bn-notice bn-notice--warning";
    alert.textContent = message;
    if (message) alert.scrollIntoView({ block: "center" });
  }

  /** @type {(text: string, label: string, action: () => void) => void} */
  function offer(text, label, action) {
    const content = html`<p>${text}</p>
      <p><button class="bn-button bn-button--primary" @click=${action}>${label}</button></p>`;
    body.replaceChildren(document.createElement("div"));
    render(content, /** @type {HTMLElement} */ (body.firstChild));
  }

  /** @param {import("../exam/draw.js").Wish} wish */
  async function draw(wish) {
    if (drawing) return undefined;
    drawing = true;
    const blank = await drawPaper(wish).catch(() => warn(OFFLINE));
    drawing = false;
    return blank;
  }

  /** @param {import("../exam/draw.js").Wish} wish */
  async function make(wish) {
    const blank = await draw(wish);
    if (!blank) return;
    if (blank.deadline) location.hash = linkOf(blank);
    else warn("There is nothing to ask about these skills. Choose others too.");
  }

  async function start() {
    const before = currentSitting();
    if (drawing || (before && !before.handedIn && !(await confirmed(body, DISCARD)))) return;
    const blank = await draw(USUAL);
    if (!blank) return;
    updateProgress((progress) => {
      // If another tab started a paper meanwhile, this one joins it.
      const current = currentSitting();
      if (paperId(current) !== paperId(before)) return;
      if (!current?.handedIn) discard(progress);
      begin(progress, blank);
    });
  }

  /** @param {string} id */
  function reopen(id) {
    earlier.querySelector("details")?.removeAttribute("open");
    updateProgress((progress) => takeInHand(progress, id));
  }

  /** @param {string} next what the page is about to show */
  function turnTo(next) {
    const firstVisit = !shown;
    shown = next;
    view?.stop();
    view = null;
    fold.open = false;
    warn("");
    if (firstVisit) body.textContent = "Loading your paper…";
    return firstVisit;
  }

  function focusPaper() {
    body.querySelector("h2")?.focus({ preventScroll: true });
    body.scrollIntoView();
  }

  function offerRetry() {
    shown = "";
    warn(OFFLINE);
    offer("Your answers are kept.", "Try again", sync);
  }

  /** @param {Sitting} blank the paper of the link in the address */
  async function showLinked(blank) {
    const link = linkOf(blank);
    if (link === shown) return;
    render(nothing, earlier);
    const firstVisit = turnTo(link);
    const paper = await loadPaper(blank).catch(() => null);
    if (link !== shown) return;
    if (!paper) return offerRetry();
    if (![paper.tasks, paper.proofs, paper.questions].flat().length) throw new LinkError(FOREIGN);

    /** @type {(progress: import("../progress/format.js").Progress) => Sitting[]} */
    const running = (progress) => Object.values(papersOf(progress)).filter(isSitting).filter((one) => isRunning(one, Date.now()));
    const isThis = (/** @type {Sitting} */ sitting) => linkOf(sitting) === link;
    function onStart() {
      dropLink();
      updateProgress((progress) => {
        const begun = running(progress).find(isThis);
        if (begun) takeInHand(progress, paperId(begun));
        else begin(progress, blank);
      });
      sync();
    }
    const open = running(readProgress());
    const kept = open.length ? "Your running paper is kept under “Your other papers”, and its clock runs on." : "";
    const words = open.some(isThis)
      ? { note: "You have started this paper, and its clock is running.", label: "Continue this paper" }
      : { note: `${CLOCK} ${kept}`, label: "Start this paper" };
    showCover(body, paper, blank, { ...words, onStart, onLeave: () => (dropLink(), sync()) });
    if (!firstVisit) focusPaper();
  }

  async function showStored() {
    render(earlierView(readProgress(), reopen), earlier);
    const sitting = currentSitting();
    if (stage(sitting) === shown) return sitting && view?.update(sitting);
    const firstVisit = turnTo(stage(sitting));
    if (!sitting) {
      if (isDamaged()) warn(DAMAGED);
      const text = `You get ${USUAL.minutes} minutes for 3 tasks, a proof and 6 questions. Then you see your points, your mistakes and what to reread. ${CLOCK}`;
      offer(text, "Start a mock exam", start);
      return body.append(fold);
    }

    const paper = await loadPaper(sitting).catch(() => null);
    const latest = currentSitting();
    if (view || !latest || stage(latest) !== stage(sitting) || shown !== stage(sitting)) return;
    if (!paper) return offerRetry();
    if (!latest.handedIn && Date.now() >= latest.deadline) return handIn(paper, latest);
    view = showPaper(body, paper, latest, { onNewPaper: start, fold });
    if (!firstVisit) focusPaper();
  }

  async function sync() {
    try {
      const blank = readLink(location.hash.slice(1));
      await (blank ? showLinked(blank) : showStored());
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      dropLink();
      await showStored();
      warn(error.message);
    }
  }

  guardDoubleTaps(element);
  onProgress(sync);
  addEventListener("hashchange", sync);
  await sync();
}
