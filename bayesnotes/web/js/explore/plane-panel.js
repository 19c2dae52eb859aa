// The plane explorer's picture, and what dragging its dots does.

import { pairs, range, sort } from "d3-array";
import { clamp } from "../chart/figure.js";
import { logOdds, roots, shapeOf, turned, valueAt } from "../model/plane.js";
import { snap } from "./numbers.js";
import { PARTS, VIEW, gaussianOf, valuesOf } from "./plane-setting.js";

/** @import { Mark, Panel } from "../chart/figure.js" */
/** @import { Gaussian, Pair } from "../model/plane.js" */
/** @typedef {{at: number[], moved: (to: number[]) => Gaussian}} Handle */

/** An ellipse is drawn this many spreads from its mean. */
const RADIUS = 2;
/** The plane is scanned at this odd angle, so that no straight boundary runs along the scan. */
const SKEW = 180 / Math.PI;
/** Half the side of a square that covers the picture at any angle. */
const SIDE = Math.hypot(...VIEW);
/** Places from 0 to 1 that crowd at the ends, where a conic turns back. */
const SHARES = range(41).map((n) => (1 - Math.cos((Math.PI * n) / 40)) / 2);

/** @type {(gaussian: Gaussian, degrees: number) => number[]} */
function onEllipse({ mean, spreads, angle }, degrees) {
  const offset = turned([RADIUS, 0], degrees).map((z, n) => z * spreads[n]);
  return turned(offset, angle).map((x, n) => mean[n] + x);
}

/** @type {(values: number[]) => Gaussian} The nearest Gaussian that the sliders can show. */
const nearest = (values) =>
  gaussianOf(PARTS.map(({ min, max, step }, n) => clamp(snap(values[n], step), min, max)));

/** @type {(gaussian: Gaussian) => Handle[]} The mean, and an end of each axis of the ellipse. */
export function handles(gaussian) {
  const { mean, spreads } = gaussian;
  const ends = [0, 1].map((axis) => {
    const isInView = onEllipse(gaussian, 90 * axis).every((x, n) => Math.abs(x) <= VIEW[n]);
    const degrees = 90 * axis + (isInView ? 0 : 180);
    /** @param {number[]} to */
    const moved = (to) => {
      const [x, y] = turned([to[0] - mean[0], to[1] - mean[1]], -degrees);
      const length = Math.hypot(x, y) / RADIUS;
      const near = nearest([...mean, length, length, (Math.atan2(y, x) * 180) / Math.PI]);
      return { ...near, mean, spreads: spreads.with(axis, near.spreads[axis]) };
    };
    return { at: onEllipse(gaussian, degrees), moved };
  });
  /** @param {number[]} to */
  const moved = (to) => ({ ...gaussian, mean: nearest([...to, ...valuesOf(gaussian).slice(2)]).mean });
  return [{ at: mean, moved }, ...ends];
}

/**
 * The boundary's arcs, and closed outlines that make up the region of class 1. The square is cut into
 * strips, in each of which every arc runs from one side to the other.
 * @param {Pair} pair
 */
export function regions({ gaussians, prior }) {
  const skewed = gaussians.map((it) => ({ ...it, mean: turned(it.mean, -SKEW), angle: it.angle - SKEW }));
  const conic = logOdds({ gaussians: skewed, prior });
  const [a, b, c, d, e, f] = conic;
  /** @param {number} x */
  const crossings = (x) => roots(c, b * x + e, (a * x + d) * x + f).filter((y) => Math.abs(y) < SIDE);
  const [p, q, r] = [b * b - 4 * a * c, 2 * b * e - 4 * c * d, e * e - 4 * c * f];
  const exits = [-SIDE, SIDE].flatMap((y) => roots(a, b * y + d, (c * y + e) * y + f));
  const cuts = [...roots(p, q, r), -q / (2 * p), ...exits].filter((x) => Math.abs(x) < SIDE);
  const hasBoundary = shapeOf({ gaussians, prior }) !== "none";
  /** @type {number[][][][]} */
  const [arcs, outlines] = [[], []];
  for (const [from, to] of pairs(sort([-SIDE, ...(hasBoundary ? cuts : []), SIDE]))) {
    // A hair inside the strip, rounding does not lose an arc's end.
    const xs = SHARES.map((share) => from + (to - from) * clamp(share, 1e-7, 1 - 1e-7));
    const columns = xs.map((x) => [-SIDE, ...(hasBoundary ? crossings(x) : []), SIDE].map((y) => [x, y]));
    const middle = columns[(columns.length - 1) / 2];
    const whole = columns.filter(({ length }) => length === middle.length);
    const edges = middle.map((_, n) => whole.map((column) => turned(column[n], SKEW)));
    arcs.push(...edges.slice(1, -1));
    for (const [n, [[x, low], [, high]]] of pairs(middle).entries()) {
      if (valueAt(conic, [x, low + (high - low) / Math.PI]) < 0) continue;
      outlines.push([...edges[n], ...edges[n + 1].toReversed(), edges[n][0]]);
    }
  }
  return { arcs, outlines };
}

/** @type {(pair: Pair) => Panel} */
export function planePanel(pair) {
  const { arcs, outlines } = regions(pair);
  const [x, y] = VIEW.map((high, n) => ({ label: `x${"₁₂"[n]}`, low: -high, high }));
  /** @type {Mark[]} */
  const marks = pair.gaussians.flatMap((gaussian, colour) => {
    const [mean, first, second] = handles(gaussian).map(({ at }) => at);
    const points = range(0, 361, 5).map((degrees) => onEllipse(gaussian, degrees));
    return [
      { kind: "Curve", colour, points, label: `class ${colour}` },
      { kind: "Curve", colour, points: [first, mean, second], faint: true },
      { kind: "Dots", colour, points: [mean, first, second] },
    ];
  });
  // One shape has no seams. The way to each outline and back encloses nothing.
  const shaded = outlines.flatMap((outline) => [[0, 0], ...outline, [0, 0]]);
  marks.push({ kind: "Area", colour: 1, points: shaded, label: "predict 1" });
  marks.push({ kind: "Curve", colour: "ink", points: arcs.flatMap((arc) => [...arc, [NaN, NaN]]) });
  return { x, y, marks, toScale: true };
}
