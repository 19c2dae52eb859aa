// Simulated students for "Find my mistake". They work on paper, without the steps' own formulas.

import { markPart } from "../js/marking/mark.js";
import { height } from "../js/model/model.js";
import { recipeFor, ruleOf } from "../js/recipe/recipe.js";
import { walk } from "../js/recipe/walk.js";

/** @type {(value: number) => string} */
const written = (value) => value.toPrecision(6);

/** @type {(field: any, answer: any) => any} What a student enters to give this answer. */
function entryFor(field, answer) {
  if (field.kind === "NumberField") return written(answer);
  if (field.kind === "RangeField") {
    const relation = (answer.low === null ? "<" : ">") + (field.closed === false ? "" : "=");
    return { relation, value: written(answer.low ?? answer.high) };
  }
  const { decisions, actions, boundaries } = ruleOf(answer);
  return decisions ?? { actions, boundaries: boundaries?.map(written) };
}

/**
 * The paper of a student who makes this slip, or none. A step that is not on it is skipped.
 * @param {any} field
 * @param {any} slip
 * @returns {Record<string, number[][] | undefined>}
 */
function paper(field, { name, answer }) {
  const { problem, measure, point, heights, unknown } = field.recipe ?? field.follows;
  if (!problem) {
    const { values, share } = field.recipe;
    /** @type {(factor: number) => number[][]} */
    const times = (factor) => values.map((/** @type {number} */ it) => [it * factor]);
    if (name === "Marginal left out") return { values: times(1), terms: times(1) };
    return share === null && field.id.startsWith("b-") ? { values: times(answer / field.answer) } : {};
  }
  /** @type {any[]} */
  const classes = problem.classes;
  const priors = classes.map(({ prior }) => (name.startsWith("Priors left out") ? 1 : prior));
  /** @type {number[]} */
  let costs = problem.loss.map((/** @type {number[]} */ row) => Math.max(...row));
  if (name === "Costs left out" || measure === "error") costs = costs.map(() => 1);
  if (name === "Costs transposed") costs = costs.toReversed();
  if (name === "Costs transposed" && classes.length > 2) return { priors: [priors], costs: [costs.toReversed()] };
  if (name.includes("ML rule")) return {};
  // Scaled, as a student who clears the fractions has them.
  const weights = priors.map((prior, y) => 30 * prior * costs[y]);
  const xs = Object.keys(field.kind === "DecisionsField" ? field.answer : {});
  const products = xs.map((x) => weights.map((weight, y) => weight * height(classes[y].density, x)));
  const spreads = name.startsWith("Variance") ? undefined : classes.map(({ density }) => [density.sd ** (measure ? 1 : 2)]);
  const inverted = /Threshold|Sign/.test(name);
  const sides = unknown === "cost_ratio" && !name.startsWith("Variance") && [1, 0].map((y) => priors[y] * heights[inverted ? 1 - y : y]);
  return { spreads, priors: [priors], costs: [costs], ...(sides && { equation: [sides] }), ...(point === undefined && { weights: [weights], products }) };
}

/** @type {(task: any, field: any, slip: any) => import("../js/recipe/walk.js").StepMark[]} */
function goThrough(task, field, slip) {
  const recipe = recipeFor(task, field, {});
  const [notes, last] = [paper(field, slip), recipe.steps.at(-1)];
  const entry = entryFor(field, slip.answer);
  // The lines of an equation's solution give the student's own boundary.
  const ends = field.kind === "RuleField" ? entry.boundaries : [entry];
  const corners = recipe.own.densities?.flatMap((/** @type {any} */ it) => it.points?.map((/** @type {number[]} */ [x]) => written(x)));
  const solved = !/wrong side|ML rule/.test(slip.name) && ends.length === 1 && !corners?.includes(ends[0]) && recipe.steps.filter(({ id }) => id.startsWith("equation "));
  if (solved && solved.length === 1 && solved[0].rows?.[0].length === 2) notes[solved[0].id] = [[-2, -2 * ends[0]]];
  const steps = recipe.steps.flatMap((step) => [step, ...(step.finer ?? [])]);
  const entries = Object.fromEntries(steps.map(({ id, rows }) => [id, notes[id]?.slice(0, rows?.length).map((row) => row.map(written)) ?? null]));
  return walk(recipe, { ...entries, [String(last?.id)]: entry });
}

/** @type {(task: any, id: string) => boolean} The slips in a risk then belong to several rules. */
function hasTie(task, id) {
  const { answer, slips } = task.parts.flatMap((/** @type {any} */ it) => it.fields).find((/** @type {any} */ it) => it.id === id);
  return [{ answer }, ...slips].flatMap((it) => Object.values(it.answer)).some((it) => (it.actions ?? it).length > 1);
}

/** @type {(field: any) => any[]} A risk's further answers for misread costs are those of another rule. */
const ownSlips = ({ slips, follows }) =>
  slips.filter((it) => !it.by_rule && !(follows && it.name.startsWith("Costs") && it !== slips.find(({ name }) => name === it.name)));

/**
 * What each student is told, in every field that has steps.
 * @param {any[]} tasks
 */
export function simulate(tasks) {
  const fields = tasks.flatMap((task) => task.parts.flatMap((/** @type {any} */ part) => part.fields.map((/** @type {any} */ field) => [task, field])));
  return fields
    .filter(([task, field]) => field.recipe || (field.follows && !hasTie(task, field.follows.field)))
    .flatMap(([task, field]) =>
      [{ name: "", answer: field.answer }, ...ownSlips(field)].flatMap((slip) => {
        const wrong = goThrough(task, field, slip).find(({ verdict }) => !["right", "skipped"].includes(verdict));
        const [before] = markPart(task, { fields: [field] }, { [field.id]: entryFor(field, slip.answer) }).fields;
        // A slip can lead to a tie, which the student may happen to decide rightly.
        if (slip.name && before.verdict !== "wrong") return [];
        const names = (/** @type {{name: string}[]} */ slips) => slips.map(({ name }) => name);
        return { where: `${task.id} ${field.id}`, made: slip.name, step: wrong?.step.id ?? "", told: names(wrong?.slips ?? []), before: names(before.slips) };
      }),
    );
}
