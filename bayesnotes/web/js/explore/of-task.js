// The decision explorer's setting for a part of a task.

/** @import { Density, Problem } from "../model/model.js" */
/** @import { Setting, Shape } from "./setting.js" */

/**
 * The setting that shows a part's answer, if any. The explorer opens on the Bayes risk, so a part
 * that asks for some rule's error has none.
 * @param {{follows?: {problem: Problem, measure: string}}[]} fields
 */
export function settingOfPart(fields) {
  const follows = fields.find((field) => field.follows)?.follows;
  return follows?.measure === "risk" ? settingOf(follows.problem) : null;
}

/**
 * The setting that shows a problem, or null if the explorer has no controls for it.
 * @param {Problem} problem
 * @returns {Setting | null}
 */
function settingOf({ classes, actions, loss }) {
  const shapes = classes.flatMap(({ density }) => shapeOf(density) ?? []);
  const plain = `${classes.map(({ name }) => name)}` === "0,1" && `${actions}` === "0,1";
  if (!plain || shapes.length !== 2 || loss[0][0] || loss[1][1]) return null;
  const [[, falseAlarm], [miss]] = loss;
  return { shapes, names: [], prior: classes[1].prior, miss, falseAlarm, t: null };
}

/** @type {(density: Density) => Shape | null} */
function shapeOf(density) {
  if (density.kind === "normal") return { kind: "normal", values: [density.mean, density.sd] };
  if (density.kind === "table") return null;
  const points = [...density.points];
  if (points.length === 2 && points[0][1] === points[1][1]) {
    return { kind: "box", values: points.map(([x]) => x) };
  }
  // A ramp is a triangle with its peak at one end.
  if (points[0][1]) points.unshift([points[0][0], 0]);
  if (points[points.length - 1][1]) points.push([points[points.length - 1][0], 0]);
  return points.length === 3 ? { kind: "triangle", values: points.map(([x]) => x) } : null;
}
