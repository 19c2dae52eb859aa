"""What "Find my mistake" needs to go through a field's working, step by step.

A recipe holds only the numbers that the working starts from. The browser makes the steps of them
(web/js/recipe), because each step is marked given what the student entered before.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number


@dataclass(frozen=True)
class RuleRecipe:
    """From the densities to the best rule, or to its one boundary."""

    problem: Model


@dataclass(frozen=True)
class RiskRecipe:
    """From a rule to its risk or error. `rule` has the form of a rule field's answer.

    A field that follows the student's own rule has all three already, and needs no recipe.
    """

    problem: Model
    measure: Literal["risk", "error"]
    rule: object


@dataclass(frozen=True)
class BackwardRecipe:
    """From the two `heights` at the `point` that settles the question to the `unknown`."""

    problem: Model
    unknown: Literal["prior", "cost_ratio"]
    symbol: str
    point: Number | str
    heights: tuple[Number, ...]


@dataclass(frozen=True)
class AverageRecipe:
    """The sum of weight × value over some cases, or the `share` that one case has of that sum.

    `weight` and `value` are the nouns for the two factors, such as "prior" and "likelihood".
    """

    cases: tuple[str, ...]
    weight: str
    weights: tuple[Number, ...]
    value: str
    values: tuple[Number, ...]
    share: int | None = None


Recipe = RuleRecipe | RiskRecipe | BackwardRecipe | AverageRecipe


def backward_recipe(answer: Answer, symbol: str) -> BackwardRecipe | None:
    """The recipe for a backward question, if one equation at one x settles it."""
    if answer.critical is None or answer.point is None or not all(answer.heights):
        return None
    return BackwardRecipe(answer.problem, answer.unknown, symbol, answer.point, answer.heights)


def inputs_recipe(marginal: Iterable[Number], noun: str, values: Iterable[Number]) -> AverageRecipe:
    """The average of a value over the inputs x = 0, 1, …"""
    weights = tuple(marginal)
    cases = tuple(f"At $x$ = {x}" for x in range(len(weights)))
    return AverageRecipe(cases, "probability $P(X = x)$", weights, noun, tuple(values))


def bayes_recipe(problem: Model, x: Number | str, name: str | None = None) -> AverageRecipe:
    """The marginal at x, or the posterior of the class `name` there."""
    likelihoods = tuple(density(x) for density in problem.densities)
    share = None if name is None else problem.classes.index(name)
    cases = tuple(f"Class {y}" if len(y) == 1 else y for y in problem.classes)
    return AverageRecipe(cases, "prior", problem.priors, "likelihood", likelihoods, share)
