"""The Bayes rule for Gaussians of several inputs: discriminants, boundaries and the risk."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from bayesnotes.theory.densities.kinds.normal import Normal
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.stand_in import stand_in
from bayesnotes.theory.multivariate.normal import MultivariateNormal
from bayesnotes.theory.multivariate.plane_risk import NoSureMethod, plane_risk
from bayesnotes.theory.multivariate.quadratic import Quadratic, difference, inner
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.solve.solver import Solution
from bayesnotes.theory.stakes import Stakes

_DOUBT = 1e-6


@dataclass(frozen=True)
class Boundary:
    """Where two actions are equally good. It counts only where no third action is better.

    Attributes:
        weights: The second action is better where the sum of weight times density is positive.
        equation: Positive where the second action is better. None unless just two Gaussians
            pull against each other.
    """

    actions: tuple[str, str]
    weights: dict[MultivariateNormal, Fraction]
    equation: Quadratic | None

    @property
    def shape(self) -> str:
        """The equation's shape, or "no conic" where logarithms give no equation of degree two."""
        if self.equation:
            return self.equation.shape
        return "no conic" if len({w > 0 for w in self.weights.values()}) == 2 else "none"


@dataclass(frozen=True)
class GaussianAnalysis:
    """What can be said of the Bayes rule when every class is a Gaussian, once it is asked."""

    problem: Stakes
    normals: tuple[MultivariateNormal, ...]

    @cached_property
    def discriminants(self) -> dict[str, Quadratic]:
        """ln prior + ln density without the shared term in 2π, for each class that can occur."""
        parts = zip(self.problem.classes, self.problem.priors, self.normals, strict=True)
        return {name: bell.log_height + exact.log(prior) for name, prior, bell in parts if prior}

    @cached_property
    def boundaries(self) -> tuple[Boundary, ...]:
        """One for each pair of actions."""
        found = []
        for (a, first), (b, second) in combinations(enumerate(self.problem.actions), 2):
            weights = {
                bell: row[a] - row[b] for bell, row in self.costs.items() if row[a] != row[b]
            }
            equation = None
            if len(weights) == 2 and min(weights.values()) < 0 < max(weights.values()):
                against, favouring = sorted(weights, key=weights.__getitem__)
                odds = exact.log(-weights[favouring] / weights[against])
                equation = favouring.log_height - against.log_height + odds
            found.append(Boundary((first, second), weights, equation))
        return tuple(found)

    @cached_property
    def costs(self) -> dict[MultivariateNormal, list[Fraction]]:
        """Prior times loss for each action. Classes with the same density are added up."""
        costs: dict[MultivariateNormal, list[Fraction]] = {}
        parts = zip(self.normals, self.problem.priors, self.problem.loss, strict=True)
        for bell, prior, row in parts:
            before = costs.get(bell, [Fraction(0)] * len(row))
            if prior:
                shares = (stand_in(prior) * stand_in(loss) for loss in row)
                costs[bell] = [a + b for a, b in zip(before, shares, strict=True)]
        return costs

    @cached_property
    def distance(self) -> Number | None:
        """The Mahalanobis distance Δ between the means of two classes with one covariance."""
        if len(self.normals) != 2 or self.normals[0].cov != self.normals[1].cov:
            return None
        first, second = self.normals
        gap = difference(second.mean, first.mean)
        return exact.sqrt(inner(gap, [inner(row, gap) for row in first.precision]))

    @cached_property
    def on_a_line(self) -> Solution | None:
        """The solution of a problem with one input and the same risk, if there is one."""
        if self.distance is not None and (not self.distance or 1e-60 < self.distance < 1e60):
            bells = [Normal(0, 1), Normal(self.distance, 1)]
        elif self.normals[0].size == 1:
            bells = [Normal(bell.mean[0], variance=bell.cov[0][0]) for bell in self.normals]
        else:
            return None
        given = self.problem
        problem = Problem(dict(zip(given.classes, bells, strict=True)))
        return problem.assuming(priors=given.priors, actions=given.actions, loss=given.loss).solve()

    @property
    def risk(self) -> Number | None:
        """A closed form, or a float that is right to 1e-7, or None: see `reason`."""
        return self._risk[0]

    @property
    def reason(self) -> str:
        """Why there is no risk; empty if there is one."""
        return self._risk[1]

    @cached_property
    def _risk(self) -> tuple[Number | None, str]:
        if self.on_a_line:
            return self.on_a_line.risk, ""
        rows = self.costs.values()
        least = min(sum(column, Fraction(0)) for column in zip(*rows, strict=True))
        risk, reason = None, ""
        if least != sum(map(min, rows)):
            try:
                risk = plane_risk(self.costs)
            except NoSureMethod as cause:
                reason = f"There is no sure method here for the risk {cause}."
            # The exact shapes take long, and matter only if one action does about as well.
            is_clear = risk is not None and risk < least - _DOUBT * (1 + abs(least))
            if is_clear or any(boundary.shape != "none" for boundary in self.boundaries):
                return risk, reason
        return exact.revealed(least), ""  # The rule takes one action everywhere.
