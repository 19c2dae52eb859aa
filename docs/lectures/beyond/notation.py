"""The symbols that this chapter adds to the lecture's, and the problems in which they exist."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any

from bayesnotes import (
    Independent,
    MultivariateNormal,
    MultivariateProblem,
    Regression,
    Table,
    from_posteriors,
)
from bayesnotes.publish.relations.notation import Notation
from bayesnotes.publish.relations.samples import Draw, draws
from bayesnotes.publish.relations.world import World
from bayesnotes.theory.multivariate.observation import logarithm
from bayesnotes.theory.regression import mean_gaps

Maker = Callable[..., World]
"""Takes a random source, the lecture's notation and the options of its assumptions."""


def _lecture(above: Notation, problem: object) -> World:
    world = above.example(problem)
    assert world
    return world


def quantiles(draw: Draw, above: Notation, *, absolute: bool = False, **_: Any) -> World:
    """A real output. Each unit too low costs a, and each unit too high b."""
    a, b = (1, 1) if absolute else draw.sample(range(2, 8), 2)
    outputs = {str(x): draw.table(draw.sample(range(-5, 9), 5)) for x in range(3)}
    task = partial(Regression, loss="linear", too_low=a, too_high=b)
    world = _lecture(above, task(outputs))

    @cache
    def risk(q: float, x: int) -> float:
        too_low, too_high = mean_gaps(outputs[str(x)], Fraction(q))
        return float(a * too_low + b * too_high)

    @cache
    def loss(y: float, q: float) -> float:
        return float(task(Table({y: 1})).evaluate(q).risk)

    symbols: dict[str, Callable[..., Any]] = {
        **{key: world.symbols[key] for key in ("R^*", "f^*(x)", r"\mu(x)")},
        "a": lambda: a,
        "b": lambda: b,
        r"\tau": lambda: float(task(outputs).share),
        r"\ell(·,·,·)": lambda _x, y, q: loss(y, q),
        "r(·);x": risk,
        "F(·);x": lambda q, x: float(sum(p for y, p in outputs[str(x)].outcomes if y <= q)),
    }
    between_outputs = [n + 0.5 for n in range(-6, 9)]  # where r has a slope
    return replace(world, symbols=symbols, variables={**world.variables, "q": between_outputs})


def estimates(draw: Draw, above: Notation, **_: Any) -> World:
    """The 0-1 loss, with an estimate of η and its plug-in rule."""
    marginal = draw.table(range(3))
    usual = range(500, 9600, 100)
    # An estimate next to 1/2 comes closest to the bound.
    shares = usual, (4999, 5001) if draw.extreme else usual
    truth, estimate = (
        _lecture(above, from_posteriors(marginal, {0: None, 1: eta}))
        for eta in ({x: Fraction(draw.choice(s), 10**4) for x in range(3)} for s in shares)
    )
    hats = {r"\hateta(x)": estimate.symbols[r"\eta(x)"], r"\hatf(x)": estimate.symbols["f^*(x)"]}
    return replace(truth, symbols={**truth.symbols, **hats})


