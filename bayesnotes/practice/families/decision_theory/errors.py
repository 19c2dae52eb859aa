"""Parts that ask for the error of the ML rule or of a rule with costs, not the Bayes error."""

from dataclasses import replace

from bayesnotes import Problem
from bayesnotes.explain import describe_rule, worked_solution
from bayesnotes.explain.diagrams import decision_figure
from bayesnotes.explain.writing.steps import step
from bayesnotes.practice import fields
from bayesnotes.practice.answers import best_actions
from bayesnotes.practice.family import handy
from bayesnotes.practice.parts import EASY, HARDER, stated_costs, stated_priors
from bayesnotes.practice.slips import LECTURE, Mistake
from bayesnotes.practice.task import Part
from bayesnotes.practice.working import result, written
from bayesnotes.theory.criteria.approaches import maximum_a_posteriori
from bayesnotes.theory.solve.solver import Solution

_WHICH_ERROR = f"{LECTURE}/diagram-tasks/#note-error-step"
BAYES_ERROR = Mistake(
    "Error of another rule",
    "found the error of the MAP rule",
    "Keep the decision regions of the rule in this task, and add up its two kinds of mistake.",
    _WHICH_ERROR,
)
RISK_FOR_ERROR = Mistake(
    "Risk taken for error",
    "multiplied the mistakes by their costs, which gives the risk",
    "The costs decide the rule. In its error, every mistake counts as 1.",
    _WHICH_ERROR,
)
MAP_FOR_ML = Mistake(
    "Priors used in the ML rule",
    "multiplied the likelihoods by the priors, which gives the MAP rule",
    "Maximum likelihood compares the likelihoods alone. Only its error needs the priors.",
    f"{LECTURE}/approaches/#map",
)


def rules_to_compare(problem: Problem) -> tuple[Solution, Solution] | None:
    """The ML rule and the rule with costs, if they differ, have no ties, and priors matter."""
    if problem.miss == problem.false_alarm or problem.priors[0] == problem.priors[1]:
        return None
    rules = problem.replace(loss=None).solve("ml"), problem.solve()
    if rules[0].rule == rules[1].rule or any(rule.ties for rule in rules):
        return None
    return rules if problem.discrete or handy(*(rule.error for rule in rules), limit=40) else None


def error_part(label: str, solution: Solution) -> Part:
    """Part (a) or (b): the ML rule or the rule with costs, and how often it is wrong."""
    problem, half = solution.problem, (EASY if label == "a" else HARDER) / 2
    style = "decimal" if problem.discrete else "exact"
    # A table's task has just shown the table and the prior.
    *steps, last = worked_solution(solution, style).steps[problem.discrete :]
    given = "" if problem.discrete else stated_priors(problem)
    most_probable = maximum_a_posteriori(problem)
    wrong_errors = [BAYES_ERROR.giving(most_probable.error), RISK_FOR_ERROR.giving(solution.risk)]
    if solution.ignores_priors:
        name, wrong_rules = "ML rule", [MAP_FOR_ML.giving(best_actions(most_probable))]
        hint = "The rule needs no priors, but its error does."
        if problem.discrete:
            table = worked_solution(most_probable, style).weight.blocks[-1]
            joint = "Multiply each likelihood by its prior to get the joint probability $P(x, y)$."
            steps.append(step("joint", "Bring in the priors", [joint, table]))
    else:
        name, wrong_rules = "Bayes classifier", []
        given += f" {stated_costs(problem)}"
        hint = "The rule needs the costs, but its error does not."
        # The solver's opening ends with the risk, and its last line is the error.
        last = replace(last, key=(*last.key[:-1], last.blocks[-1]))
    rule = fields.rule_field(f"{label}-rule", f"The {name}", half, solution)
    error = fields.risk_field(
        f"{label}-error", "Its error", half, solution, follows=rule.id, measure="error"
    )
    if problem.discrete:
        skill = "guide-table" if solution.ignores_priors else "guide-flip"
    else:
        skill, rule = "guide-error", replace(rule, skill="guide-boundaries")
    answer = f"{describe_rule(solution).markdown()} The error is "
    answer += rf"$P(f(X) \ne Y) {result(solution.error, style)}$."
    return Part(
        label=label,
        skill=skill,
        level="easy" if label == "a" else "harder",
        question=rf"{given} Find the {name} $f$, and its error $P(f(X) \ne Y)$.".strip(),
        hint=f"{hint} For each class, find how often this rule gets it wrong.",
        fields=(fields.amended(rule, *wrong_rules), fields.amended(error, *wrong_errors)),
        solution=written([*steps, last], answer),
        # With costs, the shaded area would be the risk.
        figure=decision_figure(solution)
        if solution.ignores_priors and not problem.discrete
        else None,
    )
