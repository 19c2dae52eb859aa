// Loads the index, and lists results in Material's markup.

import { html, render } from "lit-html";

import { loadData, siteUrl } from "../site.js";
import { Engine } from "./engine.js";
import { opening, passage, typeset } from "./preview.js";

const SLICE_MS = 30;

/**
 * Gives the function that lists the results of a query and returns their number.
 * @param {HTMLElement} list
 * @returns {Promise<(query: string) => number>}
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
    const { results, marked } = engine.search(query);
    const items = results.map(
      ({ entry, score }) =>
        html`<li class="md-search-result__item">
          ${link(entry, score, true, marked)}
        </li>`,
    );
    render(items, list);
    return results.length;
  };
}

/**
 * @param {import("./engine.js").Entry} entry
 * @param {number} score
 * @param {boolean} leads
 * @param {Set<string>} marked
 */
function link(entry, score, leads, marked) {
  const title = typeset(entry.title, marked);
  const text = entry.url.includes("#") ? passage(entry.text, marked) : opening(entry.text);
  return html`<a href=${siteUrl(entry.url)} class="md-search-result__link" tabindex="-1">
    <article class="md-search-result__article md-typeset" data-md-score=${score.toFixed(2)}>
      ${leads
        ? html`<div class="md-search-result__icon md-icon"></div>
            <h1>${title}</h1>`
        : html`<h2>${title}</h2>`}
      ${entry.place ? html`<p class="bn-search-place">${entry.place}</p>` : ""}
      ${text ? html`<p>${typeset(text, marked)}</p>` : ""}
    </article>
  </a>`;
}
