// The decision explorer's panels beyond the lecture: the ROC curve, and the risk against the prior.

import { least } from "d3-array";
import { lineOf, minimax, riskAt, riskByPrior, roc } from "../model/likelihood-tests.js";
import { evaluate } from "../model/model.js";
import { rounded, roundUp } from "./numbers.js";

/** @import { Axis, Mark, Panel } from "../chart/figure.js" */
/** @import { Problem, Rule } from "../model/model.js" */
/** @import { Study } from "./decision-panels.js" */

/** The Bayes rule keeps its marker. Minimax is a square, in a colour that no class or rule has. */
const [BAYES, MINIMAX] = [4, 11];

/**
 * Keeps the last result, which neither the prior nor the threshold changes.
 * @template Result
 * @param {(problem: Problem) => Result} compute
 * @returns {(problem: Problem) => Result}
 */
function remembered(compute) {
  /** @type {{key: string, result: Result} | undefined} */
  let last;
  return (problem) => {
    const key = JSON.stringify([problem.classes.map(({ density }) => density), problem.loss]);
    if (last?.key !== key) last = { key, result: compute(problem) };
    return last.result;
  };
}

const rocOf = remembered((problem) => ({ ...roc(problem), top: minimax(problem) }));
const risksOf = remembered(riskByPrior);

/** @type {(label: string) => Axis} */
const shareAxis = (label) => ({ label, low: 0, high: 1, ticks: [0, 0.5, 1].map((at) => [at, String(at)]) });

/** @type {(problem: Problem, rule: Rule) => number[]} The false-alarm rate and the hit rate. */
const rocPoint = (problem, rule) => evaluate(problem, rule).rates.map((row) => row[1]);

/** @type {(study: Study, x: number, y: number) => number} The one that comes nearest to a point of the ROC panel. */
export function nearestThreshold(study, x, y) {
  const distances = study.xs.map((t) => {
    const [falseAlarms, hits] = rocPoint(study.problem, study.cutAt(t));
    return { t, distance: Math.hypot(falseAlarms - x, hits - y) };
  });
  return least(distances, ({ distance }) => distance)?.t ?? NaN;
}

/** @type {(study: Study, top: number[], place: (rule: Rule) => number[]) => Mark[]} */
function dots({ rules, shown, setting }, top, place) {
  return [
    { kind: "Dots", colour: MINIMAX, label: "minimax", points: [top] },
    { kind: "Dots", colour: BAYES, label: "Bayes", points: [place(rules.Bayes)] },
    { kind: "Dots", colour: "accent", label: "your t", points: setting.t === null ? [] : [place(shown)] },
  ];
}

/** @type {(study: Study) => Panel & {reading: string}} */
export function rocPanel(study) {
  const { problem, shown, setting } = study;
  const { points, auc, top } = rocOf(problem);
  const [falseAlarms, hits] = rocPoint(problem, shown);
  // If one mistake is free, the minimax rule always risks that one.
  const [x, y] = !setting.miss ? [0, 0] : !setting.falseAlarm ? [1, 1] : [top.falseAlarmRate, 1 - top.missRate];
  return {
    square: true,
    x: shareAxis("false-alarm rate"),
    y: shareAxis("hit rate"),
    marks: [
      { kind: "Curve", points, label: "ROC curve" },
      { kind: "Curve", points: [[0, 0], [1, 1]], colour: "muted", faint: true, label: "guessing" },
      ...dots(study, [x, y], (rule) => rocPoint(problem, rule)),
    ],
    reading: `${setting.t === null ? "Bayes" : "Your"} rule: false-alarm rate ${rounded(falseAlarms)}, hit rate ${rounded(hits)}.
      Minimax: ${rounded(x)} and ${rounded(y)}. Area under the curve ≈\u00a0${auc.toFixed(2)}.`,
  };
}

/** @type {(study: Study) => Panel & {reading: string}} */
export function priorPanel(study) {
  const { problem, shown, setting } = study;
  const { points, top } = risksOf(problem);
  const line = lineOf(problem, shown);
  const { start, end } = line;
  const highest = Math.max(1.5 * top.risk, shown.risk);
  const high = highest < 1e-100 ? 1 : roundUp(highest);
  // The line stops at the frame: its far end may be a million frames higher.
  const ends = [0, 1].map((at) => (riskAt(line, at) <= high ? [at, riskAt(line, at)] : [(high - start) / (end - start), high]));
  const whose = setting.t === null ? "Bayes" : "Your";
  return {
    square: true,
    x: shareAxis(`prior of ${setting.names[1] ?? "class 1"}`),
    y: { label: "risk", low: 0, high },
    marks: [
      { kind: "Guide", at: setting.prior, colour: "muted" },
      { kind: "Curve", points, label: "Bayes risk" },
      { kind: "Curve", points: ends, colour: "accent", label: setting.t === null ? "this rule" : "your rule" },
      ...dots(study, [top.prior, top.risk], (rule) => [setting.prior, evaluate(problem, rule).risk]),
    ],
    reading: `${whose} rule, kept for every prior: worst risk ${rounded(Math.max(start, end))}.
      Minimax: risk ${rounded(top.risk)}, the Bayes risk at prior ${rounded(top.prior)}.`,
  };
}
