// The decision explorer's pictures.

import { least, max, pairs, range, sort } from "d3-array";
import { textWidth } from "../chart/labels.js";
import { conditionalRisks, evaluate, height, marginal, posterior, solve } from "../model/model.js";
import { rounded, roundUp } from "./numbers.js";
import { extent, problemOf } from "./setting.js";
import { priorPanel, rocPanel } from "./without-prior.js";

/** @import { Mark, Panel } from "../chart/figure.js" */
/** @import { Setting } from "./setting.js" */

export const PANELS = {
  densities: "Densities",
  marginal: "Marginal",
  posterior: "Posterior",
  "conditional-risk": "Conditional risks",
  "threshold-risk": "Risk of each threshold",
  roc: "ROC curve (beyond the lecture)",
  "prior-risk": "Risk against the prior (beyond the lecture)",
};
const SAMPLES = 120;
/** Below this share of the axis a region has no room for a label. */
const LABELLED = 0.06;
/** The axis is at least this long, in the chart's units. */
const AXIS_LENGTH = 260;

/**
 * A narrow region gets a shorter label, or none: one that moved to the legend would shift the picture.
 * @param {string} name
 * @param {number} share of the axis
 */
function bandLabels(name, share) {
  if (share <= LABELLED) return { label: "", short: "" };
  return { label: `predict ${name}`, short: textWidth(name) < share * AXIS_LENGTH ? name : [...name][0] };
}

/** A setting solved three ways, and the rule on show: the reader's threshold, or else Bayes. */
export class Study {
  /**
   * @param {Setting} setting
   * @param {number[]} ends of the x-axis
   */
  constructor(setting, [low, high]) {
    this.setting = setting;
    this.problem = problemOf(setting);
    this.axis = { label: "x", low, high };
    this.rules = {
      ML: solve(this.problem, "ml"),
      MAP: solve(this.problem, "map"),
      Bayes: solve(this.problem),
    };
    const [first, second] = setting.shapes.map(centre);
    /** A threshold says the class that lies further right from t on. */
    this.order = first <= second ? ["0", "1"] : ["1", "0"];
    this.shown = setting.t === null ? this.rules.Bayes : this.cutAt(setting.t);
    this.xs = this.places();
  }

  /** @param {number} t */
  cutAt(t) {
    const rule = { boundaries: [t], actions: this.order };
    return { ...rule, ...evaluate(this.problem, rule) };
  }

  /** The reader's threshold, or else the best one in view. */
  get threshold() {
    const { low, high } = this.axis;
    const inView = this.rules.Bayes.boundaries.filter((x) => low <= x && x <= high);
    const best = least([...inView, low, high], (t) => Number(this.cutAt(t).risk.toPrecision(9)));
    return this.setting.t ?? best ?? low;
  }

  /** Even steps, more on a narrow bell, and both sides of every corner and boundary. */
  places() {
    const { low, high } = this.axis;
    const { shapes } = this.setting;
    /** @type {(ends: number[], count: number) => number[]} */
    const steps = ([from, to], count) => range(count + 1).map((n) => from + ((to - from) * n) / count);
    const corners = shapes.flatMap(({ kind, values }) => (kind === "normal" ? [] : values));
    const bells = shapes
      .filter(({ kind, values }) => kind === "normal" && values[1] < (high - low) / 20)
      .flatMap((shape) => steps(extent(shape), 42));
    const hair = (high - low) * 1e-9;
    const sides = [...corners, ...this.shown.boundaries].flatMap((x) => [x - hair, x + hair]);
    const smooth = [...steps([low, high], SAMPLES), ...bells].filter((x) => !corners.includes(x));
    return sort([...smooth, ...sides].filter((x) => low <= x && x <= high));
  }

  /** @param {number | string} y */
  name(y) {
    return this.setting.names[Number(y)] ?? String(y);
  }

  /** @param {(x: number) => number} f */
  sampled(f) {
    return this.xs.map((x) => [x, f(x)]);
  }

  /**
   * Each class's density, times its weight.
   * @param {number[]} weights
   */
  weighted(weights) {
    return this.problem.classes.map(({ density }, y) =>
      curve(this.sampled((x) => weights[y] * height(density, x)), y, this.setting.names[y] ?? `class ${y}`),
    );
  }

  /** @type {(label: string, marks: Mark[], top?: number) => Panel} */
  panel(label, marks, top = topOf(marks)) {
    const colour = this.setting.t === null ? "ink" : "accent";
    /** @type {Mark[]} */
    const guides = this.shown.boundaries.map((at) => ({ kind: "Guide", at, colour }));
    return { x: this.axis, y: { label, low: 0, high: top }, marks: [...marks, ...guides] };
  }

