// One round through a pile: show an item, take the grade, and repeat what is still being learnt.

import { html, nothing, render } from "lit-html";
import { ask } from "../components/question.js";
import { blockElement } from "../deck.js";
import { readProgress, updateProgress } from "../progress/store.js";
import { siteUrl } from "../site.js";
import { when } from "./calendar.js";
import { AGAIN, dueAt, GOOD, graded, memoryOf } from "./schedule.js";

/** @typedef {import("../deck.js").Item} Item */
/** @typedef {import("../progress/format.js").Memory} Memory */

const GRADES = ["Again", "Hard", "Good", "Easy"];

export class Round {
  /** @type {{queue: Item[], memory: Memory | undefined} | undefined} Before the last grade. */
  #previous;
  #revealed = false;
  #status = "";
  #keys = new AbortController();
  /** @type {HTMLElement} */
  #block = document.createElement("div");

  /**
   * @param {HTMLElement} element
   * @param {Item[]} items
   * @param {Record<string, Record<string, string>>} variants
   * @param {() => void} onEnd
   */
  constructor(element, items, variants, onEnd) {
    this.element = element;
    this.queue = items;
    this.size = items.length;
    this.variants = variants;
    this.onEnd = onEnd;
    addEventListener("keydown", (event) => this.#onKey(event), { signal: this.#keys.signal });
    this.#show();
  }

  get #item() {
    return this.queue[0];
  }

