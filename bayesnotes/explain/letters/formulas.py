"""Lines, quotients, boundaries and ranges in the letter, as TeX."""

import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction

from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import product, times, total
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.plain_text import width
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.expressions import parse
from bayesnotes.theory.expressions.notation import parentheses
from bayesnotes.theory.letters.boundaries import BoundaryFormula
from bayesnotes.theory.letters.lines import Line, Quotient
from bayesnotes.theory.numbers import Number

_ONE = Line(Fraction(1))
_ABOUT = r"\approx"
_NEARLY = Fraction(1, 1000)
_WIDEST_END = 14


@dataclass(frozen=True)
class LetterPen:
    """Writes formulas in one letter, with their numbers as `pen` writes them.

    `marks` are the values of the letter that must not look alike when they are rounded.
    """

    pen: Pen
    letter: str
    marks: tuple[Number, ...] = ()

    @property
    def symbol(self) -> str:
        """The letter in TeX."""
        return parse(self.letter).tex()

    def line(self, line: Line) -> str:
        """The line with its number first, unless that would open a − 1 with a minus."""
        terms = [self.pen(line.constant), self._multiple(line.slope, self.symbol)]
        return total(terms[::-1] if line.constant < 0 < line.slope else terms)

    def quotient(self, quotient: Quotient) -> str:
        """The quotient as a fraction, unless its bottom is 1."""
        top, bottom = quotient.top, quotient.bottom
        if not quotient.varies:
            return self.pen(top.constant / bottom.constant)
        if bottom == _ONE:
            return self.line(top)
        return rf"\frac{{{self.line(top)}}}{{{self.line(bottom)}}}"

    def ln(self, quotient: Quotient) -> str:
        """The logarithm of a quotient."""
        inside = self.quotient(quotient)
        return rf"\ln {inside}" if inside == self.symbol else rf"\ln{parentheses(inside)}"

    def boundary(self, formula: BoundaryFormula) -> str:
        """The right side of x = …"""
        core = self.quotient(formula.inner)
        if formula.factor:
            logarithm = self._multiple(formula.factor, self.ln(formula.inner))
            core = total([self.pen(formula.offset), logarithm])
        if formula.divisor != 1:
            core = rf"\frac{{{core}}}{{{self.pen(formula.divisor)}}}"
        if not formula.side:
            return core
        return total([self.pen(formula.centre), "-" * (formula.side < 0) + rf"\sqrt{{{core}}}"])

    def term(self, weight: Line, symbol: str) -> str:
        """A line in front of a symbol, as in (1 − p) p(x | 0)."""
        return "0" if weight == Line() else product(self.line(weight), symbol)

    def between(self, low: Number, high: Number, sign: str = "<", symbol: str = "") -> str:
        """That the letter, or another symbol, lies between two ends; "" if both are infinite."""
        symbol = symbol or self.symbol
        if math.isinf(high):
            turned = {"<": ">", r"\le": r"\ge"}[sign]
            return "" if math.isinf(low) else f"{symbol} {turned} {self.end(low)}"
        start = "" if math.isinf(low) else f"{self.end(low)} {sign} "
        return f"{start}{symbol} {sign} {self.end(high)}"

    def end(self, value: Number) -> str:
        """An end of a range. If it is rounded, it keeps digits enough to tell it from the next."""
        if self.is_short(value):
            return self.pen(value)
        precise = exact.approximation(value)
        if 0 < 1 - precise < _NEARLY:
            return f"1 - {numbers.tex(float(1 - precise), 'decimal')}"
        others = (exact.approximation(mark) for mark in self.marks if math.isfinite(mark))
        gap = min((abs(other - precise) for other in others if other != precise), default=1)
        return replace(self.pen, detail=float(gap)).short(float(value))

    def is_short(self, value: Number) -> bool:
        """Whether an end of a range is written exactly."""
        return numbers.is_exact(value) and width(self.pen(value)) < _WIDEST_END

    def equals(self, value: Number) -> str:
        """That the letter has a value."""
        if self.is_short(value) and not 0 < 1 - exact.approximation(value) < _NEARLY:
            return f"{self.symbol} {self.pen.equals(value)}"
        return f"{self.symbol} {'=' if self.is_short(value) else _ABOUT} {self.end(value)}"

    def cell(self, value: Number) -> str:
        """A value of the letter in a table."""
        return (
            f"${self.end(value)}$"
            if self.is_short(value)
            else rf"${{{_ABOUT}}}\,{self.end(value)}$"
        )

    def _multiple(self, factor: Number, symbol: str) -> str:
        written = self.pen(factor)
        if (
            re.fullmatch(r"-?[\d.]+", written)
            and symbol == self.symbol
            and factor not in (-1, 0, 1)
        ):
            return written + symbol
        return times(written, symbol)


def is_rounded(*values: Number) -> bool:
    """Whether a formula with these numbers needs ≈."""
    return any(isinstance(value, float) and not numbers.is_exact(value) for value in values)
