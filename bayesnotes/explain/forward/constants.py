"""The unknown constant of a typed density, found from its area."""

from collections.abc import Iterator
from fractions import Fraction

from bayesnotes.explain.writing.algebra import bracket, chain, times, total
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.steps import Block, Display
from bayesnotes.theory.densities.density import Density
from bayesnotes.theory.densities.formula_parts import Unknown
from bayesnotes.theory.densities.kinds.formula import Formula
from bayesnotes.theory.exact.closed_form import ClosedForm, revealed
from bayesnotes.theory.expressions import Expression
from bayesnotes.theory.numbers import Number


def constant_of(pen: Pen, symbol: str, density: Density) -> Iterator[Block]:
    """How the constant of the density with this symbol is found, if it has one."""
    if not isinstance(density, Formula) or not (unknown := density.unknown):
        return
    letter = Expression("letter", content=unknown.letter).tex()
    integrals = [
        rf"\int_{{{limit(pen, part.low)}}}^{{{limit(pen, part.high)}}} "
        rf"{bracket(part.formula.tex())}\,dx"
        for part in density.parts
    ]
    is_exact = not isinstance(revealed(unknown.value), float)
    area = ("= " if is_exact else r"\approx ") + _area(pen, unknown, letter)
    yield f"Find ${letter}$ from the area under ${symbol}$, which must be 1:"
    yield Display([*chain("1", integrals, *_primitives(pen, density, letter)), ("", area)])
    value = pen.equal(unknown.value) if is_exact else rf"\approx {_rounded(unknown.value)}"
    yield f"So ${letter} {value}$."


def limit(pen: Pen, end: Number) -> str:
    """An end of an interval as it was typed, so π stays π."""
    return pen(end) if isinstance(revealed(end), ClosedForm) else pen.limit(end)


def _primitives(pen: Pen, density: Formula, letter: str) -> list[list[str]]:
    """The integrals worked out, if they are polynomials that the letter simply multiplies."""
    unknown = density.unknown
    if not unknown or unknown.fixed or not isinstance(unknown.factor, Fraction):
        return []
    factor = letter if unknown.power > 0 else rf"\frac{{1}}{{{letter}}}"
    terms = [
        rf"{factor}\left[{pen.expanded((piece.curve / unknown.factor).integral())}\right]"
        f"_{{{limit(pen, piece.low)}}}^{{{limit(pen, piece.high)}}}"
        for piece in density.pieces
    ]
    return [terms] if unknown.is_plain and len(terms) <= len(density.parts) + 2 else []


def _area(pen: Pen, unknown: Unknown, letter: str) -> str:
    fixed, scaled = (
        _rounded(n) if isinstance(revealed(n), float) else pen(n)
        for n in (unknown.fixed, unknown.scaled)
    )
    term = (
        times(bracket(scaled), letter)
        if unknown.power > 0
        else rf"{bracket(scaled)} \cdot \frac{{1}}{{{letter}}}"
    )
    return total([*[fixed] * bool(unknown.fixed), term])


def _rounded(number: Number) -> str:
    """Six digits, as later steps multiply by it."""
    digits, _, power = f"{float(number):.6g}".partition("e")
    return rf"{digits} \cdot 10^{{{int(power)}}}" if power else digits
