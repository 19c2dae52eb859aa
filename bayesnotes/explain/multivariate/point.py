"""The steps at one point: multiply the likelihoods, divide by the marginal, and decide."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar, cast

from bayesnotes.explain.forward import weighting
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import listed
from bayesnotes.explain.writing.escape import escape_markdown, escape_tex
from bayesnotes.explain.writing.pen import Pen, as_decimal
from bayesnotes.explain.writing.setting import Setting, pen_for
from bayesnotes.explain.writing.steps import Key, Step, Working, step
from bayesnotes.theory.exact.stand_in import stand_in
from bayesnotes.theory.model import Model
from bayesnotes.theory.multivariate.density import Height
from bayesnotes.theory.multivariate.observation import Observation, logarithm, value_of
from bayesnotes.theory.multivariate.problem import MultivariateProblem
from bayesnotes.theory.numbers import Number

_T = TypeVar("_T")
_MOST_INPUTS = 12
_CALCULATOR = 99 * math.log(10)  # It shows nothing smaller than 10⁻⁹⁹.


def setting_for(problem: MultivariateProblem, style: str | None) -> Setting:
    """The problem's symbols, with decimals if some input suggests them and none has a third."""
    given = cast(Model, problem)  # A setting asks for nothing that needs a single input.
    if style or not problem.inputs:
        return Setting(given, pen_for(given, style or "decimal"))
    distinct = {id(each): each for each in problem.inputs}.values()
    typed = [*problem.priors, *(x for e in distinct for d in e.densities for x in d.given_numbers)]
    fits = all(as_decimal(x) for x in typed if isinstance(x, Fraction))
    return Setting(given, Pen(fits and any(pen_for(each, None).decimals for each in distinct)))


def point_steps(seen: Observation, style: str | None = None) -> list[Step]:
    """The steps on their own, which open with the priors and the loss."""
    setting = setting_for(cast(MultivariateProblem, seen.problem), style)
    first, second = steps_at(setting, seen)
    blocks = (setting.legend().strip(), *weighting.givens(setting), *first.blocks)
    opening = tuple(filter(None, [setting.legend().strip(), *first.key]))
    return [replace(first, blocks=tuple(filter(None, blocks)), key=opening), second]


def steps_at(setting: Setting, seen: Observation) -> list[Step]:
    """The steps for one point."""
    return [
        step("at", "The posterior at the point", _posterior(setting, seen)),
        step("decide", "The decision at the point", _decision(setting, seen)),
    ]


def _posterior(setting: Setting, seen: Observation) -> Iterator[Working]:
    heights = [*seen.heights, *(height for row in seen.factors for height in row)]
    in_logs = any(_CALCULATOR < abs(logarithm(height)) < math.inf for height in heights)
    at = f"At $x$ = ({'; '.join(_shortened([f'${_value(x)}$' for x in seen.point], '…'))})"
    if in_logs:
        yield f"{at}, the numbers do not fit a calculator, so add their logarithms."
    elif seen.factors:
        yield f"{at}, multiply the likelihoods of the inputs, and then by the prior."
    else:
        yield f"{at}, multiply each density by its prior."
    yield _table(setting, seen, in_logs)
    if in_logs:
        yield "Subtract the largest of these, take $e$ to each power, and divide by the sum."
    else:
        total = (setting.pen.equal if seen.is_exact else numbers.equals)(seen.marginal)
        yield rf"Divide each by their sum, the marginal $\mu(x) {total}$."
    shares = zip(setting.labels, seen.posterior.values(), strict=True)
    posteriors = listed([rf"$P({y} \mid x) {numbers.equals(p)}$" for y, p in shares])
    yield Key(f"So {posteriors}.", f"{at}, {posteriors}.")


def _table(setting: Setting, seen: Observation, in_logs: bool) -> Grid:
    def cell(height: Height, is_exact: bool) -> str:
        if not in_logs:
            return _cell(setting, value_of(height, is_exact))
        if not height[0]:
            return r"$-\infty$"
        return rf"${{\approx}}\,{numbers.tex(logarithm(height), 'decimal')}$"

    def row(symbol: str, heights: Sequence[Height], is_exact: bool) -> list[str]:
        return ["$" + r"\ln " * in_logs + f"{symbol}$", *(cell(h, is_exact) for h in heights)]

    inputs = [
        row(rf"p(x_{{{n}}} \mid y)", column, is_exact)
        for n, (column, is_exact) in enumerate(
            zip(zip(*seen.factors, strict=True), seen.exact_inputs, strict=True), 1
        )
    ]

    rows = [
        *_shortened(inputs, ["…"] * (len(setting.labels) + 1)),
        row(r"p(x \mid y)", seen.heights, seen.is_exact),
        row(r"\pi_y", [(stand_in(p), Fraction(0)) for p in seen.problem.priors], True),
        row("p(x, y)", seen.joint_heights, seen.is_exact),
    ]
    return Grid(["", *(f"$y = {label}$" for label in setting.labels)], rows)


def _decision(setting: Setting, seen: Observation) -> Iterator[Working]:
    if setting.zero_one:
        yield "Every mistake costs the same, so take the class with the largest posterior."
    else:
        yield "Weight the losses of each action by the posteriors, and take the smallest sum."
        risks = seen.conditional_risks.items()
        rows = [(escape_markdown(action), numbers.cell(risk)) for action, risk in risks]
        yield Grid(["Action", "Conditional risk"], rows)
    others = [setting.name(action) for action in seen.best[:-1]]
    tie = f" It ties with {listed(others)}." if others else ""
    yield Key(f"There, {setting.do(seen.action)}.{tie}")


def _cell(setting: Setting, number: Number) -> str:
    return numbers.cell(number) if isinstance(number, float) else setting.pen.cell(number)


def _value(x: Fraction | str) -> str:
    if isinstance(x, str):
        return escape_tex(x)
    return numbers.tex(x, "decimal" if numbers.is_exact(x, "decimal") else "exact")


def _shortened(items: list[_T], dots: _T) -> list[_T]:
    return items if len(items) <= _MOST_INPUTS else [*items[:4], dots, items[-1]]