def _several(problem: MultivariateProblem, points: Sequence[Sequence[Any]]) -> World:
    """Two classes with several inputs. The letter x runs through the positions of the points."""
    seen, solution = [problem.at(point) for point in points], problem.solve()

    def factor(j: float, value: float, y: float) -> float:
        return float(problem.inputs[int(j) - 1].densities[int(y)](int(value)))

    def evidence(j: float, x: int) -> float:
        against, favouring = (logarithm(heights[int(j) - 1]) for heights in seen[x].factors)
        return favouring - against

    symbols: dict[str, Callable[..., Any]] = {
        "d": lambda: problem.size,
        "x_·;x": lambda j, x: float(points[x][int(j) - 1]),
        r"\pi_·": lambda y: float(problem.priors[int(y)]),
        r"\ell_01": lambda: float(problem.loss[1][0]),
        r"\ell_10": lambda: float(problem.loss[0][1]),
        "p(·|·)": lambda x, y: float(seen[x].likelihoods[problem.classes[int(y)]]),
        r"\eta(x)": lambda x: float(seen[x].posterior[problem.classes[1]]),
        "f^*(x)": lambda x: problem.actions.index(seen[x].action),
        "R^*": lambda: float(solution.risk or 0),
    }
    if problem.inputs:
        symbols |= {"p_·(·|·)": factor, r"\lambda_·;x": evidence}
    elif gaussians := solution.gaussians:
        normals, (first, second) = gaussians.normals, solution.discriminants.values()
        symbols |= {
            "a_·": lambda y: float(normals[int(y)].mean[0]),
            "b_·": lambda y: float(normals[int(y)].mean[1]),
            r"\Sigma_·": lambda y: y,  # a matrix is no number, so its class stands for it
            r"\det(·)": lambda y: float(normals[int(y)].determinant),
            "D_·(x)": lambda y, x: math.sqrt(-2 * normals[int(y)].exponent(points[x])),
        }
        if gaussians.distance is not None:
            odds, cov = second - first, normals[0].cov
            shared = {r"\Delta": gaussians.distance, "w_0": odds.constant}
            shared |= {f"w_{j + 1}": odds.linear[j] for j in (0, 1)}
            shared |= {rf"\Sigma_{i + 1}{j + 1}": cov[i][j] for i in (0, 1) for j in (0, 1)}
            symbols |= {name: partial(float, value) for name, value in shared.items()}
    return World(repr(problem), symbols, {"x": range(len(points)), "y": (0, 1)}, lambda _: ())


def _problem(
    draw: Draw,
    densities: Sequence[Any],
    *,
    costs: Sequence[int] = (),
    prior: Fraction | None = None,
    **_: Any,
) -> MultivariateProblem:
    return MultivariateProblem(dict(enumerate(densities)), **draw.stakes(prior, costs))


def independent(draw: Draw, _above: Notation, **options: Any) -> World:
    """Three inputs that are independent within each class."""
    densities = [Independent([draw.table(range(3)) for _ in range(3)]) for _ in "01"]
    points = [draw.choices(range(3), k=3) for _ in range(6)]
    return _several(_problem(draw, densities, **options), points)


def plane(draw: Draw, _above: Notation, *, shared: bool = False, **options: Any) -> World:
    """Two Gaussians in the plane, whose inputs are correlated."""

    def point() -> list[Fraction]:
        return [Fraction(n, 4) for n in draw.sample(range(-7, 8), 2)]

    def covariance() -> list[list[int]]:
        (first, second), between = draw.sample(range(3, 8), 2), draw.choice([-3, -2, 2, 3])
        return [[first, between], [between, second]]

    covariances = [covariance()] * 2 if shared else [covariance(), covariance()]
    densities = [MultivariateNormal(point(), cov) for cov in covariances]
    return _several(_problem(draw, densities, **options), [point() for _ in range(6)])


MAKERS: dict[str, Maker] = {
    "absolute loss": partial(quantiles, absolute=True),
    "quantile loss": quantiles,
    "an estimate": estimates,
    "independent inputs": independent,
    "Gaussians in the plane": plane,
    "one covariance": partial(plane, shared=True),
}
"""The chapter's assumptions, each with what makes its problems. A formula takes one of them."""


def notation(above: Notation) -> Notation:
    """The lecture's notation, with the chapter's assumptions."""

    @cache
    def worlds(
        maker: Maker | None = None, extreme: bool = False, **options: Any
    ) -> Sequence[World]:
        if not maker:
            return above.worlds(extreme=extreme, **options)
        return [maker(draw, above, **options) for draw in draws(extreme)]

    def example(part: Any) -> World | None:
        problem = getattr(part, "problem", None)
        if isinstance(problem, MultivariateProblem) and hasattr(part, "point"):
            return at_point(problem, (part.point,))
        return above.example(part)

    at_point = cache(_several)
    added = {name: {"maker": maker} for name, maker in MAKERS.items()}
    return replace(
        above, worlds=worlds, example=example, assumptions={**above.assumptions, **added}
    )
