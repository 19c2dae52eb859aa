"""Numbers and polynomials inside a calculation: all in fractions, or all in decimals."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, Context
from fractions import Fraction

from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import LINE_WIDTH, bracket, signed, times, total
from bayesnotes.explain.writing.plain_text import width
from bayesnotes.theory.exact.closed_form import ClosedForm, revealed
from bayesnotes.theory.exact.polynomials import Poly, clearing_factor
from bayesnotes.theory.exact.stand_in import StandIn, stand_in
from bayesnotes.theory.expressions.notation import parentheses
from bayesnotes.theory.numbers import Number

_FRACTION = r"\\frac\{(\d+)\}\{(\d+)\}"
_MOST_DIGITS = 200
_MOST_PLACES = 40
_WIDEST_FORM = 9


@dataclass(frozen=True)
class Pen:
    """Writes numbers as TeX, with decimals or with fractions, which it rounds only if huge.

    `detail` is the shortest length that matters. A rounded position keeps enough places to show it.
    With `dots`, a fraction inside a calculation is cut off, as in 0.33333…; a result stays exact.
    """

    decimals: bool
    detail: float = math.inf
    dots: bool = False

    def __call__(self, value: Number) -> str:
        """The number inside a calculation."""
        if isinstance(value, StandIn):
            return "-" * (value.numerator < 0) + _irrational(abs(value))
        if self.decimals and isinstance(value, Fraction) and (decimal := as_decimal(value)):
            return decimal
        if self.dots and isinstance(value, Fraction) and value.denominator > 1:
            return "-" * (value < 0) + _cut_off(abs(value))
        if isinstance(value, Fraction) and not numbers.is_exact(value):
            top, bottom = abs(value.numerator), value.denominator
            if max(top, bottom) < 10**_MOST_DIGITS:
                whole = str(top) if bottom == 1 else rf"\frac{{{top}}}{{{bottom}}}"
                return "-" * (value < 0) + whole
        if not self.decimals:
            return numbers.tex(value)
        if numbers.is_exact(value, "decimal"):
            return numbers.tex(value, "decimal")
        return re.sub(_FRACTION, _short_decimal, numbers.tex(value))

    def factor(self, value: Number) -> str:
        """The number in a line with =, where a rounded float must show that it goes on."""
        is_rounded = isinstance(value, float) and not numbers.is_exact(value)
        return self(stand_in(value) if is_rounded else value)

    @property
    def style(self) -> str:
        """The name of this way of writing."""
        return "decimal" if self.decimals else "exact"

    def places(self, value: Number) -> int | None:
        """The decimal places that a position needs, if the usual rounding would blur it."""
        if self.detail >= 0.1 or not 10 * self.detail < abs(float(value)) < math.inf:
            return None
        if numbers.is_exact(value, "decimal"):
            return None
        return min(15, 3 - math.floor(math.log10(self.detail)))

    def equal(self, value: Number) -> str:
        """The number in its best single form, with the = or ≈ in front of it."""
        return signed(self.result(value)[0])

    def result(self, value: Number) -> list[str]:
        """The last sides of a chain: the exact value if it has a short form, then its decimal."""
        if self.dots:
            return replace(self, dots=False).result(value)
        if isinstance(value, StandIn) and numbers.is_exact(value):
            value = revealed(value)
        decimal = numbers.tex(value, "decimal", self.places(value))
        sides = [decimal if numbers.is_exact(value, "decimal") else rf"\approx {decimal}"]
        if numbers.is_exact(value) and width(self(value)) < LINE_WIDTH - 10:
            if "." in decimal and decimal.rstrip("0") == self(value):
                return [self(value)]
            sides.insert(0, self(value))
        return list(dict.fromkeys(sides))

    def equals(self, value: Number) -> str:
        """The number as a result in a sentence, with the = or ≈ in front of it."""
        return " ".join(map(signed, self.result(value)))

    def short(self, value: Number) -> str:
        """The number where there is little room: exact if it is rational, otherwise rounded."""
        if isinstance(value, float | ClosedForm):
            return numbers.tex(value, "decimal", self.places(value))
        return replace(self, dots=False)(value)

    def limit(self, value: Number) -> str:
        """The number as a limit of an integral, where a stacked fraction would be too small."""
        if isinstance(value, StandIn) or (self.dots and isinstance(value, Fraction)):
            return self(value)
        return re.sub(_FRACTION, r"\1/\2", self.short(value))

    def quotient(self, top: Number, bottom: Number) -> str:
        """One number over another, not yet worked out."""
        if bottom == 1:
            return self(top)
        return rf"\frac{{{self.limit(top)}}}{{{self.limit(bottom)}}}"

    def times(self, factor: str, symbol: str) -> str:
        """A number in front of a symbol, as in 2x."""
        return times(factor, symbol)

    def power(self, base: Number, exponent: str = "x") -> str:
        """A number to a power, in brackets unless it is a plain decimal."""
        written = self.limit(base)
        return f"{written if _is_plain(written) else f'({written})'}^{{{exponent}}}"

    def ln(self, value: Number) -> str:
        """The logarithm of a number, not yet worked out."""
        written = self.limit(value)
        return rf"\ln {written}" if _is_plain(written) else rf"\ln{parentheses(written)}"

    def put_in(self, formula: str, x: Fraction) -> str:
        """A formula with a number in place of x."""
        number = self.limit(x)
        plain = _is_plain(number) or (x > 0 and "^" not in formula)
        spaced = re.sub(r"([\d}])x", r"\1 \\cdot x", formula)
        return spaced.replace("x", number if plain else f"({number})")

    def cell(self, value: Number) -> str:
        """The number as a cell of a table."""
        exact = numbers.is_exact(value, self.style) and width(self(value)) < 9
        about = r"{\approx}\," + numbers.tex(value, "decimal")
        return f"${self(value) if exact else about}$"

    def terms(self, curve: Poly, variable: str = "x") -> list[str]:
        """The polynomial's terms, highest first, unless that would open 4 − x with a minus."""
        powers = ["", variable, *(f"{variable}^{{{n}}}" for n in range(2, curve.degree + 1))]
        terms = [
            times(self(c), symbol) if symbol else self(c)
            for c, symbol in zip(curve.coefficients, powers, strict=False)
            if c
        ]
        return terms if terms and terms[-1][0] == "-" and terms[0][0] != "-" else terms[::-1]

    def expanded(self, curve: Poly, variable: str = "x") -> str:
        """The polynomial multiplied out."""
        return total(self.terms(curve, variable))

    def formula(self, curve: Poly) -> str:
        """The polynomial over one denominator, as in (4 − x)/4."""
        if curve.degree < 1:
            return self.expanded(curve)
        factor = clearing_factor(curve.coefficients)
        top = Pen(decimals=False).expanded(factor * curve)
        if factor.denominator != 1:
            monomial = sum(map(bool, curve.coefficients)) == 1
            whole = factor.numerator * curve
            top = self.expanded(whole) if monomial else f"{factor.denominator}({top})"
        return top if factor.numerator == 1 else rf"\frac{{{top}}}{{{factor.numerator}}}"


