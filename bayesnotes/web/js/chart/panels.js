// Lays out a figure's panels: title, legend, frame, ticks, the strip of regions and axis labels.
// Twin of plots/panels.py.

import { sum } from "d3-array";
import { Frame, clamp } from "./figure.js";
import { GAP, Rows, spread, textWidth, ticks, wrap } from "./labels.js";
import { BAND_OPACITY, colourOf, drawGuide, drawLegend, drawMarks } from "./marks.js";
import { FONT_SIZE, LINE } from "./sheet.js";

/** @import { Band, Figure, Guide, Mark, Panel, Point } from "./figure.js" */
/** @import { Sheet } from "./sheet.js" */

/** Room at the left edge for a letter that overhangs, such as a serif j. */
const MARGIN = 2.5;
const TICK = 4;
const STRIP = 20;
/** An x label up to this wide stands at the end of its axis, as in a textbook. */
const SHORT_LABEL = 24;
/** A square frame is this many times as high as the others. */
const SQUARE = 1.5;

/**
 * Draws the panels with their frames in line. Returns the frames and the height used.
 * @param {Sheet} sheet
 * @param {Figure} figure
 * @param {number} [wanted] the height of each frame
 */
export function drawFigure(sheet, { panels }, wanted) {
  if (!panels.length) throw new Error("A figure needs at least one panel.");
  for (const { label, low, high } of panels.flatMap(({ x, y }) => [x, y])) {
    if (!(low < high && Number.isFinite(high - low))) {
      throw new Error(`The axis "${label}" needs two finite ends, the smaller first.`);
    }
  }
  const usual = [160, 120][panels.length - 1] ?? 100;
  // A task's exact heights are read off its ticks, so a short frame must not lose any.
  const needed = FONT_SIZE * Math.max(1, ...panels.map(({ y }) => y.ticks?.length ?? 0));
  const height = Math.max(wanted ?? usual, Math.min(needed, usual));
  const yTexts = panels.flatMap((panel) => yTicks(panel, height).map(([, text]) => text));
  const left = Math.max(0, ...yTexts.map(textWidth)) + TICK + 6;
  const right = sheet.width - Math.max(...panels.map(endLabelWidth)) - 10;
  let bottom = 2;
  const frames = panels.map((panel) => {
    const top = drawHead(sheet, new Frame(panel, { left, top: 0, right, bottom: height }), bottom);
    const { x, y, toScale, square } = panel;
    const wide = square ? Math.min(SQUARE * height, (right - left) / 2) : right - left;
    const tall = square ? wide : toScale ? (wide * (y.high - y.low)) / (x.high - x.low) : height;
    const frame = new Frame(panel, { left, top, right: left + wide, bottom: top + tall });
    if (square) drawLegend(sheet, legendOf(frame), top, left + wide + LINE);
    bottom = drawBody(sheet, frame, height) + 16;
    return frame;
  });
  return { frames, height: Math.round(bottom - 14) };
}

/** @type {(panel: Panel, height: number) => [number, string][]} */
function yTicks(panel, height) {
  const all = ticks(panel.y, height > 120 ? 6 : 5);
  const stride = Math.ceil((all.length * FONT_SIZE) / height);
  return all.filter((_, n) => n % stride === 0);
}

/** @param {Panel} panel */
function endLabelWidth(panel) {
  const width = textWidth(panel.x.label);
  return width <= SHORT_LABEL ? width : 0;
}

/**
 * Title, legend, the labels of upright guides, and the y label beside or else above them.
 * @type {(sheet: Sheet, frame: Frame, top: number) => number}
 */
function drawHead(sheet, frame, top) {
  const { title = "", square, y } = frame.panel;
  for (const line of wrap(title, sheet.width * 0.87)) {
    sheet.text(MARGIN, top + LINE / 2, line, { anchor: "start", bold: true });
    top += LINE + 2;
  }
  if (!square) top = drawLegend(sheet, legendOf(frame), top);

  const rows = new Rows(sheet.width);
  const guides = frame.guides("x").flatMap(({ at, label }) => {
    const place = label && rows.place(frame.x(at), label, 3);
    return place ? [{ ...place, label }] : [];
  });
  const lines = wrap(y.label, sheet.width - 2 * MARGIN);
  const shared = lines.length === 1 && rows.place(0, lines[0], 1);
  const count = rows.taken.length;
  for (const [n, line] of lines.entries()) {
    sheet.text(MARGIN, top + ((shared ? count - 1 : n) + 0.5) * LINE, line, { anchor: "start" });
  }
  top += shared ? 0 : lines.length * LINE;
  for (const { x, row, label } of guides) sheet.text(x, top + (count - row - 0.5) * LINE, label);
  return top + count * LINE + 7;
}

/** @type {(sheet: Sheet, frame: Frame, height: number) => number} */
function drawBody(sheet, frame, height) {
  const { panel, box } = frame;
  drawYAxis(sheet, frame, yTicks(panel, height).reverse());
  let bottom = drawXAxis(sheet, frame);
  drawGuides(sheet, frame);
  drawMarks(sheet, frame);
  bottom = drawBands(sheet, frame, bottom);
  if (endLabelWidth(panel)) {
    sheet.text(box.right + 7, box.bottom - 2, panel.x.label, { anchor: "start" });
    return bottom;
  }
  for (const line of wrap(panel.x.label, box.right - box.left)) {
    sheet.text((box.left + box.right) / 2, bottom + LINE / 2 + 1, line);
    bottom += LINE + 1;
  }
  return bottom;
}

