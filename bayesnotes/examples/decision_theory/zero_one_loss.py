"""The 0-1 loss: the marginal, the regression function and the Bayes error."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from bayesnotes.explain.figure import Axis, Bars, Curve, Figure, Guide, Panel
from bayesnotes.explain.grid import Grid
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.numbers import Number, NumberLike, read_number
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.solve.solver import Solution


@dataclass(frozen=True)
class JointTable:
    """A joint table by rows (`zeros`, `ones`), and what follows from it at each input."""

    zeros: Mapping[str, Fraction]
    ones: Mapping[str, Fraction]
    marginal: Mapping[str, Number]
    eta: Mapping[str, Number]
    lost: Mapping[str, Fraction]
    solution: Solution
    table: Grid
    figure: Figure


def joint_table(
    *,
    zeros: tuple[NumberLike, NumberLike] = ("0.30", "0.15"),
    ones: tuple[NumberLike, NumberLike] = ("0.10", "0.45"),
) -> JointTable:
    """μ, η and the Bayes error, from the joint probabilities of each label at a and at b."""
    rows = [
        {x: read_number(p, f"P(X = {x}, Y = {y})") for x, p in zip("ab", row, strict=True)}
        for y, row in enumerate((zeros, ones))
    ]
    priors = [sum(row.values()) for row in rows]
    if sum(priors) != 1 or min(priors) <= 0:
        raise ProblemError("the four joint probabilities must sum to 1, with some on each label")
    problem = Problem(
        {str(y): Table({x: p / priors[y] for x, p in row.items()}) for y, row in enumerate(rows)},
        priors=priors,
    )
    bars = tuple(
        Bars(tuple(enumerate(map(float, row.values()))), y, f"Y = {y}")
        for y, row in enumerate(rows)
    )
    tallest = max(height for series in bars for _, height in series.points)
    panel = Panel(
        Axis("input x", -0.6, 1.6, ((0, "a"), (1, "b"))),
        Axis("joint probability", 0, 1.15 * tallest),
        bars,
    )
    return JointTable(
        zeros=rows[0],
        ones=rows[1],
        marginal={x: problem.marginal(x) for x in "ab"},
        eta={x: problem.posterior(x)["1"] for x in "ab"},
        lost={x: min(row[x] for row in rows) for x in "ab"},
        solution=problem.solve(),
        table=Grid(
            ("Label", "$x = a$", "$x = b$"),
            [(f"$Y = {y}$", *rows[y].values()) for y in (1, 0)],
        ),
        figure=Figure((panel,)),
    )


@dataclass(frozen=True)
class PointwiseError:
    """The picture behind Theorem 2."""

    figure: Figure


def pointwise_error() -> PointwiseError:
    """The probability of a mistake at one input against η, for each of the two predictions."""
    ticks = ((0, "0"), (0.5, "1/2"), (1, "1"))
    marks = (
        Curve(((0, 0), (1, 1)), 0, "predict 0"),
        Curve(((0, 1), (1, 0)), 1, "predict 1"),
        Guide(0.5, colour="muted"),
    )
    panel = Panel(
        Axis("posterior η(x)", 0, 1, ticks), Axis("probability of a mistake", 0, 1, ticks), marks
    )
    return PointwiseError(Figure((panel,)))
