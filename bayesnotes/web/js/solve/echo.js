// A formula or calculation, typeset while it is typed. Only parsed tokens reach the TeX.

import temml from "temml";
import { typeset } from "../typeset.js";
import { parse } from "./expression.js";

/** @typedef {import("./expression.js").Expression} Expression */

/** A number or a fraction is as clear as it was typed. So are a letter, infinity and an unknown. */
const PLAIN = /^[-−+]?([\d.,\s]*(\/[\d\s]*)?%?|\p{L}|inf\w*|∞|\?)$/iu;

/** @type {(part: Expression) => boolean} */
const isAtom = ({ kind, parts, content = "" }) => kind === "abs" || (!parts && !/.[/eE]/.test(content));

/** @param {Expression} part */
const bracketed = (part) => `\\left(${tex(part)}\\right)`;

/** @type {(part: Expression, ...loose: string[]) => string} in brackets if it is of a loose kind */
const operand = (part, ...loose) => (["+", "-", ...loose].includes(part.kind) ? bracketed(part) : tex(part));

/** @param {string} typed such as "0,5", "1e-3" or the "1/2" of ½ */
function number(typed) {
  return typed
    .replace(",", ".")
    .replace(/(.+)\/(.+)/, "\\frac{$1}{$2}")
    .replace(/[eE]\+?(.+)/, "\\cdot 10^{$1}");
}

/** @type {(expression: Expression) => string} */
function tex({ kind, content = "", parts = [] }) {
  const [a, b] = parts;
  switch (kind) {
    case "number":
      return number(content);
    case "letter":
      return content;
    case "e":
      return "e";
    case "pi":
      return "\\pi";
    case "+":
    case "-":
      return `${tex(a)} ${kind} ${operand(b, "neg")}`;
    case "neg":
      return `-${operand(a, "neg")}`;
    case "*": {
      const right = operand(b, "neg");
      return `${operand(a)} ${/^([\d.]|\\frac)/.test(right) ? "\\cdot" : "\\,"} ${right}`;
    }
    case "/":
      return `\\frac{${tex(a)}}{${tex(b)}}`;
    case "^":
      return `{${isAtom(a) ? tex(a) : bracketed(a)}}^{${tex(b)}}`;
    case "sqrt":
      return `\\sqrt{${tex(a)}}`;
    case "abs":
      return `\\left\\lvert ${tex(a)}\\right\\rvert`;
    default:
      return `\\${kind}${bracketed(a)}`;
  }
}

/**
 * @param {string} text
 * @param {string} holds what the field is for
 * @returns {string} MathML, or dots that keep its place while it cannot be read
 */
export function echo(text, holds) {
  if (holds === "words" || holds === "rows" || PLAIN.test(text.trim())) return "";
  // A place may be a table's value, such as "hi" or "red", which is no product of letters,
  // or a point with several inputs, such as "1; 2".
  if (holds === "place" && (!/\d/.test(text) || /;|, /.test(text))) return "";
  const expression = parse(text);
  return expression ? typeset(temml, tex(expression), false) : "…";
}
