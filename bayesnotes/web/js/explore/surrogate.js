// The surrogate explorer: four losses, and the Bayes predictor of each at one posterior η.

import { range } from "d3-array";
import { html } from "lit-html";
import { SURROGATES, conditionalRisk } from "../model/surrogates.js";
import { Explorer, table } from "./explorer.js";
import { checkRange, numberInAddress, rounded, written } from "./numbers.js";

/** @import { Axis, Mark, Panel } from "../chart/figure.js" */
/** @import { Surrogate } from "../model/surrogates.js" */

const PANELS = { losses: "Losses against the margin", scores: "Bayes predictors against η" };
/** Colours 0 and 1 are left to the two classes. */
const LOSSES = Object.entries(SURROGATES).map(([label, loss], n) => ({ label, loss, colour: n + 2 }));
const SAMPLES = 120;

/** @param {HTMLElement} element */
export function start(element) {
  new Explorer(element, {
    page: "explore/surrogates/",
    keys: ["eta"],
    panels: PANELS,
    height: 136,
    read(query, /** @type {number | undefined} */ usual = 0.5) {
      const text = query.get("eta");
      return text === null ? usual : checked(numberInAddress(text, "“eta”"));
    },
    write: (eta) => `eta=${written(eta)}`,
    scene,
  });
}

/** @param {number} eta */
function checked(eta) {
  checkRange(eta, 0, 1, "The posterior η");
  return eta;
}

/** @param {Explorer<number>} explorer */
function scene(explorer) {
  const { state: eta, show } = explorer;
  const panels = [risksPanel(eta)];
  if (show) panels.push(show === "losses" ? lossesPanel() : scoresPanel(eta));
  const slider = explorer.sliders.view({
    ...{ label: "Posterior η", value: eta, min: 0, max: 1, step: 0.01 },
    set: (value) => explorer.change(checked(value)),
  });
  const rows = LOSSES.map(({ label, loss }) => {
    const score = loss.bestScore(eta);
    return [label, rounded(score), rounded(conditionalRisk(loss, score, eta))];
  });
  return {
    panels,
    alt: `${panels.map(({ x, y }) => `The ${y.label} against ${x.label}.`).join(" ")} The result follows.`,
    summary: summary(eta),
    controls: html`${slider} ${table(["Loss", "Bayes predictor", "Conditional risk"], rows)}`,
  };
}

/** @param {number} eta */
function summary(eta) {
  if (eta === 0.5) return "At η = 0.5 the labels tie, and the score 0 minimises all four conditional risks.";
  const [side, label] = eta > 0.5 ? ["positive", "+1"] : ["negative", "−1"];
  return `At η = ${written(eta)} all four Bayes predictors are ${side}, so all predict ${label}.`;
}

/** @type {(axis: Axis, f: (loss: Surrogate, x: number) => number) => Mark[]} */
function curves({ low, high }, f) {
  const xs = range(SAMPLES + 1).map((n) => low + ((high - low) * n) / SAMPLES);
  return LOSSES.map(({ label, loss, colour }) => ({
    ...{ kind: "Curve", label, colour },
    points: xs.map((x) => [x, f(loss, x)]),
  }));
}

/** @type {(place: (loss: Surrogate) => number[]) => Mark[]} */
function dots(place) {
  return LOSSES.map(({ loss, colour }) => ({ kind: "Dots", colour, points: [place(loss)] }));
}

/** @type {(eta: number) => Panel} */
function risksPanel(eta) {
  // Both widths put a sample on the hinge's corners at ±1.
  const high = Math.abs(SURROGATES.logistic.bestScore(eta)) > 3 ? 5 : 3;
  const x = { label: "score t", low: -high, high };
  return {
    x,
    y: { label: "conditional risk (dots: minima)", low: 0, high: 2 },
    marks: [
      { kind: "Guide", at: 0, colour: "muted" },
      ...curves(x, (loss, t) => conditionalRisk(loss, t, eta)),
      ...dots((loss) => [loss.bestScore(eta), conditionalRisk(loss, loss.bestScore(eta), eta)]),
    ],
  };
}

/** @type {(marks: Mark[]) => Mark[]} The first panel's legend serves for the second too. */
const unnamed = (marks) => marks.map((mark) => ({ ...mark, label: "" }));

/** @returns {Panel} */
function lossesPanel() {
  const x = { label: "margin m", low: -3, high: 3 };
  const points = [[x.low, 1], [0, 1], [0, 0], [x.high, 0]];
  const marks = unnamed(curves(x, ({ loss }, m) => loss(m)));
  marks.push({ kind: "Curve", points, label: "0-1" });
  return { x, y: { label: "loss", low: 0, high: 4 }, marks };
}

/** @type {(eta: number) => Panel} */
function scoresPanel(eta) {
  const x = { label: "η", low: 0, high: 1 };
  return {
    x,
    y: { label: "Bayes predictor", low: -3, high: 3 },
    marks: [
      { kind: "Guide", at: eta, colour: "accent" },
      ...unnamed(curves(x, ({ bestScore }, at) => bestScore(at))),
      ...dots(({ bestScore }) => [eta, bestScore(eta)]),
    ],
  };
}
