"""What a sheet gives in place of priors and class densities."""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, reduce
from itertools import pairwise
from typing import NamedTuple

from bayesnotes.theory.densities.density import Continuous, Density
from bayesnotes.theory.densities.formula_parts import Part
from bayesnotes.theory.errors import ProblemError, concerning
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.expressions import Expression
from bayesnotes.theory.names import read_value
from bayesnotes.theory.numbers import Number, written

ROUNDING = 1e-12
ONE = Expression("number", content=Fraction(1))

_FLOATS: dict[str, Callable[..., float]] = {
    **{"number": float, "pi": lambda: math.pi, "e": lambda: math.e, "abs": abs},
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    **{"neg": operator.neg, "ln": math.log, "sqrt": math.sqrt, "sin": math.sin, "cos": math.cos},
    "exp": lambda a: math.inf if a > 709 else math.exp(a),
    "^": lambda a, b: math.inf if a and b * math.log(abs(a)) > 709 else math.pow(a, b),
    "Phi": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
}


class Stretch(NamedTuple):
    """An interval on which x occurs and each class's posterior keeps one formula."""

    low: Number
    high: Number
    formulas: tuple[Expression, ...]


Posterior = Mapping[str, Number] | tuple[Part, ...] | None
"""A table, formulas, or None for the class that takes the rest."""


@dataclass(frozen=True)
class PosteriorForm:
    """The marginal μ and each class's posterior, as given or as a joint table has them.

    Attributes:
        total: What the joint table adds up to: 1 or the number of cases. None if there is none.
    """

    marginal: Density
    posteriors: Mapping[str, Posterior] = field(hash=False)
    total: Fraction | None = None

    def at(self, value: str) -> list[Number]:
        """Each class's posterior at a value of a discrete x that occurs."""
        known: dict[str, Number] = {}
        for name, posterior in self.posteriors.items():
            if posterior is not None:
                with concerning("posteriors", name):
                    known[name] = _chance(name, posterior, value)
        whole = sum(known.values(), Fraction(0))
        rest = 1 - whole if isinstance(whole, Fraction) or math.fabs(whole - 1) > ROUNDING else 0.0
        if rest < 0 or (rest and len(known) == len(self.posteriors)):
            raise ProblemError(
                f"at x = {value} the posteriors sum to {written(whole)}, not 1", ("posteriors",)
            )
        return [known.get(name, rest) for name in self.posteriors]

    @cached_property
    def stretches(self) -> tuple[Stretch, ...]:
        """Where a continuous x occurs, left to right, with the formulas that hold there."""
        marginal = self.marginal
        assert isinstance(marginal, Continuous)
        given = [p for p in self.posteriors.values() if isinstance(p, tuple)]
        ends = {end for parts in given for part in parts for end in (part.low, part.high)}
        found: list[Stretch] = []
        for low, high in pairwise(sorted({*marginal.support, *marginal.knots} | ends)):
            if marginal.lives_at(inside(low, high)):
                formulas = self._formulas(low, high)
                if found and (found[-1].high, found[-1].formulas) == (low, formulas):
                    low = found.pop().low
                found.append(Stretch(low, high, formulas))
        return tuple(found)

    def _formulas(self, low: Number, high: Number) -> tuple[Expression, ...]:
        known = {}
        for name, parts in self.posteriors.items():
            if isinstance(parts, tuple):
                holding = [part.formula for part in parts if part.low <= low and high <= part.high]
                if len(holding) != 1:
                    raise ProblemError(
                        f"the posterior of class {name} has {len(holding) or 'no'} formulas "
                        f"between x = {written(low)} and {written(high)}",
                        ("posteriors", name),
                    )
                known[name] = holding[0]
        rest = remainder(*known.values())
        return tuple(known.get(name, rest) for name in self.posteriors)


def remainder(*formulas: Expression) -> Expression:
    """What the formulas leave of 1."""
    return reduce(lambda a, b: Expression("-", (a, b), what="the posterior"), formulas, ONE)


def value_at(formula: Expression, x: Number) -> Number:
    """A posterior's value, also far out, where a part of it such as e^x is too large to keep."""
    try:
        return formula.value(x=x)
    except ProblemError as error:
        try:
            far = formula.fold(_FLOATS | {"letter": lambda _: float(x)})
        except (ArithmeticError, ValueError):
            far = math.nan
        if not math.isfinite(far):
            raise ProblemError(f"at x = {written(x)}, {error}") from None
        return far


def _chance(name: str, posterior: Mapping[str, Number] | tuple[Part, ...], value: str) -> Number:
    if isinstance(posterior, Mapping):
        chances = [posterior[value]] if value in posterior else []
    elif posterior == (Part(posterior[0].formula),) and not posterior[0].formula.letters:
        chances = [posterior[0].formula.value()]
    else:
        x = read_value(value, f"the posterior of class {name} is a formula, so each value of x")
        chances = [value_at(part.formula, x) for part in posterior if part.low <= x <= part.high]
    if len(set(chances)) != 1:
        count = "two different values" if chances else "no value"
        raise ProblemError(f"the posterior of class {name} has {count} at x = {value}")
    chance = chances[0]
    slack = ROUNDING if isinstance(chance, float) else 0
    if not -slack <= exact.approximation(chance) <= 1 + slack:
        raise ProblemError(
            f"the posterior of class {name} is {written(chance)} at x = {value}, "
            "but must lie from 0 to 1",
            (value,) if isinstance(posterior, Mapping) else (),
        )
    return min(max(chance, 0.0), 1.0) if slack else chance
