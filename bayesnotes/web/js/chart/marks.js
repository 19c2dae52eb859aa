// Curves, dots, bars and areas, and the legend that names them. Twin of plots/marks.py.

import { min, pairs, sort, sum } from "d3-array";
import { clamp } from "./figure.js";
import { textWidth, wrap } from "./labels.js";
import { LINE, isFinitePoint } from "./sheet.js";

/** @import { Bars, Box, Curve, Dots, Frame, Guide, Mark, Point } from "./figure.js" */
/** @import { Sheet } from "./sheet.js" */

const AREA_OPACITY = 0.3;
export const BAND_OPACITY = 0.2;
/** The width of a mark's sample in the legend. */
const SAMPLE = 20;
const DASHES = [[], [7, 3], [2, 2.5], [8, 2.5, 2, 2.5], [4, 4], [12, 3], [2, 6]];
const MARKERS = [
  "M-4,0a4,4 0 0 0 8,0a4,4 0 0 0-8,0Z",
  "M-4,-4H4V4H-4Z",
  "M0,-4L4,4H-4Z",
  "M0,-5.7L5.7,0L0,5.7L-5.7,0Z",
  "M0,4L4,-4H-4Z",
];

/** @param {Mark} mark */
export function colourOf({ kind, colour }) {
  return colour ?? (kind === "Area" || kind === "Band" ? "muted" : "ink");
}

/**
 * Areas at the back, then bars, curves and dots.
 * @param {Sheet} sheet
 * @param {Frame} frame
 */
export function drawMarks(sheet, frame) {
  const { left, top, right, bottom } = frame.box;
  // A line along the frame's edge keeps its full width.
  const clip = sheet.clip({ left, top: top - 1.5, right, bottom: bottom + 1.5 });
  for (const area of frame.marks("Area")) {
    const edge = frame.points(area.points).filter(isFinitePoint);
    if (!edge.length) continue;
    edge.unshift([edge[0][0], frame.floor]);
    edge.push([edge[edge.length - 1][0], frame.floor]);
    sheet.fill(edge, colourOf(area), AREA_OPACITY, clip);
  }
  drawBars(sheet, frame);
  for (const curve of frame.marks("Curve")) {
    drawCurve(sheet, curve, frame.points(curve.points), frame.panel.marks, clip);
  }
  for (const dots of frame.marks("Dots")) {
    const within = frame
      .points(dots.points)
      .filter(([x, y]) => left - 1 <= x && x <= right + 1 && top - 2.5 <= y && y <= bottom + 2.5);
    drawDots(sheet, dots, within);
  }
}

/** @type {(sheet: Sheet, curve: Curve, points: Point[], marks: Mark[], clip?: string) => void} */
function drawCurve(sheet, curve, points, marks, clip) {
  // Named curves that are no class differ in their dashes too, in order of appearance.
  const named = marks.filter((m) => m.kind === "Curve" && typeof m.colour !== "number" && m.label);
  const order = named.findIndex(({ label }) => label === curve.label);
  const pattern = typeof curve.colour === "number" ? curve.colour : Math.max(order, 0);
  const [width, opacity] = curve.faint ? [1.2, 0.55] : [2, 1];
  const dashes = DASHES[pattern % DASHES.length];
  sheet.line(points, colourOf(curve), { width, dashes, opacity, clip });
}

/** @type {(sheet: Sheet, dots: Dots, points: Point[]) => void} */
function drawDots(sheet, dots, points) {
  const shape = typeof dots.colour === "number" ? dots.colour % MARKERS.length : 0;
  sheet.dots(points, colourOf(dots), MARKERS[shape]);
}

