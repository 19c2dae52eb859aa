// Marks the passage that a search result quoted, on the page that the result opens.

import { recall, remember } from "../remember.js";

const KEY = "bayesnotes-passage";
const MARK = "bn-found";
const HEADINGS = "h1, h2, h3, h4";

/**
 * Call this before going to a result's address.
 * @param {string} address
 * @param {string} quote what the result showed of the passage
 */
export const expectPassage = (address, quote) => remember("sessionStorage", KEY, { address, quote });

/**
 * Marks the expected passage if it is at this address, and gives it.
 * @param {Element | null} target the element that the address names
 */
export function markPassage(target) {
  for (const old of document.querySelectorAll(`.${MARK}`)) old.classList.remove(MARK);
  const { address, quote = "" } = recall("sessionStorage", KEY) ?? {};
  const start = target ?? document.querySelector(".md-content h1");
  if (address !== location.href || !start) return undefined;
  const passage = start.matches(HEADINGS) ? quotedPart(start, start.nextElementSibling, quote) : start;
  passage.classList.add(MARK);
  return passage;
}

/** @param {string} text */
function wordPairs(text) {
  const words = text.match(/[a-z]{2,}/gi) ?? [];
  return words.slice(1).map((word, at) => `${words[at]} ${word}`);
}

/**
 * The part that holds most of the quote's start. Of a tall part, it is the paragraph.
 * @param {Element} whole the heading or block, which is given if no part holds any
 * @param {Element | null} first its first part
 * @param {string} quote
 * @returns {Element}
 */
function quotedPart(whole, first, quote) {
  const sought = wordPairs(quote).slice(0, 8);
  let best = { part: whole, shared: 0 };
  for (let part = first; part && !part.matches(HEADINGS); part = part.nextElementSibling) {
    const own = new Set(wordPairs(part.textContent ?? ""));
    const shared = sought.filter((pair) => own.has(pair)).length;
    if (shared > best.shared) best = { part, shared };
  }
  const isTall = best.part.clientHeight > innerHeight / 2 && best.part.matches("div, ul, ol");
  return best.shared && isTall ? quotedPart(best.part, best.part.firstElementChild, quote) : best.part;
}
