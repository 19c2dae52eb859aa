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
    const listed = previewed(results.map(({ entry }) => entry), marked, answered);
    const items = (answered ? listed : listed.slice(0, MOST_NEAREST)).map((one) => item(one, marked));
    list.setAttribute("aria-label", answered ? "Results" : "Nearest passages");
    render(items, list);
    return { count: items.length, unknown, answered };
  };
}

/**
 * The entries with their previews. What a concept page and its lecture both say is listed once.
 * @param {Entry[]} entries
 * @param {Set<string>} marked
 * @param {boolean} answered
 */
function previewed(entries, marked, answered) {
  /** @type {{entry: Entry, source: string, shown: unknown}[]} */
  const listed = [];
  for (const entry of entries) {
    const own = preview(entry, marked, answered && listed.length < ANSWERED_IN_FULL);
    const said = listed.flatMap((other) => [other.source, other.entry.answer]).filter(Boolean);
    const isNew = !said.includes(own.source) && !said.includes(entry.answer);
    if (isNew || entry.kind === "row") listed.push({ entry, ...own });
  }
  return listed;
}

/**
 * @param {{entry: Entry, shown: unknown}} result
 * @param {Set<string>} marked
 */
function item({ entry, shown }, marked) {
  return html`<li class="md-search-result__item">
    <a href=${siteUrl(entry.url)} class="md-search-result__link md-typeset" tabindex="-1">
      <div class="bn-search-title">${typeset(entry.title, marked)}</div>
      <div class="bn-search-place">${entry.place}</div>
      <div class="bn-search-quote">${shown}</div>
    </a>
  </li>`;
}
