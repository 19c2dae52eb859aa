// What the decision explorer shows, and its address. docs/explore/decision.md states the format.

import { Unreadable } from "../marking/number.js";
import { checkRange, numberInAddress, written } from "./numbers.js";

/** @import { Density, Problem } from "../model/model.js" */
/**
 * @typedef {{kind: string, values: number[]}} Shape
 * @typedef {object} Setting
 * @property {Shape[]} shapes of class 0 and class 1
 * @property {string[]} names none, or one for each class
 * @property {number} prior of class 1
 * @property {number} miss
 * @property {number} falseAlarm
 * @property {number | null} t the reader's own threshold
 */

export const DECISION_PAGE = "explore/decision/";
export const KEYS = ["class0", "class1", "names", "prior", "miss", "false-alarm", "t"];
const LARGEST = 1e6;
const NARROWEST = 0.001;
const LONGEST_NAME = 12;

/** @type {Record<string, {title: string, parts: string[]}>} */
export const SHAPES = {
  normal: { title: "Gaussian", parts: ["Mean", "Spread σ"] },
  box: { title: "Box", parts: ["Left end", "Right end"] },
  triangle: { title: "Triangle", parts: ["Left end", "Peak", "Right end"] },
};

/**
 * The setting itself, or an `Unreadable` that says what is wrong with it.
 * @param {Setting} setting
 */
export function checked(setting) {
  const { shapes, names, prior, miss, falseAlarm, t } = setting;
  checkRange(prior, 0, 1, "The prior");
  for (const cost of [miss, falseAlarm]) checkRange(cost, 0, LARGEST, "A cost");
  checkRange(t ?? 0, -LARGEST, LARGEST, "The threshold");
  for (const { kind, values } of shapes) {
    for (const value of values) checkRange(value, -LARGEST, LARGEST, "A density's numbers");
    if (kind === "normal") checkRange(values[1], NARROWEST, LARGEST, "The spread");
    else if (values[values.length - 1] - values[0] < NARROWEST * (1 - 1e-6)) {
      throw new Unreadable(`The right end must lie at least ${NARROWEST} right of the left end.`);
    }
    if (kind === "triangle") checkRange(values[1], values[0], values[2], "The peak");
  }
  const fits = names.every((name) => name && name.length <= LONGEST_NAME);
  if (names.length && !(fits && names.length === 2 && names[0] !== names[1])) {
    throw new Unreadable(`Give two different names of at most ${LONGEST_NAME} characters.`);
  }
  return setting;
}

/**
 * @param {URLSearchParams} query
 * @param {Setting} [usual] gives the classes if the address has neither
 */
export function readSetting(query, usual) {
  const kept = query.has("class0") || query.has("class1") ? undefined : usual;
  /** @type {(key: string, otherwise: string) => number} */
  const number = (key, otherwise) => numberInAddress(query.get(key) ?? otherwise, `“${key}”`);
  const names = query.get("names")?.split(",");
  return checked({
    shapes: kept?.shapes ?? ["class0", "class1"].map((key) => readShape(query.get(key), key)),
    names: names?.map((name) => name.trim()) ?? kept?.names ?? [],
    prior: number("prior", "1/2"),
    miss: number("miss", "1"),
    falseAlarm: number("false-alarm", "1"),
    t: query.has("t") ? number("t", "") : null,
  });
}

/** @type {(text: string | null, key: string) => Shape} */
function readShape(text, key) {
  const [, kind = "", rest = ""] = /^\s*(\w+):(.*)$/.exec(text?.toLowerCase() ?? "") ?? [];
  const parts = rest.split(",");
  if (!Object.hasOwn(SHAPES, kind) || parts.length !== SHAPES[kind].parts.length) {
    throw new Unreadable(`“${key}” must look like normal:2,1 or box:0,4 or triangle:0,2,4.`);
  }
  return { kind, values: parts.map((part) => numberInAddress(part, `Each part of “${key}”`)) };
}

/**
 * The query of a setting's address. It leaves out what goes without saying.
 * @param {Setting} setting
 */
export function writeSetting({ shapes, names, prior, miss, falseAlarm, t }) {
  const parts = shapes.map(
    ({ kind, values }, y) => `class${y}=${kind}:${values.map((value) => written(value))}`,
  );
  if (names.length) parts.push(`names=${names.map(encodeURIComponent)}`);
  if (prior !== 0.5) parts.push(`prior=${written(prior)}`);
  if (miss !== 1) parts.push(`miss=${written(miss)}`);
  if (falseAlarm !== 1) parts.push(`false-alarm=${written(falseAlarm)}`);
  if (t !== null) parts.push(`t=${written(t)}`);
  return parts.join("&");
}

/** @type {(setting: Setting) => Problem} */
export function problemOf({ shapes, prior, miss, falseAlarm }) {
  const classes = shapes.map((shape, y) => ({
    name: String(y),
    prior: y ? prior : 1 - prior,
    density: densityOf(shape),
  }));
  return { classes, actions: ["0", "1"], loss: [[0, falseAlarm], [miss, 0]] };
}

/** @type {(shape: Shape) => Density} */
function densityOf({ kind, values }) {
  if (kind === "normal") return { kind, mean: values[0], sd: values[1] };
  const width = values[values.length - 1] - values[0];
  const heights = kind === "box" ? [1, 1] : [0, 2, 0];
  return { kind: "piecewise_linear", points: values.map((x, n) => [x, heights[n] / width]) };
}

/**
 * The stretch of the x-axis that holds all of a shape that can be seen.
 * @param {Shape} shape
 * @param {number} [spreads] how far a Gaussian reaches
 */
export function extent({ kind, values }, spreads = 3.5) {
  if (kind !== "normal") return [values[0], values[values.length - 1]];
  return [values[0] - spreads * values[1], values[0] + spreads * values[1]];
}

/**
 * A shape of another kind in about the same place.
 * @type {(shape: Shape, kind: string) => Shape}
 */
export function reshaped(shape, kind) {
  const [low, high] = extent(shape, 2);
  const middle = (low + high) / 2;
  if (kind === "normal") return { kind, values: [middle, Math.max((high - low) / 4, NARROWEST)] };
  return { kind, values: kind === "box" ? [low, high] : [low, middle, high] };
}