  /** The weighted densities, the three rules' boundaries, and the shown rule's regions and risk. */
  mainPanel() {
    const { prior, miss, falseAlarm, t } = this.setting;
    const { low, high } = this.axis;
    const curves = this.weighted([(1 - prior) * falseAlarm, prior * miss]);
    const top = topOf(curves, 1.25);
    /** @type {Mark[]} */
    const marks = [...curves];
    for (const [n, [from, to]] of pairs([-Infinity, ...this.shown.boundaries, Infinity]).entries()) {
      const said = Number(this.shown.actions[n]);
      const points = curves[1 - said].points.filter(([x]) => from < x && x < to);
      const share = (Math.min(to, high) - Math.max(from, low)) / (high - low);
      marks.push({ kind: "Area", points, colour: 1 - said });
      marks.push({ kind: "Band", low: from, high: to, colour: said, ...bandLabels(this.name(said), share) });
    }
    // Each rule has a height of its own, so that equal boundaries don't hide each other.
    for (const [n, [label, { boundaries }]] of Object.entries(this.rules).entries()) {
      const points = boundaries.map((x) => [x, top * (0.8 + 0.1 * n)]);
      marks.push({ kind: "Dots", points, colour: n + 2, label });
    }
    marks.push({ kind: "Dots", points: t === null ? [] : [[t, 0]], colour: "accent", label: "your t" });
    return this.panel("weighted density (shaded: risk)", marks, top);
  }

  /**
   * @param {string} show one of `PANELS`
   * @returns {Panel & {reading?: string}} with its result in words, if it has one of its own
   */
  secondPanel(show) {
    const { problem } = this;
    const { prior, miss, falseAlarm } = this.setting;
    if (show === "roc") return rocPanel(this);
    if (show === "prior-risk") return priorPanel(this);
    if (show === "densities") return this.panel("density", this.weighted([1, 1]));
    if (show === "marginal") {
      const total = curve(this.sampled((x) => marginal(problem, x)), "ink", "p(x)");
      return this.panel("prior × density", [...this.weighted([1 - prior, prior]), total]);
    }
    if (show === "posterior") {
      /** @type {Mark[]} */
      const marks = [0, 1].map((y) =>
        curve(this.sampled((x) => posterior(problem, x)[y]), y, `P(${this.name(y)} | x)`),
      );
      const at = falseAlarm / (falseAlarm + miss);
      const rule = Number.isNaN(at) ? "" : ` (predict ${this.name(1)} from ${rounded(at)})`;
      if (rule) marks.push({ kind: "Guide", axis: "y", at, colour: 1 });
      const panel = this.panel(`posterior${rule}`, marks, 1);
      panel.y.ticks = [0, 0.5, 1].map((tick) => [tick, String(tick)]);
      return panel;
    }
    if (show === "conditional-risk") {
      const marks = [0, 1].map((y) =>
        curve(this.sampled((x) => conditionalRisks(problem, x)[y]), y, `predict ${this.name(y)}`),
      );
      return this.panel("conditional risk", marks);
    }
    const t = this.threshold;
    return this.panel(`risk of predicting ${this.name(this.order[1])} from x on`, [
      curve(this.sampled((x) => this.cutAt(x).risk), "ink", ""),
      { kind: "Guide", axis: "y", at: this.rules.Bayes.risk, colour: 4 },
      { kind: "Dots", points: [[t, this.cutAt(t).risk]], colour: "accent" },
    ]);
  }
}

/** @param {import("./setting.js").Shape} shape */
function centre({ kind, values }) {
  return kind === "normal" ? values[0] : values.reduce((a, b) => a + b) / values.length;
}

/**
 * @param {number[][]} points
 * @param {import("../chart/figure.js").Colour} colour
 * @param {string} label
 */
function curve(points, colour, label) {
  return { kind: /** @type {const} */ ("Curve"), points, colour, label };
}

/**
 * The top of the y-axis. It moves in steps, so that a curve is seen to grow with its weight.
 * @param {Mark[]} marks
 * @param {number} [room] at least this many times the highest curve
 */
function topOf(marks, room = 1.02) {
  const curves = marks.flatMap((mark) => (mark.kind === "Curve" ? mark.points : []));
  const highest = max(curves, ([, y]) => Number(y)) ?? 0;
  if (highest < 1e-100) return 1;
  const step = roundUp(highest / 4);
  return step * Math.ceil((room * highest) / step);
}
