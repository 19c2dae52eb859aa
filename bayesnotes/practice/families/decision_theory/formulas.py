"""Easy parts that ask for a formula: of a density's straight line, or of two Gaussians' ratio."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from bayesnotes import PiecewiseLinear
from bayesnotes.explain.writing.algebra import total
from bayesnotes.explain.writing.numbers import tex
from bayesnotes.explain.writing.steps import Display, Key, step
from bayesnotes.practice.fields import number_field
from bayesnotes.practice.parts import EASY
from bayesnotes.practice.slips import LECTURE, SIGN_AFTER_LOGARITHM, VARIANCE_FOR_SD, Mistake
from bayesnotes.practice.task import Part
from bayesnotes.practice.working import chain, factor, written
from bayesnotes.theory.numbers import Number

_LINES = f"{LECTURE}/triangles/#exam-triangles-a"
SLOPE_INVERTED = Mistake(
    "Slope inverted",
    "divided the width by the height",
    "The slope is the change in height, divided by the change in $x$.",
    _LINES,
)
SLOPE_SIGN = Mistake(
    "Sign of the slope",
    "given the slope the wrong sign",
    "A line that falls from left to right has a negative slope, and one that rises a positive one.",
    _LINES,
)
START_FOR_INTERCEPT = Mistake(
    "Line not continued to 0",
    "taken the height at the left end of the interval",
    "$c$ is the height that the line would have at $x = 0$.",
    _LINES,
)
_SIGN = replace(
    SIGN_AFTER_LOGARITHM, right=r"Subtract $\ln p(x \mid 0)$ from $\ln p(x \mid 1)$, term by term."
)
FACTOR_LEFT_OUT = Mistake(
    "Factor in front left out",
    "compared only the exponents",
    r"With unequal variances, the factors $1 / \sigma_y$ do not cancel.",
    f"{LECTURE}/gaussians/#unequal-variance",
)


def formula_part(densities: Sequence[PiecewiseLinear], x: Number) -> Part:
    """Part (a): the straight piece of each density that passes x."""
    asks, steps, places, found = [], [], [], []
    for y, density in enumerate(densities):
        (low, start), (high, end) = next(
            (left, right) for left, right in pairwise(density.points) if left[0] < x < right[0]
        )
        slope = (end - start) / (high - low)
        intercept, name = start - slope * low, rf"p(x \mid {y})"
        wrong = [SLOPE_SIGN.giving(-slope), SLOPE_INVERTED.giving(1 / slope)]
        asks.append(number_field(f"a-slope-{y}", f"$m$ for ${name}$", EASY / 4, slope, wrong))
        wrong = [START_FOR_INTERCEPT.giving(start)]
        asks.append(
            number_field(f"a-intercept-{y}", f"$c$ for ${name}$", EASY / 4, intercept, wrong)
        )
        places.append(f"${name}$ between ${tex(low)}$ and ${tex(high)}$")
        found.append(f"${name} = {_line(slope, intercept)}$")
        ends = f"The line of class {y} goes from $({tex(low)}, {tex(start)})$ to "
        ends += f"$({tex(high)}, {tex(end)})$."
        lines = [
            ("m", rf"= \left({tex(end)} - {tex(start)}\right) / {tex(high - low)} = {tex(slope)}"),
            (
                "c",
                rf"= {tex(start)} - {factor(slope, 'exact')} \cdot {tex(low)} = {tex(intercept)}",
            ),
        ]
        how = "The slope $m$ is the change in height over the width. For $c$, put the left end "
        how += "into $mx + c$."
        key = Key(f"{ends} {how}", ends), Key(Display(lines))
        steps.append(step(f"class_{y}", f"Class {y}", key))
    return Part(
        label="a",
        skill="guide-boundaries",
        level="easy",
        question=f"Write {places[0]}, and {places[1]}, in the form $mx + c$.",
        hint="Read off the two ends of each line. Two points give the slope $m$, and then $c$.",
        fields=tuple(asks),
        solution=written(steps, f"{found[0]} and {found[1]}."),
    )


def quadratic_part(normals: Sequence[tuple[int, int]]) -> Part:
    """Part (a): the logarithm of the likelihood ratio, from each class's mean and σ."""

    def exponents(power: int) -> list[Fraction]:
        """The coefficients that come from the exponents, if these divide by 2σ to this power."""
        zero, one = ([Fraction(n, 2 * sd**power) for n in (1, -2 * m, m * m)] for m, sd in normals)
        return [first - second for first, second in zip(zero, one, strict=True)]

    (_, first), (_, second) = normals
    right, front = exponents(2), math.log(first / second)
    asks = []
    for name, value, misread in zip("uvw", right, exponents(1), strict=True):
        shift, points = (front, EASY / 2) if name == "w" else (0, EASY / 4)
        wrong = [
            _SIGN.giving(-value - shift),
            _SIGN.giving(value - shift),
            VARIANCE_FOR_SD.giving(misread + shift),
            VARIANCE_FOR_SD.giving(value + 2 * shift),
            FACTOR_LEFT_OUT.giving(value),
        ]
        asks.append(number_field(f"a-{name}", f"${name}$", points, value + shift, wrong))

    ratio, narrow = r"\ln \frac{p(x \mid 1)}{p(x \mid 0)}", Fraction(first, second) < 1
    log = rf"{'-' * narrow}\ln {tex(Fraction(max(first, second), min(first, second)))}"
    squares = [rf"\frac{{{f'(x {-m:+})' if m else 'x'}^2}}{{{2 * sd * sd}}}" for m, sd in normals]
    rule = r"The logarithm of a Gaussian density is $-(x - \mu)^2 / (2\sigma^2) - \ln \sigma$, "
    rule += "plus a constant that cancels. Subtract that of class 0 from that of class 1:"
    logs = chain("", [ratio, f"= {total([squares[0], '-' + squares[1], log])}"])
    constant = total([tex(right[2]), log]) if right[2] else log
    values = [("u", f"= {tex(right[0])}"), ("v", f"= {tex(right[1])}"), ("w", f"= {constant}")]
    steps = [
        step("logarithms", "Take logarithms", [rule, Key(logs)]),
        step("expand", "Multiply out", ["Collect the powers of $x$:", Key(Display(values))]),
    ]
    return Part(
        label="a",
        skill="guide-gaussians",
        level="easy",
        question=r"Write $\ln \bigl(p(x \mid 1) / p(x \mid 0)\bigr)$ in the form $ux^2 + vx + w$.",
        hint="Take the logarithm of each density, with the factor in front of the exponential. "
        "Then subtract, and multiply out the squares.",
        fields=tuple(asks),
        solution=written(
            steps,
            f"$u = {tex(right[0])}$, $v = {tex(right[1])}$ and "
            rf"$w = {constant} \approx {right[2] + front:.4f}$.",
        ),
    )


def _line(slope: Number, intercept: Number) -> str:
    rise = {"1": "x", "-1": "-x"}.get(tex(slope), f"{tex(slope)} x")
    return total([rise, tex(intercept)]) if intercept else rise
