// Keeps "0-1" on one line in cards, tasks and menus, as publish/site/line_breaks.py does in pages.

/** @param {Node} content */
export function keepWhole(content) {
  const texts = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = /** @type {Text} */ (texts.currentNode);
    const start = text.data.search(/\b\d-\d\b/);
    if (start < 0 || text.parentElement?.closest("code, math, svg, .bn-whole")) continue;
    const pair = text.splitText(start);
    pair.splitText("0-1".length);
    const span = Object.assign(document.createElement("span"), { className: "bn-whole" });
    pair.replaceWith(span);
    span.append(pair);
  }
}
