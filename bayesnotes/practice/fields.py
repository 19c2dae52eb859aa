"""The usual fields, made from the solver's results. Each comes with its slips."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, TypeVar

from bayesnotes.practice import slips
from bayesnotes.practice.answers import best_actions, bounds, decisions, stretches, telling
from bayesnotes.practice.recipes import (
    Recipe,
    RiskRecipe,
    RuleRecipe,
    backward_recipe,
    bayes_recipe,
)
from bayesnotes.practice.task import (
    Bounds,
    ChoiceField,
    DecisionsField,
    FitField,
    FollowThrough,
    NumberField,
    RangeField,
    RuleField,
    Slip,
    Stretch,
)
from bayesnotes.theory.backward.rule_fitting import RuleAnswer
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number, NumberLike
from bayesnotes.theory.solve.solver import Solution

SYMBOLS = {"prior": r"\pi_1", "cost_ratio": r"\ell_{01} / \ell_{10}"}

Amended = TypeVar("Amended", bound=NumberField | RangeField | RuleField | DecisionsField)


def number_field(
    id: str,
    label: str,
    points: Number,
    answer: Number,
    wrong: Iterable[Slip] = (),
    recipe: Recipe | None = None,
) -> NumberField:
    """Any number, with those of the `wrong` answers that can be told from it."""
    return NumberField(
        id=id,
        label=label,
        points=points,
        answer=answer,
        slips=telling(wrong, answer),
        recipe=recipe,
    )


def choice_field(
    id: str,
    label: str,
    points: Number,
    options: tuple[str, ...],
    answer: tuple[int, ...],
    wrong: Iterable[Slip] = (),
) -> ChoiceField:
    """One of the options, which are known by their positions."""
    kept = telling(wrong, answer)
    return ChoiceField(
        id=id, label=label, points=points, options=options, answer=answer, slips=kept
    )


def bounds_field(
    id: str, label: str, points: Number, symbol: str, answer: Bounds, wrong: Iterable[Slip]
) -> RangeField:
    """Any inequality for `symbol`."""
    kept = telling(wrong, answer)
    return RangeField(id=id, label=label, points=points, symbol=symbol, answer=answer, slips=kept)


def amended(field: Amended, *more: Slip, without: Iterable[slips.Mistake] = ()) -> Amended:
    """The field with `more` slips, and `without` those that nobody can make in its task."""
    names = {mistake.name for mistake in without}
    kept = [slip for slip in field.slips if slip.name not in names]
    return replace(field, slips=telling([*more, *kept], field.answer))


def rule_field(
    id: str, label: str, points: Number, solution: Solution
) -> RuleField | DecisionsField:
    """The solution's rule, for a continuous or a discrete x."""
    actions, recipe = solution.problem.actions, RuleRecipe(solution.assumed)
    wrong = telling(slips.for_rule(solution), best_actions(solution))
    if solution.problem.discrete:
        table = decisions(solution)
        return DecisionsField(
            id=id,
            label=label,
            points=points,
            slips=wrong,
            actions=actions,
            answer=table,
            recipe=recipe,
        )
    line = stretches(solution)
    return RuleField(
        id=id, label=label, points=points, slips=wrong, actions=actions, answer=line, recipe=recipe
    )


def boundary_field(id: str, label: str, points: Number, solution: Solution) -> NumberField:
    """The one boundary of the solution's rule."""
    (boundary,) = solution.boundaries
    return number_field(
        id, label, points, boundary, slips.for_boundary(solution), RuleRecipe(solution.assumed)
    )


def risk_field(
    id: str,
    label: str,
    points: Number,
    solution: Solution,
    *,
    follows: str | None = None,
    measure: Literal["risk", "error"] = "risk",
    slack: float = 0,
) -> NumberField:
    """The rule's risk or error. `follows` is the id of the field with the student's own rule."""
    answer = solution.risk if measure == "risk" else solution.error
    return NumberField(
        id=id,
        label=label,
        points=points,
        answer=answer,
        slack=slack,
        slips=telling(slips.for_risk(solution, measure), answer, slack),
        follows=FollowThrough(follows, solution.problem, measure) if follows else None,
        recipe=None if follows else RiskRecipe(solution.problem, measure, best_actions(solution)),
    )


def posterior_field(
    id: str, label: str, points: Number, problem: Model, name: str, x: NumberLike
) -> NumberField:
    """The posterior of the class `name` at x."""
    wrong = slips.for_posterior(problem, name, x)
    return number_field(
        id, label, points, problem.posterior(x)[name], wrong, bayes_recipe(problem, x, name)
    )


def critical_field(id: str, label: str, points: Number, answer: Answer) -> NumberField:
    """The one prior or cost ratio that gives a boundary, or at which a decision flips."""
    if answer.critical is None:
        raise ValueError(f"no single number answers {answer}")
    return number_field(
        id,
        label,
        points,
        answer.critical,
        slips.for_critical_value(answer),
        backward_recipe(answer, SYMBOLS[answer.unknown]),
    )


def range_field(
    id: str,
    label: str,
    points: Number,
    answer: Answer,
    *,
    symbol: str = "",
    ties_fixed: bool = False,
) -> RangeField:
    """All priors or cost ratios that give a result. `ties_fixed` if the task gives ties to 1."""
    right = bounds(answer)
    if right.low is None and right.high is None:
        raise ValueError(f"no inequality answers {answer}")
    closed = answer.high_closed if right.low is None else answer.low_closed
    symbol = symbol or SYMBOLS[answer.unknown]
    field = bounds_field(id, label, points, symbol, right, slips.for_range(answer))
    return replace(
        field, closed=closed if ties_fixed else None, recipe=backward_recipe(answer, symbol)
    )


def fit_field(id: str, label: str, points: Number, answer: RuleAnswer) -> FitField:
    """Any priors, costs or loss under which the answer's rule is a best one."""
    if answer.solution is None:
        raise ValueError(f"nothing gives this rule: {answer.reason}")
    fitted, rule = answer.solution.problem, answer.rule
    examples = {
        "priors": fitted.priors,
        "costs": tuple(map(max, fitted.loss)),
        "loss": tuple(cost for row in fitted.loss for cost in row),
    }
    on_line = tuple(
        Stretch(region.low, region.high, (region.action,))
        for stretch in (() if fitted.discrete else stretches(answer.solution))
        for region in rule.regions(stretch.low, stretch.high)
    )
    return FitField(
        id=id,
        label=label,
        points=points,
        unknown=answer.unknown,
        problem=answer.problem,
        answer=on_line or {x: (rule(x),) for x in fitted.values},
        example=examples[answer.unknown],
    )