def pen_suiting(given: Iterable[object], style: str | None, rounds: bool = False) -> Pen:
    """The pen for a style. With none: decimals if the numbers look so, or the working `rounds`."""
    if style not in (None, "exact", "decimal"):
        raise ValueError(f'A worked solution has the style "exact" or "decimal", not {style!r}.')
    if style:
        return Pen(decimals=style == "decimal")
    fractions = [number for number in given if isinstance(number, Fraction)]
    in_tenths = any(number.denominator % 5 == 0 for number in fractions)
    return Pen((in_tenths or rounds) and all(map(as_decimal, fractions)))


def about(value: Number) -> str:
    """A rounded value to calculate on with, so one digit finer than a result."""
    return rf"\approx {finer(value)}"


def roughly(terms: list[str]) -> list[str]:
    """A sum of rounded terms, as a side of a chain."""
    first, *rest = [term for term in terms if term not in ("0", "-0")] or ["0"]
    return [rf"\approx {first}", *rest]


def finer(value: Number) -> str:
    """The value to four places, unless it is so small that this would say less."""
    rounded = 0.01 <= abs(float(value)) < 1000 and not numbers.is_exact(value, "decimal")
    if 0.99 < value < 1 and rounded:
        return numbers.tex(value, "decimal", min(15, 2 - math.floor(math.log10(1 - value))))
    return numbers.tex(value, "decimal", 4 if rounded else None)


def _irrational(value: Fraction) -> str:
    """One factor: a short closed form, or else five digits and dots, which keep = true."""
    if numbers.is_exact(value) and width(form := numbers.tex(value)) <= _WIDEST_FORM:
        return bracket(form)
    return _cut_off(value)


def _cut_off(value: Fraction) -> str:
    digits = Context(prec=5, rounding=ROUND_DOWN).divide(value.numerator, value.denominator)
    if -5 <= (power := digits.adjusted()) < 4:
        return rf"{digits:f}\dots"
    return rf"{digits.scaleb(-power):f}\dots \times 10^{{{power}}}"


def _is_plain(number: str) -> bool:
    return number.replace(".", "").isdigit()


def as_decimal(value: Fraction) -> str:
    """The exact decimal in TeX, if it is short, or at least no longer than the fraction."""
    if numbers.is_exact(value, "decimal"):
        return numbers.tex(value, "decimal")
    if 10**_MOST_PLACES % value.denominator:
        return ""
    whole, rest = divmod(int(abs(value) * 10**_MOST_PLACES), 10**_MOST_PLACES)
    decimal = f"{'-' * (value < 0)}{whole}.{rest:0{_MOST_PLACES}d}".rstrip("0")
    return decimal if len(decimal) <= len(str(value)) else ""


def _short_decimal(fraction: re.Match[str]) -> str:
    return as_decimal(Fraction(int(fraction[1]), int(fraction[2]))) or fraction[0]
