// Loads the index, and lists the passages that a query finds.

import { html, render } from "lit-html";

import { loadData, siteUrl } from "../site.js";
import { Engine } from "./engine.js";
import { preview, typeset } from "./preview.js";

/**
 * @typedef {import("./passages.js").Entry} Entry
 * @typedef {{count: number, unknown: string[], answered: boolean}} Outcome
 */

const SLICE_MS = 30;
const MOST_NEAREST = 4;
// Further down, a whole answer each would make the list hard to look through.
const ANSWERED_IN_FULL = 3;

/**
 * Gives the function that lists the results of a query.
 * @param {HTMLElement} list
 * @returns {Promise<(query: string) => Outcome>}
 */
export async function loadSearch(list) {
  const { entries, terms } = await loadData("search.json");
  const engine = new Engine(terms);
  let sliceStart = performance.now();
  for (const entry of entries) {
    engine.add(entry);
    if (performance.now() - sliceStart > SLICE_MS) {
      await new Promise((resume) => setTimeout(resume)); // the reader is typing meanwhile
      sliceStart = performance.now();
    }
  }
  return (query) => {
    const { results, marked, unknown, answered } = engine.search(query);
    const found = results.map(({ entry }) => entry).filter(isNew);
    const shown = answered ? found : found.slice(0, MOST_NEAREST);
    const items = shown.map((entry, at) => item(entry, marked, answered && at < ANSWERED_IN_FULL));
    list.setAttribute("aria-label", answered ? "Results" : "Nearest passages");
    render(items, list);
    return { count: shown.length, unknown, answered };
  };
}

/**
 * A concept page and its lecture state the same definition, which is listed once.
 * @param {Entry} entry
 * @param {number} at
 * @param {Entry[]} entries
 */
function isNew({ kind, answer }, at, entries) {
  return !answer || kind === "row" || entries.findIndex((other) => other.answer === answer) === at;
}

/**
 * @param {Entry} entry
 * @param {Set<string>} marked
 * @param {boolean} inFull
 */
function item(entry, marked, inFull) {
  return html`<li class="md-search-result__item">
    <a href=${siteUrl(entry.url)} class="md-search-result__link md-typeset" tabindex="-1">
      <div class="bn-search-title">${typeset(entry.title, marked)}</div>
      <div class="bn-search-place">${entry.place}</div>
      <div class="bn-search-quote">${preview(entry, marked, inFull)}</div>
    </a>
  </li>`;
}
