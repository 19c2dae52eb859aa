"""A density that is typed as a formula in x, or as several."""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.density import Continuous
from bayesnotes.theory.densities.formula_parts import (
    Part,
    Unknown,
    find_unknown,
    letter_of,
    read_parts,
    unfolded,
    with_value,
)
from bayesnotes.theory.densities.integrated import Integrated
from bayesnotes.theory.densities.keys import Key, Shape
from bayesnotes.theory.densities.piecewise import Piecewise, refuse_negative
from bayesnotes.theory.densities.standard_form import MAX_DEGREE, Piece
from bayesnotes.theory.densities.tex import Pen
from bayesnotes.theory.errors import ProblemError, concerning
from bayesnotes.theory.numbers import Number, NumberLike, read_list, written

_AREA_SLACK = 1e-9


class Formula(Continuous):
    """A density as a formula in x, and 0 outside its interval. It is never negative.

    One further letter is the constant that makes the area 1; without one, the area must be 1.

    ```python
    from fractions import Fraction

    from bayesnotes import Formula

    ramp = Formula("c(1 + x)", low=0, high=1)
    assert ramp.unknown.value == Fraction(2, 3)
    tailed = Formula(pieces=[("c", 0, 1), ("c/x^2", 1, None)])
    assert round(tailed.mass(low=2), 9) == 0.25
    ```

    Polynomials up to degree 20 stay exact if their factors are rational. Any
    other formula is integrated to about ten digits, or refused: a pole must lie at an end and be
    no steeper than x^(−0.9) at 0 or x^(−0.75) elsewhere, a tail must fall at least like x^(−1.2),
    and sin and cos need two finite ends.

    Args:
        formula: It may have `^`, `exp`, `ln`, `sqrt`, `sin`, `cos`, `Φ`, `abs` or bars, `π`, `e`.
        low: The left end; if it is left out, −∞.
        high: The right end; if it is left out, ∞.
        pieces: In place of the three, up to 12 of (formula, low, high), which share the letter.
    """

    name = "formula"
    keys = (
        Key("formula", "Formula in x", lambda k: f"c({k + 1} - x)", "formula", optional=True),
        Key("low", "From", lambda k: 0, other_names=("min",), optional=True),
        Key("high", "To", lambda k: k + 1, other_names=("max",), optional=True),
        Key("pieces", holds="pieces", optional=True),
    )
    # The form asks for a single formula as one piece.
    shapes = (Shape(name, "A formula, or several", place=7, leaves_out=("formula", "low", "high")),)

    parts: tuple[Part, ...]
    unknown: Unknown | None
    """The further letter, with its `value`."""

    def __new__(
        cls,
        formula: str | NumberLike | None = None,
        low: NumberLike | None = None,
        high: NumberLike | None = None,
        pieces: Iterable[object] | None = None,
    ) -> "Formula":
        pieces = None if pieces is None else read_list(pieces, "the pieces")
        parts = read_parts(formula, low, high, pieces)
        letter, _ = letter_of(parts)
        is_exact = all(_polynomials(part, letter) is not None for part in parts)
        self: Formula = object.__new__(_Exact if is_exact else _Rounded)
        given = {"formula": formula, "low": low, "high": high, "pieces": pieces}
        self.arguments = {key: value for key, value in given.items() if value is not None}
        self.parts = parts
        return self

    def __init__(
        self,
        formula: str | NumberLike | None = None,
        low: NumberLike | None = None,
        high: NumberLike | None = None,
        pieces: Iterable[object] | None = None,
    ) -> None:
        whole = ("formula",) if pieces is None else ("pieces",)
        try:
            area = self._complete()
        except ProblemError as error:
            error.about = error.about or whole
            raise
        if area != 1 and (type(area) is Fraction or math.fabs(area - 1) > _AREA_SLACK):
            shown = written(area) if isinstance(area, Fraction) else f"{float(area):.10g}"
            raise ProblemError(
                f"the area under the density is {shown}, not 1; "
                "to have the right factor found, write c for it",
                whole,
            )

    def _complete(self) -> Number:
        """Find the letter, refuse negative heights, and return the area."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Formula, tuple(self.arguments.get(key.name) for key in self.keys)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        return tuple(part[:3] for part in self.parts)

    @property
    def given_numbers(self) -> Iterable[object]:
        return [end for part in self.parts for end in (part.low, part.high)]


class _Exact(Formula, Piecewise):
    def _complete(self) -> Number:
        self.unknown = find_unknown(self.parts, lambda part: _area(_polynomials(part) or ()))
        for piece in self.pieces:
            refuse_negative(piece)
        return _area(self.pieces)

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        letter, value = (self.unknown.letter, self.unknown.value) if self.unknown else ("", None)
        return tuple(
            piece
            for part in self.parts
            for piece in _polynomials(part, letter, value) or ()
            if piece.curve
        )


class _Rounded(Formula, Integrated):
    def _complete(self) -> Number:
        self.unknown = find_unknown(self.parts, self.area_under)
        return self.assemble(self.parts, self.unknown)

    def tex(self, pen: Pen, near: Fraction | None = None) -> str:
        # Two classes may use one letter for two numbers, so an equation cannot show it.
        here = [part for part in self.parts if near is not None and part.low <= near <= part.high]
        if not here or self.unknown:
            return ""
        # It must stay clear when a number takes the place of x.
        return re.sub(r"(ln|sin|cos) x", r"\1(x)", here[-1].formula.tex()).replace(
            r"\,x", r" \cdot x"
        )


def _area(pieces: Sequence[Piece]) -> Fraction:
    return sum((piece.area(piece.high) for piece in pieces), Fraction(0))


def _polynomials(part: Part, letter: str = "", value: Number | None = None) -> list[Piece] | None:
    """The part as exact pieces, if it is such with the letter put in; by default as 1."""
    formula = with_value(part.formula, letter, Fraction(1) if value is None else value)
    pieces = []
    with concerning(*part.about, "formula"):
        for side in unfolded(part._replace(formula=formula)):
            if (curve := side.formula.polynomial()) is None or curve.degree > MAX_DEGREE:
                return None
            low, high = side.ends
            if isinstance(low, Fraction) and isinstance(high, Fraction):
                pieces.append(Piece(low, high, curve))
            elif curve or letter in part.formula.letters:
                raise ProblemError(
                    f"the area under {formula.what} is infinite; give both ends of its interval"
                )
    return pieces
