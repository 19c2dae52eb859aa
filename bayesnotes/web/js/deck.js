// The cards, questions and exercises of all pages, as publish/site/deck.py gathers them.

import { keepWhole } from "./line-breaks.js";
import { loadData, siteUrl } from "./site.js";

/**
 * Addresses are relative to the site's root.
 * @typedef {object} Item
 * @property {string} id
 * @property {"card" | "question" | "exercise"} kind
 * @property {{id: string, title: string}} lecture
 * @property {{title: string, url: string}} topic the section that it tests
 * @property {string} url where it stands
 * @property {string} html
 * @property {string[]} [variants] the names of a question's forms with fresh numbers
 * @property {string} skill the id of the skill that it counts towards
 * @property {boolean} [optional]
 */

/** @returns {Promise<Item[]>} */
export function loadDeck() {
  return loadData("deck.json");
}

/** @returns {Promise<Record<string, Record<string, string>>>} Each variant's HTML, by id and name. */
export function loadVariants() {
  return loadData("variants.json");
}

/**
 * A fresh copy of the block, for any page. No component is mounted on it.
 * @param {Item} item
 */
export function blockElement(item) {
  const template = document.createElement("template");
  template.innerHTML = item.html;
  keepWhole(template.content);
  for (const [tag, attribute] of [["a", "href"], ["img", "src"]]) {
    for (const element of template.content.querySelectorAll(`${tag}[${attribute}]`)) {
      element.setAttribute(attribute, siteUrl(element.getAttribute(attribute) ?? ""));
    }
  }
  const block = /** @type {HTMLElement} */ (template.content.firstElementChild);
  delete block.dataset.component;
  return document.adoptNode(block);
}
