// The review page between rounds: what is due, other ways to go through the deck.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { offerNextStep } from "../coach/offer.js";
import { isDate } from "../progress/format.js";
import { updateProgress } from "../progress/store.js";
import { counted, daysBetween, startOfDate, when } from "./calendar.js";
import { piles } from "./piles.js";

/** @typedef {import("../deck.js").Item} Item */
/** @typedef {import("../progress/format.js").Progress} Progress */
/** @typedef {{start: (items: Item[]) => void, filter: (lecture: string) => void}} Actions */

/** @type {HTMLElement | undefined} */
let step;

/**
 * @param {Item[]} deck
 * @param {string} lecture the id of one, or "" for all
 * @param {Progress} progress
 * @param {Actions} actions
 */
export function overview(deck, lecture, progress, { start, filter }) {
  const now = Date.now();
  const items = deck.filter((item) => !lecture || item.lecture.id === lecture);
  const sorted = piles(items, progress, now);
  /** @type {(label: string, pile: Item[]) => unknown} */
  const offer = (label, pile) => pile.length ? html`
    <button class="bn-button" @click=${() => start(pile)}>
      ${label} <span class="review-count">${pile.length}</span>
    </button>` : nothing;
  const waiting = [...sorted.due, ...sorted.unseen];
  return html`
    <div class="review-today" tabindex="-1">${waiting.length ? today(sorted, start, !progress.read) : done(sorted, now)}</div>
    <div class="review-offers">
      ${sorted.cards.every((card) => waiting.includes(card)) ? nothing : offer("All cards now", sorted.cards)}
      ${offer("Multiple choice", sorted.questions)} ${offer("Retry my mistakes", sorted.mistakes)}
    </div>
    <div class="review-settings">
      ${lectureField(deck, lecture, filter)} ${examField(progress.examDate)}
    </div>
    <p class="bn-hint" id="review-exam-hint" role="status">${examHint(progress.examDate, now)}</p>`;
}

/**
 * @param {ReturnType<typeof piles>} sorted
 * @param {Actions["start"]} start
 * @param {boolean} fromAnyPage
 */
function today({ due, unseen }, start, fromAnyPage) {
  const source = fromAnyPage ? ", in the order of the notes" : " from pages that you have read";
  const both = `${due.length} due again, then ${counted(unseen.length, "new card")}${source}`;
  const what = !unseen.length ? "Due again" : due.length ? both : `New cards${source}`;
  return html`
    <p class="review-headline">${due.length + unseen.length} to review</p>
    <p>${what}. Stop ${unseen.length && fromAnyPage ? "where your reading ends" : "whenever you like"}.</p>
    <button class="bn-button bn-button--primary" @click=${() => start([...due, ...unseen])}>
      Start review
    </button>`;
}

/**
 * @param {ReturnType<typeof piles>} sorted
 * @param {number} now
 */
function done({ nextDue, unread }, now) {
  const more = unread.length ? "New cards come as you read on." : "There are no cards here yet.";
  step ??= offerNextStep(document.createElement("div"));
  return html`
    <p class="review-headline">Done for now</p>
    <p>${nextDue ? `Your next review is ${when(nextDue, now)}.` : more}</p>
    ${step}`;
}

/**
 * @param {Item[]} deck
 * @param {string} chosen
 * @param {Actions["filter"]} filter
 */
function lectureField(deck, chosen, filter) {
  const titles = new Map(deck.map(({ lecture }) => [lecture.id, lecture.title]));
  return html`
    <div class="bn-field">
      <label for="review-lecture">Lecture</label>
      <select
        id="review-lecture"
        class="bn-input"
        @change=${(/** @type {{target: HTMLSelectElement}} */ { target }) => filter(target.value)}
      >
        ${[["", "All lectures"], ...titles].map(
          ([id, title]) => html`<option value=${id} ?selected=${id === chosen}>${title}</option>`,
        )}
      </select>
    </div>`;
}

/** @param {string | null} examDate */
function examField(examDate) {
  /** @param {{target: HTMLInputElement}} event */
  const save = ({ target: { value } }) =>
    updateProgress((progress) => {
      progress.examDate = isDate(value) ? value : null;
      progress.examDateAt = Math.max(Date.now(), (progress.examDateAt ?? 0) + 1);
    });
  return html`
    <label class="bn-field">
      Exam date
      <input
        class="bn-input"
        type="date"
        max="9999-12-31"
        aria-describedby="review-exam-hint"
        .value=${live(examDate ?? "")}
        @change=${save}
      />
    </label>`;
}

/**
 * @param {string | null} examDate
 * @param {number} now
 */
function examHint(examDate, now) {
  if (!examDate) return "Give your exam date, and every card comes back before that day.";
  const exam = startOfDate(examDate);
  const days = daysBetween(now, exam);
  if (days < 0) return "That day has passed, so cards follow their usual schedule.";
  if (days === 0) return "Your exam is today. Good luck!";
  if (days === 1) return "Your exam is tomorrow. What you review today comes back once more before it.";
  return `Your exam is ${when(exam, now)}. Every card comes back before that day.`;
}
