// TeX to MathML. The build runs this file too (publish/markdown/formulas.py), so it imports nothing.

/**
 * @param {typeof import("temml").default} temml
 * @param {string} tex
 * @param {boolean} displayMode
 * @returns {string}
 */
export function typeset(temml, tex, displayMode) {
  const math = temml
    // `wrap` lets a long inline formula break after an operator on a phone.
    .renderToString(tex, { displayMode, throwOnError: true, wrap: "tex" })
    // A page translator would take `E` or `sign` for a word.
    .replace("<math", '<math translate="no"')
    // WebKit spaces a sign that stands alone, as in R^*, like one between two terms.
    .replace(/<mo form="prefix" stretchy="false"(?![^>]*space=)/g, '$& lspace="0em" rspace="0em"');
  return displayMode ? `<div class="formula">${math}</div>` : math;
}
