// The Markdown with TeX that `explain` writes, as the build would show it.
// Class names typed by a user reach this, so raw HTML stays text and only web links are links.

import { Marked } from "marked";
import temml from "temml";
import { keepWhole } from "./line-breaks.js";
import { watchScrollBoxes } from "./scroll-boxes.js";
import { siteUrl } from "./site.js";
import { typeset } from "./typeset.js";

const INLINE = /^\$((?:\\[^]|[^\\$])+)\$([.,;:?](?![\w.]))?/;
const DISPLAY = /^\$\$((?:\\[^]|[^\\$])+)\$\$/;

/** @param {string} text */
function escapeHtml(text) {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * One formula as HTML. Broken TeX shows as it is.
 * @param {RegExpExecArray} match
 * @param {boolean} displayMode
 */
function formula([source, body, punctuation = ""], displayMode) {
  // Left outside, a full stop could wrap onto a line of its own.
  const tex = body.trim().replace(/\s+/g, " ") + (punctuation && ` \\text{${punctuation}}`);
  try {
    return typeset(temml, tex, displayMode);
  } catch (error) {
    console.error(error);
    return `<code>${escapeHtml(source)}</code>`;
  }
}

/**
 * @param {"block" | "inline"} level
 * @param {RegExp} pattern
 * @param {RegExp} opening
 * @returns {import("marked").TokenizerAndRendererExtension}
 */
function formulas(level, pattern, opening) {
  const name = `formula ${level} ${pattern === DISPLAY}`;
  return {
    name,
    level,
    start: (text) => opening.exec(text)?.index,
    tokenizer(text) {
      const match = pattern.exec(text);
      return match ? { type: name, raw: match[0], match } : undefined;
    },
    renderer: ({ match }) => formula(match, pattern === DISPLAY),
  };
}

/** A tokenizer that finds nothing turns its piece of syntax off. */
const off = () => undefined;

const markdown = new Marked({
  extensions: [
    formulas("block", DISPLAY, /\n\$\$/),
    formulas("inline", INLINE, /\$/),
    formulas("inline", DISPLAY, /\$/),
  ],
  tokenizer: { html: off, tag: off, url: off, autolink: off, del: off },
  // The star of h^* must not end an emphasis around the formula.
  hooks: { emStrongMask: (text) => text.replace(/\$[^$]+\$/g, (tex) => tex.replace(/[*_]/g, "x")) },
  renderer: {
    image: ({ text }) => escapeHtml(text),
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      const address = webAddress(href);
      return address ? `<a href="${escapeHtml(address)}">${text}</a>` : text;
    },
  },
});

/** @param {string} href relative to the site's root */
function webAddress(href) {
  try {
    return /^https?:/.test(siteUrl(href)) ? siteUrl(href) : null;
  } catch {
    return null;
  }
}

/** @param {string} html */
function fragment(html) {
  const template = document.createElement("template");
  template.innerHTML = html.trim();
  const content = document.importNode(template.content, true);
  keepWhole(content);
  watchScrollBoxes(content);
  return content;
}

/**
 * Paragraphs, lists, tables and formulas.
 * @param {string} text
 * @returns {DocumentFragment}
 */
export function richText(text) {
  return fragment(markdown.parse(text, { async: false }));
}

/**
 * A line without a paragraph around it, for a label or a heading.
 * @param {string} text
 * @returns {DocumentFragment}
 */
export function inlineText(text) {
  return fragment(markdown.parseInline(text, { async: false }));
}