/** @type {(sheet: Sheet, frame: Frame) => void} */
function drawBars(sheet, frame) {
  const { box, floor } = frame;
  const series = frame.marks("Bars");
  const places = sort(new Set(series.flatMap(({ points }) => points.map(([x]) => frame.x(x)))));
  const nearest = min(pairs(places, (a, b) => b - a)) ?? Infinity;
  const width = Math.min((0.84 * nearest) / series.length, 42);
  const textsFit = series.every(({ texts = [] }) => texts.every((t) => textWidth(t) <= width));
  for (const [index, bars] of series.entries()) {
    for (const [n, [x, y]] of frame.points(bars.points).entries()) {
      if (!(box.left <= x && x <= box.right) || Number.isNaN(y)) continue;
      const centre = x + (index + 0.5 - series.length / 2) * width;
      const [top, half] = [clamp(y, box.top, box.bottom), 0.43 * width];
      drawBar(sheet, bars, { left: centre - half, top, right: centre + half, bottom: floor });
      if (textsFit) sheet.text(centre, Math.min(top, floor) - LINE / 2, bars.texts?.[n] ?? "");
    }
  }
}

/** @type {(sheet: Sheet, bars: Bars, box: Box) => void} */
function drawBar(sheet, bars, box) {
  // Neighbouring series are pale and solid by turns, which shows without colour too.
  const solid = typeof bars.colour === "number" ? bars.colour % 2 : bars.colour === "accent";
  sheet.box(box, colourOf(bars), solid ? 0.85 : 0.3, 1);
}

/** @type {(sheet: Sheet, guide: Guide, start: Point, end: Point) => void} */
export function drawGuide(sheet, guide, start, end) {
  sheet.line([start, end], colourOf(guide), { dashes: [3, 3] });
}

/**
 * Each label once, beside a sample of its mark, in rows. Returns the height below them.
 * @param {Sheet} sheet
 * @param {Mark[]} marks
 * @param {number} top
 * @param {number} [left] if given, the labels stand here in one column
 */
export function drawLegend(sheet, marks, top, left) {
  const unique = new Map(marks.map((m) => [`${m.kind} ${colourOf(m)} ${m.label}`, m]));
  const entries = [...unique.values()].map((mark) => {
    const lines = wrap(mark.label ?? "", sheet.width - (left ?? 1) - SAMPLE - 7);
    return { mark, lines, width: SAMPLE + 5 + Math.max(...lines.map(textWidth)) };
  });
  let [x, y] = [Infinity, top - LINE / 2];
  for (const [n, { mark, lines, width }] of entries.entries()) {
    // Marks of one kind start a row together rather than straggle over two.
    const next = entries.findIndex((other, m) => m > n && other.mark.kind !== mark.kind);
    const group = entries.slice(n, next < 0 ? undefined : next);
    const leads = entries[n - 1]?.mark.kind !== mark.kind;
    if (x + (leads ? sum(group, (entry) => entry.width + 10) - 10 : width) > sheet.width) {
      [x, y] = [left ?? 1, y + LINE];
    }
    drawSample(sheet, mark, marks, x, y);
    for (const [row, line] of lines.entries()) {
      sheet.text(x + SAMPLE + 5, y + row * LINE, line, { anchor: "start" });
    }
    y += (lines.length - 1) * LINE;
    x = lines.length === 1 && !left ? x + width + 10 : Infinity;
  }
  return y + LINE / 2 + (marks.length ? 5 : 0);
}

/** @type {(sheet: Sheet, mark: Mark, marks: Mark[], x: number, y: number) => void} */
function drawSample(sheet, mark, marks, x, y) {
  const swatch = { left: x, top: y - 5.5, right: x + SAMPLE, bottom: y + 5.5 };
  switch (mark.kind) {
    case "Curve":
      return drawCurve(sheet, mark, [[x, y], [x + SAMPLE, y]], marks);
    case "Guide":
      return drawGuide(sheet, mark, [x, y], [x + SAMPLE, y]);
    case "Dots":
      return drawDots(sheet, mark, [[x + SAMPLE / 2, y]]);
    case "Bars":
      return drawBar(sheet, mark, swatch);
    case "Area":
      return sheet.box(swatch, colourOf(mark), AREA_OPACITY);
    case "Band":
      return sheet.box(swatch, colourOf(mark), BAND_OPACITY, 1);
  }
}
