"""Regression under the squared loss."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from bayesnotes.explain.figure import Axis, Curve, Dots, Figure, Guide, Mark, Panel
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.numbers import Number, NumberLike, read_number
from bayesnotes.theory.regression import Decomposition, Regression

_Pair = tuple[NumberLike, NumberLike]


@dataclass(frozen=True)
class ConditionalMean:
    """The outputs, their mean and their variance at each input, and the risk of a constant."""

    problem: Regression
    marginal: Mapping[str, Number]
    outputs: Mapping[str, tuple[Fraction, ...]]
    eta: Mapping[str, Number]
    spread: Mapping[str, Fraction]
    variance: Mapping[str, Number]
    constant: Fraction
    split: Decomposition
    figure: Figure


def conditional_mean(
    *,
    at_zero: _Pair = (1, 3),
    at_one: _Pair = (2, 6),
    marginal: _Pair = ("1/2", "1/2"),
    constant: NumberLike = 3,
) -> ConditionalMean:
    """The Bayes predictor against a constant, when each input has two equally likely outputs."""
    outputs = {
        x: tuple(read_number(y, f"an output at X = {x}") for y in pair)
        for x, pair in (("0", at_zero), ("1", at_one))
    }
    regression = Regression(
        {x: Table({str(y): Fraction(ys.count(y), 2) for y in ys}) for x, ys in outputs.items()},
        marginal=marginal,
    )
    best = regression.solve().at
    eta = {x: b.value for x, b in best.items()}
    guess = read_number(constant, "the constant")
    return ConditionalMean(
        problem=regression,
        marginal=regression.marginal,
        outputs=outputs,
        eta=eta,
        spread={x: (max(ys) - min(ys)) / 2 for x, ys in outputs.items()},
        variance={x: b.risk for x, b in best.items()},
        constant=guess,
        split=regression.evaluate(guess),
        figure=_figure(outputs, eta, Guide(float(guess), "constant", axis="y", colour="muted")),
    )


@dataclass(frozen=True)
class TowerProperty:
    """The mean at each input, and of Y. `joint` is the probability of one output with its input."""

    problem: Regression
    marginal: Mapping[str, Number]
    joint: Mapping[str, Number]
    outputs: Mapping[str, tuple[Fraction, ...]]
    eta: Mapping[str, Number]
    mean: Fraction
    figure: Figure


def tower_property(*, marginal: _Pair = ("3/4", "1/4")) -> TowerProperty:
    """E(Y) in one stage, beside the conditional means whose average it is."""
    task = conditional_mean(at_one=(4, 8), marginal=marginal)
    joint = {x: read_number(p, "marginal") / 2 for x, p in zip("01", marginal, strict=True)}
    mean = sum((joint[x] * y for x, ys in task.outputs.items() for y in ys), Fraction())
    line = Guide(float(mean), "E(Y)", axis="y", colour="muted")
    figure = _figure(task.outputs, task.eta, line)
    return TowerProperty(task.problem, task.marginal, joint, task.outputs, task.eta, mean, figure)


def _figure(
    outputs: Mapping[str, tuple[Fraction, ...]], eta: Mapping[str, Number], line: Guide
) -> Figure:
    points = tuple((float(x), float(y)) for x, ys in outputs.items() for y in ys)
    heights = [line.at, *(y for _, y in points)]
    marks: tuple[Mark, ...] = (
        line,
        Dots(points, "ink", "possible outputs"),
        *(
            Curve(((int(x) - 0.2, float(mean)), (int(x) + 0.2, float(mean))), "accent", label)
            for (x, mean), label in zip(eta.items(), ("mean η(x)", ""), strict=True)
        ),
    )
    x_axis = Axis("input x", -0.6, 1.6, ((0, "0"), (1, "1")))
    return Figure((Panel(x_axis, Axis("output y", min(heights) - 1, max(heights) + 1), marks),))
