// A figure as explain/figure.py describes it, and the place of a panel's data on the sheet.

/**
 * @typedef {number | "ink" | "muted" | "accent"} Colour a number is a class's position
 * @typedef {number | string | null} Value JSON writes ±∞ as a string, and NaN (pen up) as null
 * @typedef {{colour?: Colour, label?: string}} Look
 * @typedef {Look & {kind: "Curve", points: Value[][], faint?: boolean}} Curve
 * @typedef {Look & {kind: "Dots", points: Value[][]}} Dots
 * @typedef {Look & {kind: "Bars", points: Value[][], texts?: string[]}} Bars
 * @typedef {Look & {kind: "Area", points: Value[][]}} Area
 * @typedef {Look & {kind: "Guide", at: number, axis?: "x" | "y"}} Guide
 * @typedef {Look & {kind: "Band", low: Value, high: Value, short?: string}} Band
 * @typedef {Curve | Dots | Bars | Area | Guide | Band} Mark
 * @typedef {{label: string, low: number, high: number, ticks?: [number, string][]}} Axis
 * @typedef {{x: Axis, y: Axis, marks: Mark[], title?: string, toScale?: boolean, square?: boolean}} Panel
 *   with `toScale`, a unit is as long on one axis as on the other; a `square` has its legend beside it
 * @typedef {{panels: Panel[]}} Figure
 * @typedef {[number, number]} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Frame {
  /**
   * @param {Panel} panel
   * @param {Box} box
   */
  constructor(panel, box) {
    this.panel = panel;
    this.box = box;
  }

  /** @param {Value} value */
  x(value) {
    return this.box.left + (this.box.right - this.box.left) * share(this.panel.x, value);
  }

  /** @param {Value} value */
  y(value) {
    return this.box.bottom - (this.box.bottom - this.box.top) * share(this.panel.y, value);
  }

  /**
   * @param {Value[][]} points
   * @returns {Point[]}
   */
  points(points) {
    return points.map(([x, y]) => [this.x(x), this.y(y)]);
  }

  /** The height on which bars and areas stand: zero, or the edge nearest to it. */
  get floor() {
    return clamp(this.y(0), this.box.top, this.box.bottom);
  }

  /**
   * @template {Mark["kind"]} Kind
   * @param {Kind} kind
   */
  marks(kind) {
    const marks = this.panel.marks.filter((mark) => mark.kind === kind);
    return /** @type {Extract<Mark, {kind: Kind}>[]} */ (marks);
  }

  /**
   * The guides that lie within one axis.
   * @param {"x" | "y"} name
   */
  guides(name) {
    const { low, high } = this.panel[name];
    return this.marks("Guide").filter(
      ({ axis = "x", at }) => axis === name && low <= at && at <= high,
    );
  }

  /**
   * Whether a label here would lie inside the frame and on no curve or dot.
   * @param {Box} box
   */
  isFree(box) {
    if (box.top < this.box.top - 4 || box.bottom > this.box.bottom) return false;
    return ![...this.marks("Curve"), ...this.marks("Dots")].some(({ points }) =>
      this.points(points).some((end, n, all) => touches(all[Math.max(n - 1, 0)], end, box)),
    );
  }
}

/** @type {(axis: Axis, value: Value) => number} */
const share = ({ low, high }, value) => (Number(value ?? NaN) - low) / (high - low);

/** @type {(start: Point, end: Point, box: Box) => boolean} */
function touches([x0, y0], [x1, y1], { left, top, right, bottom }) {
  if (!(Math.max(x0, x1) >= left && Math.min(x0, x1) <= right)) return false;
  const slope = (y1 - y0) / (x1 - x0);
  const heights =
    x0 === x1 ? [y0, y1] : [x0, x1].map((x) => y0 + slope * (clamp(x, left, right) - x0));
  return Math.max(...heights) >= top && Math.min(...heights) <= bottom;
}
