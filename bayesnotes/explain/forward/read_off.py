"""The first step for a continuous input: each density as a formula."""

import math
from collections.abc import Iterator
from fractions import Fraction

from bayesnotes.explain.forward import weighting
from bayesnotes.explain.forward.constants import constant_of, limit
from bayesnotes.explain.writing.algebra import Row, chain, times
from bayesnotes.explain.writing.escape import escape_markdown
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Block, Display, Step, step
from bayesnotes.theory.densities.density import Continuous, Density
from bayesnotes.theory.densities.kinds.formula import Formula
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.numbers import Number

MOST_PIECES = 12
"""A density with more pieces than this is not written out piece by piece."""
_MOST_PARTS = 6


def pieces_of(density: Density) -> list[tuple[Fraction, Fraction, Poly]]:
    """The density's polynomial pieces; none if it has too many to write, or is of another kind."""
    if len(density.pieces) > MOST_PIECES:
        return []
    return [(piece.low, piece.high, piece.curve) for piece in density.pieces]


def is_flat(setting: Setting, low: Number, high: Number) -> bool:
    """Whether every density is constant on the interval."""
    all_pieces = [*map(pieces_of, setting.problem.densities)]
    return all(all_pieces) and all(
        curve.degree == 0 and start <= low and high <= end
        for pieces in all_pieces
        for start, end, curve in pieces
        if start < high and low < end
    )


def first_step(setting: Setting) -> Step:
    """The densities, the priors and the loss."""
    opening = f"{setting.legend()}The class-conditional densities are:"
    return step(
        "read_off", "Read off", [opening, *formulas(setting), *weighting.givens_for_rule(setting)]
    )


def formulas(setting: Setting) -> Iterator[Block]:
    """Each density that is not a table, as a formula or else in words."""
    densities = setting.problem.densities
    named = [(setting.density(k), d) for k, d in enumerate(densities) if not d.tabulated]
    return named_formulas(setting.pen, named, "each density")


def named_formulas(pen: Pen, named: list[tuple[str, Density]], whole: str) -> Iterator[Block]:
    """Densities under their symbols. `whole` names them all in a sentence."""
    waiting = list(named)
    rows: list[Row] = []
    others = []
    for symbol, density in waiting:
        if 0 < len(density.summands) <= _MOST_PARTS:
            weights, parts = zip(*density.summands, strict=True)
            known = len(waiting) - len(named)
            names = [f"q_{{{known + n + 1}}}(x)" for n in range(len(parts))]
            rows += chain(symbol, [*map(times, map(pen, weights), names)])
            waiting += zip(names, parts, strict=True)
        elif lines := _lines(pen, density):
            rows += [(symbol, *line) for line in lines]
        else:
            others.append(f"- ${symbol}$: {escape_markdown(density.in_words)}")
    if rows:
        yield Display(rows)
    yield "\n".join(others)
    yield from dict.fromkeys(density.legend for _, density in waiting)
    if any(len(row) > 2 for row in rows):
        yield f"Outside its intervals, {whole} is 0."
    for symbol, density in waiting:
        if found := [*constant_of(pen, symbol, density)]:
            yield from found
            if lines := _piece_lines(pen, density):
                yield Display([(symbol, *line) for line in lines])


def _lines(pen: Pen, density: Density) -> list[Row]:
    """The right sides of a density's formulas, each with where it holds."""
    if isinstance(density, Formula) and (density.unknown or not pieces_of(density)):
        return [
            (f"= {part.formula.tex()}", *_on(pen, part.low, part.high, density))
            for part in density.parts
        ]
    if formula := density.statement(pen):
        where = _on(pen, *density.support, density) if isinstance(density, Continuous) else []
        return [(f"= {formula}", *where)]
    return _piece_lines(pen, density)


def _piece_lines(pen: Pen, density: Density) -> list[Row]:
    return [
        (f"= {pen.formula(curve)}", rf"\text{{on }}[{pen.limit(low)}, {pen.limit(high)}]")
        for low, high, curve in pieces_of(density)
    ]


def _on(pen: Pen, low: Number, high: Number, density: Continuous) -> list[str]:
    """Where a formula holds, if not everywhere. An infinite end or a pole is left out."""
    if math.isinf(low) and math.isinf(high):
        return []
    left, right = (math.isfinite(end) and end not in density.poles for end in (low, high))
    return [rf"\text{{on }}{'(['[left]}{limit(pen, low)}, {limit(pen, high)}{')]'[right]}"]
