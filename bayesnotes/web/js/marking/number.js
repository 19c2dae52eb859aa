// Reads a number as a student types it. The text is parsed into a tree, and never run as code.
// Python has its own reader. Both are held to the cases in tests/typed_numbers.py.

import jsep from "jsep";
import { ambiguity } from "../ambiguity.js";
import { isClose } from "./tolerance.js";

const MAX_LENGTH = 60;
const MAX_EXPONENT = 60;

/**
 * `reading` shows how the text was understood, or says why it was not.
 * A number that was typed as digits has the `unit` of its last one, and is `cut` if dots follow.
 * @typedef {{value: number, reading: string, unit?: number, cut?: boolean}} Side
 * @typedef {Side & {state: "read" | "empty" | "unreadable"}} Reading
 */

/** An entry that cannot be marked. Its message tells the student what to change. */
export class Unreadable extends Error {}

/** @type {Record<string, number>} */
const CONSTANTS = { e: Math.E, pi: Math.PI };
/** @type {Record<string, (x: number) => number>} */
const FUNCTIONS = { ln: Math.log, exp: Math.exp, sqrt: Math.sqrt };
/** @type {Record<string, (a: number, b: number) => number>} */
const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => a ** b,
};

const EQUALS = /[=≈≃≅~∼][=≈~\s]*/;
/** The name in "R* = 1/9" or "P(Y=1 | X=0) = 0.2", with its sign; or the sign alone. */
const NAME = new RegExp(
  String.raw`^(?:(?:\p{L}|pi|eta|mu)_?[\d₀-₉]{0,2}(?:\^?\*)?(?:\([^()]+\))?\s*)?${EQUALS.source}`,
  "iu",
);
const DOTS = /(?<=[.,]\d+)\s*(?:\.{2,}|…)(?=\s*%?$)/;
const DIGITS = /^[-+−]?(?=[.,]?\d)\d*(?:[.,](\d*))?\s*(%?)$/;
const FRACTION_SIGN = /(?<![\d.,]\s*)(\d*)\s*([¼-¾⅐-⅞])(\s*%)?/g;

/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/[−–—‐‑]/g, "-"],
  [/\*\*/g, "^"],
  [/[×·⋅]/g, "*"],
  [/[÷⁄]/g, "/"],
  [/[[{]/g, "("],
  [/[\]}]/g, ")"],
  [/,/g, "."],
  [/²(?![\d²³])/g, "^2"],
  [/³(?![\d²³])/g, "^3"],
  [/√/g, "sqrt"],
  [/π/g, "pi"],
];
const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?(?:\s*%)?|ln|exp|sqrt|pi|e|[-+*/^()]/g;
const ATOM = String.raw`(?:percent\([^)]*\)|[\d.][^ ]*|e\b|pi)`;
const BARE_ARGUMENT = new RegExp(`(ln|exp|sqrt) (${ATOM}(?: \\^ (?:- )?${ATOM})?)`, "g");
const INCOMPLETE = "Something is missing: a number, a sign or a bracket.";

jsep.addBinaryOp("^", 11, true);

/**
 * @param {unknown} text such as "10/3", "3,33", "26%", "4 + ln 3", "2½" or "x = 1/3 ≈ 0.33"
 * @returns {Reading}
 */
export function readNumber(text) {
  const typed = typeof text === "string" ? text.trim() : "";
  if (!typed) return { state: "empty", value: NaN, reading: "" };
  try {
    if (typed.length > MAX_LENGTH) throw new Unreadable(`Use at most ${MAX_LENGTH} characters.`);
    return { state: "read", ...finest(typed.replace(NAME, "").split(EQUALS).map(readSide)) };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { state: "unreadable", value: NaN, reading: error.message };
  }
}

/**
 * @param {string} typed one side of a chain such as "1/3 = 0.33…"
 * @returns {Side}
 */
function readSide(typed) {
  const doubt = ambiguity(typed.replace(DOTS, ""));
  if (doubt) throw new Unreadable(doubt);
  const [text, cut] = [typed.trim().replace(DOTS, ""), DOTS.test(typed.trim())];
  const { value, shown } = calculate(parse(expression(tokens(text))));
  const [digits, places = "", percent] = DIGITS.exec(text) ?? [];
  const unit = digits ? 10 ** -(places.length + (percent ? 2 : 0)) : undefined;
  const reading = /^−?[\d.]+$/.test(shown) ? shown + (cut ? "…" : "") : `${shown} ${equals(value)}`;
  return { value, reading, unit, cut };
}

/**
 * The most exact side of a chain. The others must be the same number, rounded or cut short.
 * @param {Side[]} sides
 */
function finest(sides) {
  const [best] = sides.toSorted((a, b) => (a.unit ?? 0) - (b.unit ?? 0));
  const odd = sides.find((side) => {
    const rounded = side.value !== 0 && Math.abs(side.value - best.value) <= (side.unit ?? 0) * 0.500001;
    return !(rounded || isClose(side.value, best.value) || (side.value !== 0 && beginsWith(best.value, side)));
  });
  if (!odd) return best;
  throw new Unreadable(`The sides differ: one is ${showNumber(best.value)}, another ${showNumber(odd.value)}. Keep one.`);
}

/**
 * Whether the number's decimals begin with those that were typed, as 2/3 does with 0.66.
 * @param {number} number
 * @param {Side} typed
 */
export function beginsWith(number, { value, unit = 1 }) {
  const rest = (Math.abs(number) - Math.abs(value)) / unit;
  return unit < 1 && number * value >= 0 && rest > -1e-6 && rest < 1 - 1e-6;
}

