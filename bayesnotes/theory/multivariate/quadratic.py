"""A polynomial of degree two in several inputs, and the shape on which it changes sign."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import combinations, combinations_with_replacement

from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.stand_in import stand_in
from bayesnotes.theory.numbers import Number

Vector = tuple[Fraction, ...]
Square = tuple[Vector, ...]
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, repr=False)
class Quadratic:
    """xᵀAx + bᵀx + c, with the symmetric matrix A as `square`, b as `linear`, c as `constant`."""

    square: Square
    linear: Vector
    constant: Number

    def __call__(self, point: Sequence[Fraction]) -> Number:
        rows = zip(self.square, self.linear, point, strict=True)
        varying = sum(((inner(row, point) + b) * x for row, b, x in rows), Fraction(0))
        return exact.revealed(varying) + self.constant

    def __add__(self, number: Number) -> "Quadratic":
        return Quadratic(self.square, self.linear, self.constant + exact.revealed(number))

    def __sub__(self, other: "Quadratic") -> "Quadratic":
        square = tuple(map(difference, self.square, other.square))
        linear = difference(self.linear, other.linear)
        return Quadratic(square, linear, self.constant - other.constant)

    @cached_property
    def terms(self) -> dict[tuple[int, ...], Number]:
        """Each coefficient, under the inputs that it multiplies: (0, 1) for x₁x₂, () for 1."""
        terms: dict[tuple[int, ...], Number] = {}
        for i, j in combinations_with_replacement(range(len(self.linear)), 2):
            terms[i, j] = self.square[i][j] * (1 if i == j else 2)
        terms |= {(i,): b for i, b in enumerate(self.linear)}
        return {inputs: exact.revealed(c) for inputs, c in (terms | {(): self.constant}).items()}

    @cached_property
    def shape(self) -> str:
        """Where the sign changes: line, ellipse, parabola, hyperbola, two lines, or none.

        With more inputs it is a hyperplane or a quadric; with one, a point or two points.
        """
        signs, has_slope, level = self._completed_squares()
        size, constant = len(self.linear), stand_in(self.constant)
        rest = (constant > level) - (constant < level)
        if not has_slope and not {-1, 1} <= {*signs, rest}:
            return "none"
        if not signs:
            return {1: "point", 2: "line"}.get(size, "hyperplane")
        if size != 2:
            return "two points" if size == 1 else "quadric"
        if has_slope:
            return "parabola"
        if len(signs) == 1 or not rest:
            return "two lines"
        return "ellipse" if signs[0] == signs[1] else "hyperbola"

    def _completed_squares(self) -> tuple[list[int], bool, Fraction]:
        """The signs of the squares, whether a linear term is left, and what they take from c."""
        halves = [b / 2 for b in self.linear]
        rows = [[*row, b] for row, b in zip(self.square, halves, strict=True)]
        rows.append([*halves, Fraction(0)])
        inputs, signs = range(len(halves)), []
        while True:
            if (i := next((i for i in inputs if rows[i][i]), None)) is not None:
                pivot = rows[i]
                signs.append(1 if pivot[i] > 0 else -1)
                rows = [less(row, row[i] / pivot[i], pivot) for row in rows]
            elif mixed := [(i, j) for i, j in combinations(inputs, 2) if rows[i][j]]:
                # Only products are left. A shear makes a square of one, and keeps the shape.
                i, j = mixed[0]
                rows[i] = less(rows[i], Fraction(-1), rows[j])
                for row in rows:
                    row[i] += row[j]
            else:
                return signs, any(rows[-1][:-1]), -rows[-1][-1]

    def summands(self, write: Callable[[Number], str] | None = None) -> list[str]:
        """The terms that are not 0, in TeX, each with its sign if that is a minus."""
        return self._summands(write or _tex, "x_{{{}}}".format, "^2", r"\left({}\right)", " ")

    def _summands(
        self,
        write: Callable[[Number], str],
        name: Callable[[int], str],
        squared: str,
        bracketed: str,
        times: str,
    ) -> list[str]:
        parts = []
        for inputs, coefficient in self.terms.items():
            names = [name(i + 1) for i in dict.fromkeys(inputs)]
            symbol = "".join(names) + squared * (len(names) < len(inputs))
            if coefficient and symbol:
                size = write(-coefficient if coefficient < 0 else coefficient)
                size = bracketed.format(size) if any(mark in size for mark in "+-−/") else size
                parts.append("-" * (coefficient < 0) + (size + times) * (size != "1") + symbol)
            elif coefficient:
                parts.append(write(coefficient))
        return parts or ["0"]

    @property
    def tex(self) -> str:
        """The polynomial in TeX."""
        return " + ".join(self.summands()).replace("+ -", "- ")

    def __repr__(self) -> str:
        parts = self._summands(_text, lambda n: f"x{n}".translate(_SUBSCRIPTS), "²", "({})", "·")
        return " + ".join(parts).replace("-", "−").replace("+ −", "− ").replace("e−", "e-")


def inner(first: Sequence[Fraction], second: Sequence[Fraction]) -> Fraction:
    """The inner product of two vectors."""
    return sum((a * b for a, b in zip(first, second, strict=True) if a and b), Fraction(0))


def difference(first: Vector, second: Vector) -> Vector:
    """One vector minus another."""
    return tuple(a - b for a, b in zip(first, second, strict=True))


def less(row: list[Fraction], times: Fraction, other: list[Fraction]) -> list[Fraction]:
    """A row minus a multiple of another."""
    return [a - times * b for a, b in zip(row, other, strict=True)] if times else row


def _tex(number: Number) -> str:
    if isinstance(number, float):
        return f"{Decimal(f'{number:.10g}'):f}"
    return (number if isinstance(number, exact.ClosedForm) else exact.ClosedForm(number, ())).tex


def _text(number: Number) -> str:
    return f"{number:.10g}" if isinstance(number, float) else str(number)
