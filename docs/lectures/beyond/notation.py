"""The symbols that this chapter adds to the lecture's, and the problems in which they exist."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any

from bayesnotes import Regression, Table, from_posteriors
from bayesnotes.publish.relations.notation import Notation
from bayesnotes.publish.relations.world import World

Maker = Callable[[random.Random, Notation], World]


def _table(draw: random.Random, values: Sequence[int]) -> Table:
    counts = draw.sample(range(1, 20), len(values))
    return Table({v: Fraction(n, sum(counts)) for v, n in zip(values, counts, strict=True)})


def _lecture(above: Notation, problem: object) -> World:
    world = above.example(problem)
    assert world
    return world


def quantiles(draw: random.Random, above: Notation, *, absolute: bool = False) -> World:
    """A real output. Each unit too low costs a, and each unit too high b."""
    a, b = (1, 1) if absolute else draw.sample(range(2, 8), 2)
    outputs = {str(x): _table(draw, draw.sample(range(-5, 9), 5)) for x in range(3)}
    task = partial(Regression, loss="linear", too_low=a, too_high=b)
    world = _lecture(above, task(outputs))
    symbols = {
        **{key: world.symbols[key] for key in ("R^*", "f^*(x)", r"\mu(x)")},
        "a": lambda: a,
        "b": lambda: b,
        r"\tau": lambda: float(task(outputs).share),
        r"\ell(·,·,·)": lambda _, y, q: float(task(Table({y: 1})).evaluate(q).risk),
        "r(·);x": lambda q, x: float(task(outputs[str(x)]).evaluate(q).risk),
        "F(·);x": lambda q, x: float(sum(p for y, p in outputs[str(x)].outcomes if y <= q)),
    }
    between_outputs = [n + 0.5 for n in range(-6, 9)]  # where r has a slope
    return replace(world, symbols=symbols, variables={**world.variables, "q": between_outputs})


def estimates(draw: random.Random, above: Notation) -> World:
    """The 0-1 loss, with an estimate of η and its plug-in rule."""
    marginal = _table(draw, range(3))
    # Estimates near 1/2 come closest to the bound, so that a tighter one fails.
    percents = range(5, 96), draw.choice([range(5, 96), (47, 48, 49, 51, 52, 53)])
    truth, estimate = (
        _lecture(above, from_posteriors(marginal, {0: None, 1: eta}))
        for eta in ({x: Fraction(draw.choice(p), 100) for x in range(3)} for p in percents)
    )
    hats = {r"\hateta(x)": estimate.symbols[r"\eta(x)"], r"\hatf(x)": estimate.symbols["f^*(x)"]}
    return replace(truth, symbols={**truth.symbols, **hats})


MAKERS: dict[str, Maker] = {
    "absolute loss": partial(quantiles, absolute=True),
    "quantile loss": quantiles,
    "an estimate": estimates,
}
"""The chapter's assumptions, each with what makes its problems. Each is assumed on its own."""


def notation(above: Notation) -> Notation:
    """The lecture's notation, with the chapter's assumptions."""

    @cache
    def worlds(maker: Maker | None = None, **options: Any) -> Sequence[World]:
        if not maker:
            return above.worlds(**options)
        return [maker(random.Random(seed), above, **options) for seed in range(15)]

    added = {name: {"maker": maker} for name, maker in MAKERS.items()}
    return replace(above, worlds=worlds, assumptions={**above.assumptions, **added})
