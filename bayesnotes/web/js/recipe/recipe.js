// The steps for a field, from the numbers that practice/recipes.py gives it.

import { fieldsIn } from "../marking/entries.js";
import { Unreadable } from "../marking/number.js";
import { ruleEntered } from "../marking/rules.js";
import { averageRecipe } from "./average.js";
import { backwardRecipe } from "./backward.js";
import { riskRecipe } from "./risk.js";
import { ruleRecipe } from "./rule.js";

/** @type {Record<string, (field: any, recipe: any) => import("./walk.js").Recipe>} */
const RECIPES = {
  RuleRecipe: ruleRecipe,
  RiskRecipe: (field, recipe) => riskRecipe(field, { ...recipe, rule: ruleOf(recipe.rule) }),
  BackwardRecipe: backwardRecipe,
  AverageRecipe: averageRecipe,
};

/**
 * A risk is worked out for the student's own rule, if that can be read.
 * @param {any} task
 * @param {any} field
 * @param {import("../marking/entries.js").Entries} entries
 * @returns {import("./walk.js").Recipe & {lacksRule?: boolean}}
 */
export function recipeFor(task, field, entries) {
  if (field.recipe) return RECIPES[field.recipe.kind](field, field.recipe);
  const source = fieldsIn(task).find(({ id }) => id === field.follows.field);
  let rule;
  try {
    rule = ruleEntered(source, entries);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
  return { ...riskRecipe(field, { ...field.follows, rule: rule ?? ruleOf(source.answer) }), lacksRule: !rule };
}

/**
 * One rule that keeps to a field's answer.
 * @param {import("../marking/rules.js").Stretch[] | Record<string, string[]>} answer
 * @returns {import("../model/model.js").Rule}
 */
export function ruleOf(answer) {
  const last = (/** @type {string[]} */ actions) => actions[actions.length - 1];
  if (!Array.isArray(answer)) return { decisions: Object.fromEntries(Object.entries(answer).map(([x, it]) => [x, last(it)])) };
  const changes = answer.filter(({ actions }, n) => !n || last(actions) !== last(answer[n - 1].actions));
  return { boundaries: changes.slice(1).map(({ low }) => Number(low)), actions: changes.map(({ actions }) => last(actions)) };
}
