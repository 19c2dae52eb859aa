"""What one point says about the class, worked out so that no product is rounded to zero."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.logarithms import bounded_float, log_size, unbounded_exp
from bayesnotes.theory.display import Displayed
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.stand_in import stand_in
from bayesnotes.theory.multivariate.density import Height
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.best_actions import Ranking
from bayesnotes.theory.stakes import Stakes

_NEGLIGIBLE = 800  # A term that is e to this power times less than another is 0 as a float.
_LARGEST_LOG = 709
_LEVEL = Fraction(1, 10**11)  # Rounded risks this close are equal.


@dataclass(frozen=True)
class Observation(Displayed):
    """All that is known once a point is seen, from `MultivariateProblem.at`.

    Attributes:
        problem (bayesnotes.MultivariateProblem): The problem that was asked.
        point: The value of each input: a number, or a name if the input is discrete.
    """

    problem: Stakes = field(repr=False)
    point: tuple[Fraction | str, ...]
    heights: tuple[Height, ...] = field(repr=False)
    factors: tuple[Sequence[Height], ...] = field(repr=False)
    """For each class the height of each input; empty unless the inputs are independent."""
    exact_inputs: tuple[bool, ...] = field(repr=False)
    """For each independent input, whether its heights are known as fractions."""

    @cached_property
    def is_exact(self) -> bool:
        """Whether the height of the whole point is known as a fraction in each class."""
        return set(self.exact_inputs) == {True} and not any(r for _, r in self.heights)

    @property
    def likelihoods(self) -> dict[str, Number]:
        """The density of the point in each class."""
        return self._values(self.heights)

    @property
    def joint(self) -> dict[str, Number]:
        """Prior times likelihood. A float may be too small to tell from 0, unlike `log_joint`."""
        return self._values(self.joint_heights)

    @property
    def log_joint(self) -> dict[str, float]:
        """The natural logarithm of prior times likelihood."""
        return dict(zip(self.problem.classes, map(logarithm, self.joint_heights), strict=True))

    @property
    def marginal(self) -> Number:
        """The density of the point over all classes."""
        return sum(self.joint.values(), Fraction(0))

    @cached_property
    def posterior(self) -> dict[str, Number]:
        """The probability of each class."""
        self._check_occurs()
        whole = sum(joints := _scaled(self.joint_heights))
        shares = (exact.revealed(j / whole) if self.is_exact else float(j / whole) for j in joints)
        return dict(zip(self.problem.classes, shares, strict=True))

    @property
    def conditional_risks(self) -> dict[str, Number]:
        """The expected loss of each action."""
        return self.problem.expected_losses(self.posterior.values())

    @cached_property
    def best(self) -> tuple[str, ...]:
        """The actions with the least conditional risk: several if they tie."""
        self._check_occurs()
        return best_actions(Ranking(self.problem), self.heights, self.is_exact)

    @property
    def action(self) -> str:
        """The Bayes decision. A tie goes to the later class, as with one input."""
        return self.best[-1]

    @property
    def joint_heights(self) -> list[Height]:
        """`joint` as heights."""
        return _weighted(self.problem.priors, self.heights)

    def _values(self, heights: Iterable[Height]) -> dict[str, Number]:
        values = (value_of(height, self.is_exact) for height in heights)
        return dict(zip(self.problem.classes, values, strict=True))

    def _check_occurs(self) -> None:
        if not any(c for c, _ in self.joint_heights):
            raise ProblemError("this point never occurs: every class rules it out")


def best_actions(ranking: Ranking, heights: Sequence[Height], is_exact: bool) -> tuple[str, ...]:
    """The best actions where the classes' densities have these heights; the last wins the tie."""

    def saving(pair: tuple[str, str]) -> Number:
        # Each pair is scaled anew, since the likeliest class may not care which of them is taken.
        saved = sum(terms := _scaled(_weighted(ranking.weights[pair], heights)), Fraction(0))
        return saved if is_exact or abs(saved) > _LEVEL * max(map(abs, terms)) else Fraction(0)

    return ranking.best(saving)


def logarithm(height: Height) -> float:
    """The natural logarithm of a height; −∞ for 0."""
    return log_size(height[0]) + bounded_float(height[1]) if height[0] else -math.inf


def value_of(height: Height, is_exact: bool) -> Number:
    """A height as one number."""
    if is_exact or not height[0]:
        return exact.revealed(height[0])
    return math.exp(log) if (log := logarithm(height)) < _LARGEST_LOG else math.inf


def _weighted(weights: Iterable[Number], heights: Iterable[Height]) -> list[Height]:
    fractions = (stand_in(weight) for weight in weights)
    return [(w * c, r) for w, (c, r) in zip(fractions, heights, strict=True)]


def _scaled(heights: Sequence[Height]) -> list[Fraction]:
    """The heights over one positive factor, under which the largest is its own c."""
    logs = {(c, r): Fraction(log_size(c)) + r for c, r in heights if c}
    if len({r for _, r in logs}) <= 1:
        return [c for c, _ in heights]
    top = max(logs, key=logs.__getitem__)
    return [
        Fraction(c) * unbounded_exp(float(r - top[1]))
        if c and logs[top] - logs[c, r] < _NEGLIGIBLE
        else Fraction(0)
        for c, r in heights
    ]
