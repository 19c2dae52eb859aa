"""What a kind of density writes its TeX with. The steps hand it their own pen."""

from fractions import Fraction
from typing import Protocol

from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.exact.stand_in import StandIn
from bayesnotes.theory.numbers import Number


class Pen(Protocol):
    """Writes in fractions or in decimals; `explain.writing.pen.Pen` describes each method."""

    @property
    def decimals(self) -> bool: ...
    def __call__(self, value: Number) -> str: ...
    def limit(self, value: Number) -> str: ...
    def formula(self, curve: Poly) -> str: ...
    def times(self, factor: str, symbol: str) -> str: ...
    def power(self, base: Number, exponent: str = "x") -> str: ...
    def ln(self, value: Number) -> str: ...


def shifted(pen: Pen, centre: Fraction, brackets: str = "()") -> str:
    """The difference x − centre, in brackets unless it is x alone."""
    if not centre:
        return "|x|" if brackets == "||" else "x"
    shift = pen.limit(-centre)
    return f"{brackets[0]}x {'-' if shift[0] == '-' else '+'} {shift.lstrip('-')}{brackets[1]}"


def over(pen: Pen, top: str, divisor: Fraction) -> str:
    """A quotient on one line, as in 3x/2."""
    if isinstance(divisor, StandIn):
        return pen.times(pen(1 / divisor), top)
    if pen.decimals and "/" not in (factor := pen.limit(1 / divisor)):
        return pen.times(factor, top)
    above = pen.times(str(divisor.denominator), top)
    return above if divisor.numerator == 1 else f"{above}/{divisor.numerator}"


def power_of(pen: Pen, base: str, power: Fraction) -> str:
    """A formula to a power. The power 1 is not written, and the power 0 leaves nothing."""
    return base * int(power) if power in (0, 1) else f"{base}^{{{pen.limit(power)}}}"
