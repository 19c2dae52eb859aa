// What is asked about the task: its fields, and the keywords that bayesnotes/interface takes.

import { html } from "lit-html";
import { leaves } from "./tree.js";

/** @typedef {import("./entries.js").Entries} Entries */

const GOALS = {
  bayes: "The Bayes decision rule",
  map: "The MAP rule (no costs)",
  ml: "The ML rule (densities only)",
  "prior-only": "The prior rule (no x)",
  constant: "The action of least risk (no x)",
  prior: "Backwards: the prior",
  costs: "Backwards: the costs",
  roc: "The ROC curve (no prior)",
  level: "The test at a level (no prior)",
  minimax: "The minimax rule (no prior)",
};

/** @param {string} goal */
const isTest = (goal) => ["roc", "level", "minimax"].includes(goal);

/** @param {string} goal */
const isBackward = (goal) => goal === "prior" || goal === "costs";

/** @param {string} goal */
function targets(goal) {
  return {
    boundary: "a boundary is at a given x",
    at: "a class is predicted at a given x",
    on: "a class is predicted on an interval",
    rule: "the Bayes decision rule is as given",
    ...(goal === "costs" && { threshold: "the threshold is as given" }),
  };
}

/**
 * @param {Entries} entries
 * @param {import("./fields.js").Fields} fields
 */
export function questionForm({ choice }, { select, row, tick }) {
  const goal = choice("find", GOALS);
  const ruleHint = html`<p class="bn-hint">Write a rule with your own class names, as
    <code>A &lt; 3 &lt; B</code>, or for a table as <code>0 = A, 1 = B</code>.</p>`;
  const action = { field: "action", label: "Class name", holds: "words" };
  const wanted = {
    boundary: [{ field: "boundary", label: "Boundary at x" }],
    at: [action, { field: "at", label: "At x", holds: "place" }],
    on: [action, { field: "from", label: "From x", blank: "or -inf" }, { field: "to", label: "To x", blank: "or inf" }],
    rule: [{ field: "rule", label: "Rule", holds: "words" }],
    threshold: [{ field: "threshold", label: "Threshold on the posterior" }],
  };
  const target = /** @type {keyof wanted} */ (choice("target", targets(goal)));
  const backward = html`${select("target", "So that", targets(goal))}
    ${row(...wanted[target])}${target === "rule" ? ruleHint : ""}
    <p class="bn-hint">To find one of the ${goal === "prior" ? "priors" : "costs"} above, write a letter
      for it. The numbers beside it are kept. If all are numbers, or all are ?, they are ignored.</p>`;
  const forward = html`${tick("compare", "Compare all the approaches")}
    ${row(
      { field: "posterior-at", label: "Posterior at x", blank: "optional", holds: "place" },
      { field: "own-rule", label: "Risk of your own rule", blank: "optional", holds: "words" },
    )}${ruleHint}`;
  const test = html`${goal === "level" ? row({ field: "level", label: "Largest false-alarm rate" }) : ""}
    <p class="bn-hint">This needs two classes. The priors${goal === "minimax" ? "" : " and the costs"} are ignored.</p>`;
  return html`${select("find", "Find", GOALS)}${isBackward(goal) ? backward : isTest(goal) ? test : forward}`;
}

/**
 * @param {Entries} entries
 * @returns {import("./tree.js").Tree}
 */
export function question(entries) {
  const { choice, get } = entries;
  const { needed, optional } = leaves(entries);
  const goal = choice("find", GOALS);
  if (isTest(goal)) return { test: goal, ...(goal === "level" && { level: needed("level") }) };
  if (!isBackward(goal)) {
    return {
      approach: goal === "prior-only" ? "prior" : goal,
      compare: Boolean(get("compare")),
      at: [optional("posterior-at")],
      rule: optional("own-rule"),
    };
  }
  const action = needed("action");
  const wanted = {
    boundary: { boundary: needed("boundary") },
    at: { at: needed("at"), action },
    on: { on: [needed("from"), needed("to")], action },
    rule: { rule: needed("rule") },
    threshold: { threshold: needed("threshold") },
  }[choice("target", targets(goal))];
  return { ...wanted, find: goal };
}
