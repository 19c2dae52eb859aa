"""Answers as plain data, ready for `json.dumps`.

A number under `key` is a float, or null if it is infinite or undefined. Beside it `key_exact` is
the fraction as text, such as "1/9", or null if the number is not known to be rational.
"""

import sys
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from bayesnotes.theory.evaluation import Evaluation, Scores
from bayesnotes.theory.exact.closed_form import ClosedForm, revealed
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.regression import BestPredictor
from bayesnotes.theory.rules import Region, Rule
from bayesnotes.theory.solve.solver import Solution

Data = dict[str, Any]


def solution_data(solution: Solution) -> Data:
    """The rule that an approach gives, with its risk, its errors, its ties and its gaps."""
    return {
        **evaluation_data(solution.evaluation),
        "approach": solution.approach,
        "readings": list(solution.problem.readings),
        "ties": ties_data(solution.ties),
        "gaps": [region_data(gap) for gap in solution.gaps],
    }


def evaluation_data(evaluation: Evaluation) -> Data:
    """Any rule, with its risk and whichever errors are defined for the problem."""
    data = number_data(risk=evaluation.risk) | {"risk_closed_form": closed_form(evaluation.risk)}
    return data | rule_data(evaluation.problem, evaluation.rule) | number_data(**errors(evaluation))


def rule_data(problem: Model, rule: Rule) -> Data:
    """The decision for each value, or the boundaries and the actions between them."""
    if problem.discrete:
        return {"decisions": {value: rule(value) for value in problem.values}}
    forms = [closed_form(x) for x in rule.boundaries]
    rest = {"boundaries_closed_form": forms, "actions": list(rule.actions)}
    return number_data(boundaries=rule.boundaries) | rest


def errors(evaluation: Scores) -> dict[str, Number]:
    """The error if each class has an action, and the two rates if it is clear what a miss is."""
    problem = evaluation.problem
    keys = ["error"] * bool(problem.right_actions)
    keys += ["miss_rate", "false_alarm_rate"] * problem.has_miss_rate
    return {key: getattr(evaluation, key) for key in keys}


def point_data(problem: Problem, x: str) -> Data:
    """What is known once x is seen."""
    return {"x": x} | number_data(
        joint=problem.joint(x),
        marginal=problem.marginal(x),
        posterior=problem.posterior(x),
        conditional_risks=problem.conditional_risks(x),
    )


def regression_data(best: BestPredictor) -> Data:
    """The lowest and the highest best prediction at each input, and the Bayes risk."""
    parts = {"predictions": "value", "highest_predictions": "high", "conditional_risks": "risk"}
    at = {
        key: {x: getattr(guess, name) for x, guess in best.at.items()}
        for key, name in parts.items()
    }
    return number_data(risk=best.risk, **at) | {"risk_closed_form": closed_form(best.risk)}


def number_data(**numbers: object) -> Data:
    """Each number, or list or table of numbers, both as floats and as exact fractions."""
    return {
        key + ending: _written(value, exact=bool(ending))
        for key, value in numbers.items()
        for ending in ("", "_exact")
    }


def _written(value: Any, exact: bool) -> object:
    if isinstance(value, Mapping):
        return {key: _written(item, exact) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_written(item, exact) for item in value]
    if not exact:
        return float(value) if value is not None and abs(value) <= sys.float_info.max else None
    if not isinstance(value := revealed(value), Fraction | int):
        return None
    # Python refuses to print an int of thousands of digits, which a binomial can give.
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")


def closed_form(number: Number) -> str | None:
    """The number's formula as text, if it is irrational and has one."""
    return form.text if isinstance(form := revealed(number), ClosedForm) else None


def ties_data(ties: tuple[Region, ...]) -> list[Data]:
    """Each place of a tie, with its equally good actions."""
    return [{**region_data(tie), "actions": list(tie.tied)} for tie in ties]


def region_data(region: Region) -> Data:
    """One value, or the ends of an interval."""
    if region.value is not None:
        return {"value": region.value}
    return number_data(low=region.low, high=region.high)
