"""Naive Bayes, and two Gaussians in the plane."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from bayesnotes import (
    Independent,
    MultivariateNormal,
    MultivariateProblem,
    MultivariateSolution,
    Normal,
    Problem,
    Table,
)
from bayesnotes.explain.figure import Axis, Curve, Dots, Figure, Guide, Panel
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.multivariate.plane import plane_figure
from bayesnotes.theory.numbers import Number, NumberLike, read_number

_Pair = tuple[NumberLike, NumberLike]
_SIGNS = ("link", "“free”", "name")


@dataclass(frozen=True)
class Evidence:
    """Signs that are all present. `chances[y][j]` is that of sign j in class y.

    The last three fields are the posterior after a slip.
    """

    problem: MultivariateProblem
    point: tuple[int, ...]
    chances: tuple[tuple[Fraction, ...], ...]
    ratios: tuple[Fraction, ...]
    prior_odds: Number
    odds: Number
    joint: Mapping[str, Number]
    posterior: Number
    first_only: Number
    first_twice: Number
    prior_left_out: Number

    @property
    def table(self) -> Grid:
        """Each sign's chance in both classes, and their ratio."""
        rows = zip(_SIGNS, *self.chances, self.ratios, strict=False)
        return Grid(["Sign", "Normal", "Spam", "Ratio"], rows)

    @property
    def figure(self) -> Figure:
        """The log odds after each sign."""
        totals = list(accumulate(map(math.log, (self.prior_odds, *self.ratios))))
        points = tuple(enumerate(totals))
        ticks = tuple(enumerate(("prior", *(f"+ {sign}" for sign in _SIGNS))))
        across = Axis("evidence so far", -0.4, len(totals) - 0.6, ticks[: len(totals)])
        up = Axis("log odds of spam", min(0, *totals) - 0.5, max(0, *totals) + 0.5)
        tie = Guide(0, "tie", axis="y", colour="muted")
        return Figure((Panel(across, up, (tie, Curve(points, "accent"), Dots(points, "accent"))),))


def spam_filter(
    *,
    prior: NumberLike = "0.2",
    if_normal: Sequence[NumberLike] = ("0.2", "0.1", "0.6"),
    if_spam: Sequence[NumberLike] = ("0.8", "0.6", "0.3"),
) -> Evidence:
    """The posterior of spam, for a message that shows every sign."""
    pi = read_number(prior, "the prior")
    rows = tuple(tuple(read_number(p, "a chance") for p in row) for row in (if_normal, if_spam))
    point = (1,) * len(if_spam)

    def problem(signs: Sequence[int], prior: Fraction = pi) -> MultivariateProblem:
        parts = ([Table({0: 1 - row[j], 1: row[j]}) for j in signs] for row in rows)
        densities = dict(enumerate(map(Independent, parts)))
        return MultivariateProblem(densities, priors=[1 - prior, prior])

    def posterior(signs: Sequence[int], prior: Fraction = pi) -> Number:
        return problem(signs, prior).posterior([1] * len(signs))["1"]

    every = range(len(point))
    joint = problem(every).joint(point)
    return Evidence(
        problem=problem(every),
        point=point,
        chances=rows,
        ratios=tuple(spam / normal for normal, spam in zip(*rows, strict=True)),
        prior_odds=pi / (1 - pi),
        odds=joint["1"] / joint["0"],
        joint=joint,
        posterior=posterior(every),
        first_only=posterior([0]),
        first_twice=posterior([0, *every]),
        prior_left_out=posterior(every, Fraction(1, 2)),
    )


def two_positive_tests(
    *, prior: NumberLike = "1/4", if_healthy: NumberLike = "0.3", if_ill: NumberLike = "0.9"
) -> Evidence:
    """The same test twice, with independent results in each class."""
    return spam_filter(prior=prior, if_normal=[if_healthy] * 2, if_spam=[if_ill] * 2)


@dataclass(frozen=True)
class Plane:
    """Two Gaussians, and one point. The log odds have the coefficients `square`, `w` and `w0`."""

    problem: MultivariateProblem
    point: tuple[Fraction, ...]
    solution: MultivariateSolution
    normals: tuple[MultivariateNormal, MultivariateNormal]
    square: Number
    w: Sequence[Number]
    w0: Number
    log_odds: Number
    figure: Figure

    @property
    def risk_of_first_input(self) -> Number:
        """The Bayes risk if x₂ is not seen."""
        alone = (Normal(each.mean[0], variance=each.cov[0][0]) for each in self.normals)
        return Problem(dict(enumerate(alone))).solve().risk


def _plane(first: MultivariateNormal, second: MultivariateNormal, at: _Pair) -> Plane:
    problem = MultivariateProblem({0: first, 1: second})
    solution, point = problem.solve(), tuple(read_number(x, "an input") for x in at)
    odds = solution.discriminants["1"] - solution.discriminants["0"]
    return Plane(
        problem=problem,
        point=point,
        solution=solution,
        normals=(first, second),
        square=odds.square[0][0],
        w=odds.linear,
        w0=odds.constant,
        log_odds=odds(point),
        figure=plane_figure(solution, [point] if any(point) else []),
    )


def tilted_line(
    *, mean: _Pair = (2, 0), covariance: NumberLike = 1, point: _Pair = ("1.5", "1.5")
) -> Plane:
    """One covariance matrix, under which the boundary is not square to the line of the means."""
    cov = [[2, covariance], [covariance, 1]]
    return _plane(MultivariateNormal((0, 0), cov), MultivariateNormal(mean, cov), point)


def circle_boundary(*, variances: _Pair = (4, 4)) -> Plane:
    """A narrow and a wide class with the same mean."""
    wide = MultivariateNormal((0, 0), [[variances[0], 0], [0, variances[1]]])
    return _plane(MultivariateNormal((0, 0), [[1, 0], [0, 1]]), wide, (0, 0))
