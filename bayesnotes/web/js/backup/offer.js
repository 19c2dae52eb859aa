// Asks the browser to keep progress for good. If it will not, offers the student a backup.

import { html } from "lit-html";
import { SECTIONS } from "../progress/format.js";
import { isRunning } from "../progress/papers.js";
import { readProgress } from "../progress/store.js";
import { siteUrl } from "../site.js";
import { closeCard, isCardOpen, isTyping, showCard } from "./card.js";
import { backUp } from "./share.js";
import { lastTime, noteTime } from "./times.js";
import { isAppleApp } from "./watch.js";

/** @typedef {import("../progress/format.js").Progress} Progress */

const DAY = 86_400_000;
const QUIET = 3 * DAY;
const PAUSE = 2000;
/** About how many minutes one record takes. */
const MINUTES = { cards: 1, questions: 1, tasks: 5, proofs: 5 };
const WORTH_A_BACKUP = 10;

let pause = 0;

/** @param {number} opened when this page was: a student who only reads is left alone */
export function afterWork(opened) {
  clearTimeout(pause);
  const progress = readProgress();
  if (isRunning(progress.exam, Date.now())) return closeCard();
  if (isQuietOver("persistence-asked")) {
    noteTime("persistence-asked"); // Firefox puts the question to the student
    navigator.storage?.persist?.();
  }
  if (minutesSince(opened, progress) && isBackupDue(progress)) pause = setTimeout(offer, PAUSE);
}

/** @param {import("./times.js").Occasion} occasion */
const isQuietOver = (occasion) => Date.now() - lastTime(occasion) > QUIET;

/** @param {Progress} progress */
const isBackupDue = (progress) =>
  isQuietOver("backup-answered") &&
  minutesSince(lastTime("backup-answered"), progress) >= WORTH_A_BACKUP;

/** @type {(time: number, progress: Progress) => number} */
function minutesSince(time, progress) {
  let minutes = 0;
  for (const section of SECTIONS) {
    const results = Object.values(progress[section]).filter(
      (record) => record.at >= time && (record.grade ?? record.right ?? record.points ?? null) !== null,
    );
    minutes += results.length * MINUTES[section];
  }
  return minutes;
}

async function offer() {
  if (isAppleApp() || (await navigator.storage?.persisted?.())) return;
  const progress = readProgress();
  if (isCardOpen() || isRunning(progress.exam, Date.now()) || !isBackupDue(progress)) return;
  if (isTyping() || document.querySelector(".review-bar")) {
    pause = setTimeout(offer, PAUSE);
    return;
  }
  showCard(html`
    <p>
      A browser may erase your progress; Safari does after a week away. Keep a backup, or
      <a href=${siteUrl("offline/#install")} @click=${answered}>install the notes</a>.
    </p>
    <div class="bn-row">
      <button class="bn-button bn-button--primary" @click=${onBackUp}>Back up</button>
      <button class="bn-button" @click=${answered}>Not now</button>
    </div>`);
}

function answered() {
  noteTime("backup-answered");
  closeCard();
}

async function onBackUp() {
  const name = await backUp();
  if (!name) return;
  noteTime("backup-answered");
  showCard(html`
    <p>Your backup is ${name}. To use it, <a href=${siteUrl("review/#progress")}>import it</a>.</p>
    <button class="bn-button" @click=${closeCard}>Close</button>`);
}
