"""Surrogate losses: each as a function of the margin, and its Bayes predictor."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from bayesnotes.explain.figure import Axis, Colour, Curve, Dots, Figure, Guide, Mark, Panel, Point
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing import numbers
from bayesnotes.theory.numbers import Number, NumberLike
from bayesnotes.theory.surrogates import BestScore, Surrogate

# Colours 0 and 1 are left to the two classes.
_COLOURS: dict[str, Colour] = {"hinge": 2, "squared": 3, "exponential": 4, "logistic": 5}
_SAMPLES = 120


@dataclass(frozen=True)
class MarginLosses:
    """The picture of slide 73."""

    figure: Figure


def margin_losses() -> MarginLosses:
    """The 0-1 loss and its four surrogates, drawn against the margin."""
    margin = Axis("margin m = y·f(x)", -2, 3)
    step = Curve(((margin.low, 1), (0, 1), (0, 0), (margin.high, 0)), "ink", "0-1")
    curves = (
        Curve(_sampled(Surrogate(name).loss, margin), colour, name)
        for name, colour in _COLOURS.items()
    )
    return MarginLosses(Figure((Panel(margin, Axis("loss", 0, 4), (step, *curves)),)))


@dataclass(frozen=True)
class FourScores:
    """The Bayes predictor for each loss at one posterior. `twice_rest` is 1 − η₁ = 2(1 − η)."""

    eta: Fraction
    signed_eta: Fraction
    twice_eta: Fraction
    twice_rest: Fraction
    odds: Number
    best: Mapping[str, BestScore]
    label: str
    table: Grid
    figure: Figure


def four_scores(*, eta: NumberLike = "0.8") -> FourScores:
    """Four losses at the same posterior η: four different scores, and one label."""
    best = {name: Surrogate(name).best_score(eta) for name in _COLOURS}
    hinge = best["hinge"]
    posterior = hinge.eta
    return FourScores(
        eta=posterior,
        signed_eta=2 * posterior - 1,
        twice_eta=2 * posterior,
        twice_rest=2 * (1 - posterior),
        odds=posterior / (1 - posterior) if posterior < 1 else math.inf,
        best=best,
        label=f"{hinge.label:+}",
        table=Grid(
            ("Loss", "Bayes predictor", "Conditional risk"),
            [(name, _score_cell(b.score), float(b.risk)) for name, b in best.items()],
        ),
        figure=_conditional_risks(best),
    )


def _score_cell(score: Number) -> str:
    return f"${numbers.tex(score, 'decimal' if isinstance(score, Fraction) else 'both')}$"


def _conditional_risks(best: Mapping[str, BestScore]) -> Figure:
    finite = {name: b for name, b in best.items() if math.isfinite(b.score)}
    scores = [0, *(float(b.score) for b in finite.values())]
    score = Axis("score t", min(-1, min(scores) - 0.75), max(1, max(scores) + 0.75))
    marks: list[Mark] = [Guide(0, colour="muted")]
    for name, b in best.items():
        risk = partial(Surrogate(name).conditional_risk, eta=b.eta)
        marks.append(Curve(_sampled(risk, score), _COLOURS[name], name))
    marks += [Dots(((float(b.score), float(b.risk)),), _COLOURS[n]) for n, b in finite.items()]
    return Figure((Panel(score, Axis("conditional risk", 0, 1.5), tuple(marks)),))


def _sampled(function: Callable[[float], Number], axis: Axis) -> tuple[Point, ...]:
    width = axis.high - axis.low
    # The hinge's corners are added, so that they are drawn sharp.
    xs = {axis.low + width * i / _SAMPLES for i in range(_SAMPLES + 1)} | {-1.0, 1.0}
    return tuple((x, float(function(x))) for x in sorted(xs))