  /**
   * Each answer moves a question on to its next variant.
   * @param {Item} item
   */
  #withFreshNumbers(item) {
    const forms = Object.values(this.variants[item.id] ?? {});
    const answers = memoryOf(item, readProgress())?.reps ?? 0;
    return forms.length ? { ...item, html: forms[answers % forms.length] } : item;
  }

  #show() {
    if (!this.queue.length) return this.#end();
    this.#revealed = false;
    const block = (this.#block = blockElement(this.#withFreshNumbers(this.#item)));
    if (this.#item.kind === "question") ask(block, (right) => this.#answer(right));
    else block.addEventListener("toggle", () => this.#reveal(), { once: true });
    for (const link of block.querySelectorAll("a")) link.target = "_blank"; // or the round would end
    block.tabIndex = -1;
    this.#draw();
    this.element.scrollIntoView({ block: "start", behavior: "instant" });
    block.focus({ preventScroll: true });
  }

  #end() {
    this.#keys.abort();
    this.onEnd();
  }

  #reveal() {
    if (this.#revealed || !this.#block.hasAttribute("open")) return;
    this.#revealed = true;
    this.#status = "Answer shown. Grade yourself from 1, again, to 4, easy.";
    this.#draw();
    this.#block.focus({ preventScroll: true });
  }

  /** The one big button: it shows a card's answer, or leaves an answered question. */
  #proceed() {
    if (this.#item.kind === "card") {
      this.#block.setAttribute("open", "");
      this.#reveal();
    } else if (this.#revealed) {
      this.queue = this.queue.slice(1);
      this.#show();
    }
  }

  /**
   * Saves a grade, and says whether the item is due again at once.
   * @param {number} grade
   */
  #record(grade) {
    const [item, now] = [this.#item, Date.now()];
    let due = now;
    updateProgress((progress) => {
      const memory = memoryOf(item, progress);
      this.#previous = item.kind === "card" ? { queue: this.queue, memory } : undefined;
      progress.cards[item.id] = graded(item, memory, grade, now);
      if (item.kind === "question") progress.questions[item.id] = { right: grade > AGAIN, at: now };
      due = dueAt(progress.cards[item.id], progress.examDate, now);
    });
    this.#status = `That ${item.kind} comes back ${returnsAt(due, now)}.`;
    return due <= now;
  }

  /** @param {number} grade */
  #grade(grade) {
    const again = this.#record(grade) ? [this.#item] : [];
    this.queue = [...this.queue.slice(1), ...again];
    this.#show();
  }

  /** @param {boolean} right */
  #answer(right) {
    this.#record(right ? GOOD : AGAIN);
    this.#revealed = true;
    this.#draw();
    if (!right) this.#block.querySelector(".option.right")?.setAttribute("open", "");
  }

  #undo() {
    if (!this.#previous) return;
    const { queue, memory } = this.#previous;
    updateProgress(({ cards }) => (memory ? (cards[queue[0].id] = memory) : delete cards[queue[0].id]));
    [this.queue, this.#previous, this.#status] = [queue, undefined, "Your grade is taken back."];
    this.#show();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, textarea")) return;
    const number = /^[1-9]$/.test(event.key) && !event.repeat ? Number(event.key) : 0;
    const isCard = this.#item.kind === "card";
    if (event.key === " ") {
      // Buttons and unchosen options keep their own use of the key, and a long answer scrolls.
      const answered = this.#revealed && !isCard;
      if (target.closest(answered ? "button, details:not([open])" : "button, summary")) return;
      if (this.#revealed === isCard) return;
      event.preventDefault();
      if (!event.repeat) this.#proceed();
    } else if (number && !isCard) {
      /** @type {NodeListOf<HTMLElement>} */
      const options = this.#block.querySelectorAll(".option > summary");
      options[number - 1]?.click();
    } else if (number && this.#revealed && number <= GRADES.length) {
      this.#grade(number);
    }
  }

  #draw() {
    const { topic } = this.#item;
    const linked = [...this.#block.querySelectorAll("a")].some(({ href }) => href === siteUrl(topic.url));
    const reread = html`
      <p class="review-source bn-hint">
        Reread: <a href=${siteUrl(topic.url)} target="_blank">${topic.title}</a> (new tab)
      </p>`;
    // The section's title could give the answer away.
    const readFirst = html`
      <p class="review-source bn-hint">
        New to you? <a href=${siteUrl(topic.url)} target="_blank">Read the section first</a> (new tab)
      </p>`;
    const source = this.#revealed ? !linked && reread : !memoryOf(this.#item, readProgress()) && readFirst;
    render(
      html`
        <div class="review-bar">
          <progress aria-label="Round" max=${this.size} value=${this.size - this.queue.length}></progress>
          <span class="review-left">${this.queue.length} left</span>
          <button class="bn-button" ?disabled=${!this.#previous} @click=${() => this.#undo()}>Undo</button>
          <button class="bn-button" @click=${() => this.#end()}>Stop</button>
        </div>
        <div class="review-item">${this.#block} ${source || nothing}</div>
        <div class="review-actions">${this.#actions()}</div>
        <span class="bn-visually-hidden" role="status">${this.#status}</span>`,
      this.element,
    );
  }

  #actions() {
    const isCard = this.#item.kind === "card";
    if (isCard && this.#revealed) return this.#gradeButtons();
    if (!isCard && !this.#revealed) return html`<p class="bn-hint">Your first choice counts.</p>`;
    return html`
      <button class="bn-button bn-button--primary" aria-keyshortcuts="Space" @click=${() => this.#proceed()}>
        <span>${isCard ? "Show answer" : "Next"} <kbd aria-hidden="true">space</kbd></span>
      </button>`;
  }

  #gradeButtons() {
    const [progress, now] = [readProgress(), Date.now()];
    const memory = memoryOf(this.#item, progress);
    return GRADES.map((name, index) => {
      const grade = index + 1;
      const due = dueAt(graded(this.#item, memory, grade, now), progress.examDate, now);
      return html`
        <button class="bn-button" data-grade=${grade} aria-keyshortcuts=${grade} @click=${() => this.#grade(grade)}>
          <span>${name} <kbd aria-hidden="true">${grade}</kbd></span>
          <small>${returnsAt(due, now)}</small>
        </button>`;
    });
  }
}

/**
 * @param {number} due
 * @param {number} now
 */
function returnsAt(due, now) {
  return due <= now ? "this round" : when(due, now);
}
