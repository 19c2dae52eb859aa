"""Densities that are a power of x times an exponential, which most named ones are."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.density import Continuous, around, standardised
from bayesnotes.theory.densities.logarithms import log_size
from bayesnotes.theory.densities.standard_form import MAX_DEGREE, Constant, StandardForm
from bayesnotes.theory.densities.tex import Pen, over, shifted
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import Poly, X
from bayesnotes.theory.numbers import Number

_ZERO = Fraction(0)
_NO_CONSTANT = Constant()


class Decaying(Continuous):
    """factor / constant · z^degree · e^(−|z|^power / power), for z = (x − centre) / scale.

    A kind states these numbers once; its heights, logarithm, formula and TeX follow from them.
    The power is 1 or 2. Without a centre, the density runs from 0 upwards.
    """

    family: str | None = "exponential"

    def __init__(
        self,
        factor: Fraction,
        *,
        scale: Fraction,
        power: int,
        centre: Fraction | None = None,
        degree: Fraction = _ZERO,
        constant: Constant = _NO_CONSTANT,
    ) -> None:
        self._factor, self._constant, self._degree = factor, constant, degree
        self._centre, self._scale, self._power = centre or _ZERO, scale, power
        self._start: Number = _ZERO if centre is None else -math.inf
        self._folded = centre is not None and power == 1
        self._is_polynomial = degree.denominator == 1 and degree <= MAX_DEGREE
        if not self._is_polynomial:
            self.family = None

    @property
    def support(self) -> tuple[Number, Number]:
        return self._start, math.inf

    @property
    def knots(self) -> tuple[Fraction, ...]:
        return (self._centre,) if self._folded else super().knots

    @property
    def width(self) -> Number:
        return self._scale

    @cached_property
    def landmarks(self) -> tuple[Fraction, ...]:
        return tuple(x for x in around(self._centre, self._scale) if x >= self._start)

    def z(self, x: Number) -> Number:
        """How many times the scale x lies above the centre."""
        return exact.standard_score(x, self._centre, self._scale)

    def formula(self, x: Fraction) -> StandardForm:
        return self._formulas[self._folded and x < self._centre]

    @cached_property
    def _formulas(self) -> list[StandardForm]:
        """The formula to the right of the centre, and that to its left."""
        z, top = (X - self._centre) / self._scale, Poly([self._factor / self._constant.value])
        top, powers = (
            (top * z ** int(self._degree), ())
            if self._is_polynomial
            else (top, ((z, self._degree),))
        )
        fall = z**self._power / self._power
        return [
            StandardForm(
                top, exponent=side, constant=self._constant, powers=powers, folded=self._folded
            )
            for side in (-fall, fall)
        ]

    def log_heights(self, points: Sequence[float]) -> list[float]:
        peak = log_size(self._factor / self._constant.value)
        zs = standardised(points, self._centre, self._scale)
        logs = [peak - z * z / 2 for z in zs] if self._power == 2 else [peak - abs(z) for z in zs]
        if self._start < 0:
            return logs
        degree, unit = float(self._degree), log_size(self._scale)
        return [
            log + degree * (math.log(x) - unit) if x > 0 else self._log_height(x)
            for x, log in zip(points, logs, strict=True)
        ]

    def tex(self, pen: Pen, near: Fraction | None = None) -> str:
        if self._constant.tex:
            front = rf"\frac{{1}}{{{pen.times(pen.limit(1 / self._factor), self._constant.tex)}}}"
        else:
            front = pen.formula(self._formulas[0].top)
        return pen.times(front, self._decay_tex(pen))

    def _decay_tex(self, pen: Pen) -> str:
        distance = shifted(pen, self._centre, "||" if self._folded else "()")
        top = distance + "^2" * (self._power == 2)
        return f"e^{{-{over(pen, top, self._power * self._scale**self._power)}}}"


class Survival(Decaying):
    """A density from 0 upwards whose mass above x is just its decay, e^(−z^power / power)."""

    def below(self, x: Number) -> Number:
        return 1 - self.above(x)

    def above(self, x: Number) -> Number:
        divisor = self._power * self._scale**self._power
        return exact.exp(-(x**self._power) / divisor) if x > 0 else Fraction(1)

    def below_tex(self, pen: Pen) -> list[tuple[str, str]]:
        return [(f"1 - {self._decay_tex(pen)}", r"x \ge 0")]
