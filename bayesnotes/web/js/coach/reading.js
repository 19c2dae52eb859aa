// Notices when a lecture page has been read: most of its text was on the screen for long enough,
// or the student answered something on it.

import { hasProgress, onProgress, readProgress, updateProgress } from "../progress/store.js";
import { recall, remember } from "../remember.js";
import { siteUrl, storageKey } from "../site.js";

/** A quick reader's pace. Scrolling faster is a glance. */
const WORDS_A_SECOND = 8;
/** Leaves room for skipping a proof or a table, but is more than one screen holds. */
const SHARE = 0.6;

/** @type {(url: string) => string} A page's address from the site's root. */
export const pageAt = (url) => url.replace(siteUrl(""), "").replace(/(index\.html)?([?#].*)?$/, "");

/** @param {string} page an address from the site's root */
export function markRead(page) {
  updateProgress((progress) => (progress.read = { ...progress.read, [page]: { at: Date.now() } }));
}

/**
 * @param {HTMLElement} article
 * @param {string} page
 */
export function watchReading(article, page) {
  const opened = Date.now();
  if (hasProgress() && readProgress().read?.[page]) return;
  const blocks = [...article.children].filter((block) => block instanceof HTMLElement);
  // What is folded away is not asked for.
  const words = blocks.map((block) => block.innerText.match(/\p{L}{2,}/gu)?.length ?? 0);
  const key = storageKey(`reading:${page}`);
  const taken = recall("sessionStorage", key, { once: true }) ?? []; // the words read of each block on the last visit
  const left = words.map((count, place) => count - (taken[place] ?? 0));

  function second() {
    if (document.hidden) return;
    let budget = WORDS_A_SECOND;
    blocks.forEach((block, place) => {
      const { top, bottom, height } = block.getBoundingClientRect();
      if (Math.min(bottom, innerHeight) - Math.max(top, 0) < Math.min(height, innerHeight) / 2) return;
      const share = Math.min(budget, left[place]);
      left[place] -= share;
      budget -= share;
    });
    const [unread, all] = [left, words].map((counts) => counts.reduce((sum, count) => sum + count, 0));
    if (unread <= (1 - SHARE) * all) finish();
  }

  function finish() {
    clearInterval(clock);
    stopListening();
    removeEventListener("pagehide", keep);
    markRead(page);
  }

  /** Following a link and coming back loses nothing. */
  function keep() {
    remember("sessionStorage", key, words.map((count, place) => count - left[place]));
  }

  const clock = setInterval(second, 1000);
  addEventListener("pagehide", keep);
  let touched = false; // if not, an answer comes from another tab
  for (const type of ["click", "keydown"]) article.addEventListener(type, () => (touched = true), true);
  const stopListening = onProgress(({ questions, tasks }) => {
    const answers = Object.entries({ ...questions, ...tasks }).filter(([, it]) => (it.right ?? it.points ?? null) !== null);
    if (touched && answers.some(([id, { at }]) => at >= opened && document.getElementById(id))) finish();
  });
}