/** @param {Frame} frame */
const legendOf = (frame) => frame.panel.marks.filter((mark) => needsLegend(frame, mark));

/**
 * Bands and guides are labelled where they are, if there is room.
 * @type {(frame: Frame, mark: Mark) => boolean}
 */
function needsLegend(frame, mark) {
  if (!mark.label?.trim()) return false;
  if (mark.kind === "Band") {
    const [low, high] = bandEnds(frame, mark);
    return low < high && !bandText(mark, high - low);
  }
  return mark.kind !== "Guide" || (frame.guides("y").includes(mark) && !levelLabel(frame, mark));
}

/** @type {(sheet: Sheet, frame: Frame, downwards: [number, string][]) => void} */
function drawYAxis(sheet, frame, downwards) {
  const { left, right } = frame.box;
  const heights = downwards.map(([at]) => frame.y(at));
  const apart = spread(heights);
  sheet.rules(heights.map((y) => [left, y, right, y]), "grid");
  sheet.rules(heights.map((y, n) => [left - TICK, apart[n], left, y]), "muted");
  for (const [n, [, text]] of downwards.entries()) {
    sheet.text(left - TICK - 3, apart[n], text, { anchor: "end", colour: "muted" });
  }
}

/** @type {(sheet: Sheet, frame: Frame) => number} */
function drawXAxis(sheet, frame) {
  const { left, top, right, bottom } = frame.box;
  const choices = [10, 7, 4].map((most) => ticks(frame.panel.x, most));
  const fitting = choices.find(
    (all) => sum(all, ([, text]) => textWidth(text) + 3 * GAP) <= right - left,
  );
  const rows = new Rows(sheet.width);
  const xs = [];
  for (const [at, text] of fitting ?? choices[2]) {
    const place = rows.place(frame.x(at), text, 2);
    if (!place) continue;
    xs.push(frame.x(at));
    const y = bottom + TICK + LINE / 2 + place.row * (FONT_SIZE + 1);
    sheet.text(place.x, y, text, { colour: "muted" });
  }
  if (!frame.marks("Bars").length) sheet.rules(xs.map((x) => [x, top, x, bottom]), "grid");
  const spines = [[left, top, left, bottom], [left, bottom, right, bottom]];
  sheet.rules([...spines, ...xs.map((x) => [x, bottom, x, bottom + TICK])], "muted");
  return bottom + TICK + 3 + Math.max(rows.taken.length, 0.5) * (FONT_SIZE + 1);
}

/** @type {(sheet: Sheet, frame: Frame) => void} */
function drawGuides(sheet, frame) {
  const { left, top, right, bottom } = frame.box;
  for (const guide of frame.guides("x")) {
    drawGuide(sheet, guide, [frame.x(guide.at), top - 5], [frame.x(guide.at), bottom]);
  }
  for (const guide of frame.guides("y")) {
    drawGuide(sheet, guide, [left, frame.y(guide.at)], [right, frame.y(guide.at)]);
    const place = levelLabel(frame, guide);
    if (place) sheet.text(...place, guide.label ?? "");
  }
}

/**
 * A free place along a level guide for its label, as near to an end as can be.
 * @type {(frame: Frame, guide: Guide) => Point | null}
 */
function levelLabel(frame, guide) {
  const [y, width] = [frame.y(guide.at), textWidth(guide.label ?? "") + 6];
  const room = frame.box.right - frame.box.left - width;
  if (!guide.label || room < 0 || frame.marks("Bars").length) return null;
  const uprights = frame.guides("x").map(({ at }) => frame.x(at));
  const levels = frame.guides("y").flatMap((other) => (other === guide ? [] : frame.y(other.at)));
  for (const share of [1, 0, 0.75, 0.25, 0.5]) {
    for (const side of [-1, 1]) {
      const [left, middle] = [frame.box.left + share * room, y + side * (LINE / 2 + 1)];
      const box = { left, top: middle - LINE / 2, right: left + width, bottom: middle + LINE / 2 };
      const crowded = levels.some((at) => 0 <= side * (at - y) && side * (at - y) < 2 * LINE + 2);
      const crossed = uprights.some((x) => box.left < x && x < box.right);
      if (!crowded && !crossed && frame.isFree(box)) return [left + width / 2, middle];
    }
  }
  return null;
}

/** @type {(frame: Frame, band: Band) => number[]} */
function bandEnds(frame, { low, high }) {
  return [low, high].map((end) => clamp(frame.x(end), frame.box.left, frame.box.right));
}

/** @type {(band: Band, width: number) => string} */
function bandText({ label = "", short = "" }, width) {
  return [label, short].find((text) => textWidth(text) + 3 < width) ?? "";
}

/** @type {(sheet: Sheet, frame: Frame, above: number) => number} */
function drawBands(sheet, frame, above) {
  const [bands, top] = [frame.marks("Band"), above + 2];
  for (const band of bands) {
    const [low, high] = bandEnds(frame, band);
    if (!(low < high)) continue;
    const seam = Math.min(0.75, (high - low) / 4);
    const [left, right] = [low + seam, high - seam];
    sheet.box({ left, top, right, bottom: top + STRIP }, colourOf(band), BAND_OPACITY);
    sheet.line([[left, top], [right, top]], colourOf(band), { width: 1.5 });
    sheet.text((left + right) / 2, top + STRIP / 2, bandText(band, high - low));
  }
  return above + (bands.length ? STRIP + 4 : 0);
}