/**
 * The values of several entries, all of which are needed.
 * @param {unknown[]} texts
 */
export function readAll(texts) {
  return texts.map(readNumber).map(({ state, value }) => {
    if (state === "empty") throw new Unreadable("Fill in every box.");
    if (state === "unreadable") throw new Unreadable("Correct the entry that could not be read.");
    return value;
  });
}

/** @param {number} value */
export function showNumber(value) {
  return String(Number(value.toPrecision(5))).replace("-", "−");
}

/** @param {number} value */
function equals(value) {
  const exact = Number(value.toPrecision(5)) === Number(value.toPrecision(14));
  return `${exact ? "=" : "≈"} ${showNumber(value)}`;
}

/** @param {string} typed */
function tokens(typed) {
  const spelt = typed.toLowerCase().replace(FRACTION_SIGN, (_, whole, sign, percent) => {
    const [top, bottom] = sign.normalize("NFKD").split("⁄").map(Number);
    return `(${Number(whole) * bottom + top}/${bottom * (percent ? 100 : 1)})`;
  });
  const text = SPELLINGS.reduce((it, [from, to]) => it.replace(from, to), spelt);
  if (/log|lg/.test(text)) throw new Unreadable("Write ln for the natural logarithm.");
  if (/[\d.]*\.\d*\./.test(text)) throw new Unreadable("A number has one decimal point or comma.");
  if (text.replace(TOKEN, "").trim()) {
    throw new Unreadable("Use numbers, + − × / ^, brackets, %, ln, sqrt, exp, e and pi.");
  }
  return [...text.matchAll(TOKEN)].map(([token]) => token);
}

/**
 * Spells out what handwriting leaves out: "2ln3" is 2 * ln(3).
 * @param {string[]} found
 */
function expression(found) {
  // In "100/3%" the whole fraction is a percentage.
  const [, fraction] = /^([-+ ]*[\d.][^ %]* \/ [-+ ]*[\d.][^ %]*)\s*%$/.exec(found.join(" ")) ?? [];
  if (fraction) return `percent(group(${fraction}))`;
  const spelt = found.map((token, index) => {
    const before = found[index - 1] ?? "";
    const afterValue = /^([\d.]|e$|pi|\))/.test(before);
    if (/^[\d.]/.test(token)) {
      // "1 1/2" and "1 000" have more than one meaning.
      if (afterValue) throw new Unreadable("Put a sign between two numbers.");
      return token.endsWith("%") ? `percent(${parseFloat(token)})` : token;
    }
    // jsep forgets plain brackets, but −2^2 and (−2)^2 differ.
    const own = token === "(" && !Object.hasOwn(FUNCTIONS, before) ? "group(" : token;
    return afterValue && /^[a-z(]/.test(token) ? `* ${own}` : own;
  });
  return spelt.join(" ").replace(BARE_ARGUMENT, "$1($2)");
}

/** @param {string} text */
function parse(text) {
  try {
    return jsep(text);
  } catch {
    throw new Unreadable(INCOMPLETE);
  }
}

/** @typedef {{value: number, shown: string}} Result */

/**
 * @param {any} node of jsep's tree
 * @returns {Result}
 */
function calculate(node) {
  const result = resultOf(node);
  if (!Number.isFinite(result.value)) throw new Unreadable(`${result.shown} has no finite value.`);
  return result;
}

/**
 * @param {any} node
 * @returns {Result}
 */
function resultOf(node) {
  if (node.type === "Literal") {
    const isZero = !/^[^e]*[1-9]/.test(node.raw);
    if (!isZero && Math.abs(Math.log10(node.value)) > MAX_EXPONENT) {
      throw new Unreadable(`Use 0, or a size from 1e-${MAX_EXPONENT} to 1e${MAX_EXPONENT}.`);
    }
    return { value: node.value, shown: String(node.value) };
  }
  if (node.type === "Identifier" && Object.hasOwn(CONSTANTS, node.name)) {
    return { value: CONSTANTS[node.name], shown: node.name.replace("pi", "π") };
  }
  if (node.type === "UnaryExpression") {
    const { value, shown } = calculate(node.argument);
    return node.operator === "-" ? { value: -value, shown: `−${shown}` } : { value, shown };
  }
  if (node.type === "BinaryExpression" && Object.hasOwn(OPERATORS, node.operator)) {
    return operation(node);
  }
  if (node.type === "CallExpression" && node.arguments.length === 1) {
    const { name } = node.callee;
    const { value, shown } = calculate(node.arguments[0]);
    if (name === "group") return { value, shown: `(${shown})` };
    if (name === "percent") return { value: value / 100, shown: `${shown}%` };
    if (Object.hasOwn(FUNCTIONS, name)) {
      return { value: FUNCTIONS[name](value), shown: `${name}(${shown})` };
    }
  }
  throw new Unreadable(INCOMPLETE);
}

/**
 * @param {any} node
 * @returns {Result}
 */
function operation(node) {
  const { operator, left, right } = node;
  if (operator === "^" && left.type === "UnaryExpression") {
    return calculate({ ...left, argument: { ...node, left: left.argument } });
  }
  const [a, b] = [calculate(left), calculate(right)];
  // Brackets show which way "1/2e" and "e^1/2" were taken.
  const unclear = operator === "*" ? "/" : operator === "/" && "^";
  const first = left.operator === unclear ? `(${a.shown})` : a.shown;
  const sign = { "+": " + ", "-": " − ", "*": " × " }[String(operator)] ?? operator;
  return { value: OPERATORS[operator](a.value, b.value), shown: first + sign + b.shown };
}
