"""What the solver works on: checked classes, priors, densities, actions and a loss."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from bayesnotes.theory.densities.density import Continuous, Density
from bayesnotes.theory.densities.discrete import Discrete, is_endless, likelihoods, read_count
from bayesnotes.theory.densities.horizons import check_count, check_known
from bayesnotes.theory.densities.kinds.piecewise_linear import PiecewiseLinear
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.numbers import (
    Number,
    NumberLike,
    quoted,
    read_name,
    read_number,
    read_point,
)
from bayesnotes.theory.stakes import Stakes


@dataclass(frozen=True)
class Model(Stakes, ABC):
    """The parts of a problem, and what they say at one x. `Problem` reads them from a user."""

    densities: tuple[Density, ...]

    @abstractmethod
    def replace(self, **changes: Any) -> Self:
        """A copy with some parts changed, which are read and checked as a user's are."""

    def assuming(self, **parts: Any) -> Self:
        """A copy with computed parts, which may lie far outside the limits on typed numbers."""
        given = {part.name: getattr(self, part.name) for part in fields(self)}
        given |= {"prior_reading": "", "form": None} | self._origin_after(parts)
        copy = object.__new__(type(self))
        Model.__init__(copy, **given | parts)
        return copy

    def _origin_after(self, changed: Collection[str]) -> dict[str, Any]:
        """What stays true of the way the problem was given, once these parts have changed."""
        if "priors" in changed or "densities" in changed:
            return {}
        return {"prior_reading": self.prior_reading, "form": self.form}

    @property
    def readings(self) -> tuple[str, ...]:
        sentences = list(super().readings)
        for name, density in zip(self.classes, self.densities, strict=True):
            parts = enumerate((part for _, part in density.summands), 1)
            named = {f"part {n} of class {name}": part for n, part in parts}
            for owner, part in (named or {f"class {name}": density}).items():
                if isinstance(part, Table | PiecewiseLinear) and part.reading:
                    numbers = "numbers" if self.discrete else "heights"
                    sentences.append(f"The {numbers} of {owner} {part.reading}.")
        return tuple(sentences)

    def joint(self, x: NumberLike) -> dict[str, Number]:
        """Prior times density at x, for each class."""
        self._check_value(x)
        parts = zip(self.classes, self.priors, self.densities, strict=True)
        return {name: prior * density(x) for name, prior, density in parts}

    def marginal(self, x: NumberLike) -> Number:
        """The density of x over all classes."""
        return sum(self.joint(x).values(), Fraction(0))

    def posterior(self, x: NumberLike) -> dict[str, Number]:
        """The probability of each class once x is seen."""
        joints = self._discrete_joints(x) if self.discrete else self._scaled_joints(x)
        if not (marginal := sum(joints)):
            raise ProblemError(f"there is no posterior at x = {x}, which never occurs")
        shares = (float(j / marginal) if self.endless else j / marginal for j in joints)
        return dict(zip(self.classes, shares, strict=True))

    def conditional_risks(self, x: NumberLike) -> dict[str, Number]:
        """The expected loss of each action once x is seen."""
        return self.expected_losses(self.posterior(x).values())

    @property
    def discrete(self) -> bool:
        """Whether x takes separate values rather than lying on the real line."""
        return not isinstance(self.densities[0], Continuous)

    @cached_property
    def values(self) -> tuple[str, ...]:
        """The values of a discrete x; empty for a continuous x.

        Tables keep the order given. Counts ascend until all but 1e-9 of each class is covered.
        """
        listed = [density for density in self.densities if isinstance(density, Table | Discrete)]
        values = dict.fromkeys(value for density in listed for value in density.values)
        if len({density.tabulated for density in listed}) == 2:
            return tuple(sorted(values, key=read_number))
        return tuple(values)

    @property
    def curves(self) -> tuple[Continuous, ...]:
        """The densities of a continuous x; empty for a discrete x."""
        return tuple(density for density in self.densities if isinstance(density, Continuous))

    @property
    def endless(self) -> bool:
        """Whether x is a count without an upper limit."""
        return is_endless(self.densities)

    def _check_value(self, x: NumberLike) -> None:
        if self.endless and read_count(x) is not None:
            return
        if self.discrete and read_name(x) not in self.values:
            raise ProblemError(f"{quoted(x)} is not one of the values {quoted(self.values)}")

    def _discrete_joints(self, x: NumberLike) -> list[Number]:
        self._check_value(x)
        if self.endless and (count := read_count(x)) is not None and count >= len(self.values):
            check_count(self.densities, count)
        return [
            exact.rounded(prior * p)
            for prior, p in zip(self.priors, likelihoods(self.densities, x), strict=True)
        ]

    def _scaled_joints(self, x: NumberLike) -> list[Number]:
        """The joints over a common factor, so that they do not all round to 0 far in the tails."""
        check_known(self.curves, point := read_point(x))
        splits = [density.split(point) for density in self.curves]
        parts = [
            (exact.rounded(prior) * c, r) for prior, (c, r) in zip(self.priors, splits, strict=True)
        ]
        top = max((r for c, r in parts if c), default=0)
        joints = [c if r == top or not c else c * math.exp(r - top) for c, r in parts]
        families = {d.family for d, (c, _) in zip(self.curves, parts, strict=True) if c}
        is_exact = len(families) == 1 and None not in families
        if is_exact and not isinstance(x, exact.ClosedForm):
            return list(joints)
        return [float(joint) for joint in joints]
