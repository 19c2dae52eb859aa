"""The typed pieces of a density: how they are read, and what their one further letter is."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from bayesnotes.theory.errors import ProblemError, concerning, quoted
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.exact.roots import roots
from bayesnotes.theory.exact.stand_in import stand_in
from bayesnotes.theory.expressions import Expression, parse
from bayesnotes.theory.numbers import Number, read_end, read_number, written

MAX_PARTS = 12
MAX_KINKS = 100

_VARIABLES = "Xrstuvwyzθ"  # In 2t, nobody means a constant.
_KEYS = ("formula", "low", "high")


class Part(NamedTuple):
    """A formula from `low` to `high`. `about` is where it was typed, for an error to point to."""

    formula: Expression
    low: Number = -math.inf
    high: Number = math.inf
    about: tuple[str | int, ...] = ()

    @property
    def ends(self) -> tuple[Fraction | float, Fraction | float]:
        """Its ends as fractions, unless they are infinite."""
        low, high = (float(x) if math.isinf(x) else stand_in(x) for x in self[1:3])
        return low, high


@dataclass(frozen=True)
class Unknown:
    """The letter that makes the area `fixed` + `scaled`·letter^`power` equal to 1."""

    letter: str
    power: int
    fixed: Number
    scaled: Number
    is_plain: bool
    """Whether it is a factor of every piece as a whole."""

    def __post_init__(self) -> None:
        if not self.scaled:
            raise ProblemError(
                f"{self.letter} cannot be found: the area is {written(self.fixed)} whatever it is"
            )
        if self.fixed == 1 and self.power < 0:
            raise ProblemError(f"no value of {self.letter} makes the area 1")

    @property
    def factor(self) -> Number:
        """The letter to its power."""
        return (1 - self.fixed) / self.scaled

    @property
    def value(self) -> Number:
        """What the letter stands for."""
        return self.factor if self.power > 0 else self.scaled / (1 - self.fixed)


def read_parts(
    formula: object, low: object, high: object, pieces: Sequence[object] | None
) -> tuple[Part, ...]:
    """One formula with its ends, or a list of such; left to right."""
    if pieces is None:
        return (_read_part((), formula, low, high),)
    if (formula, low, high) != (None,) * 3:
        raise ProblemError("give either one formula with its ends, or pieces, but not both")
    if not 1 <= len(pieces) <= MAX_PARTS:
        raise ProblemError(f"give 1 to {MAX_PARTS} pieces, not {len(pieces)}", ("pieces",))
    parts = [_read_part(("pieces", n), *_fields(n, piece)) for n, piece in enumerate(pieces)]
    parts.sort(key=lambda part: part.low)
    for left, right in pairwise(parts):
        if right.low < left.high:
            span = f"{written(right.low)} to {written(min(left.high, right.high))}"
            raise ProblemError(f"two pieces overlap from {span}", right.about)
    return tuple(parts)


def _fields(n: int, piece: object) -> Sequence[object]:
    if isinstance(piece, Mapping) and set(piece) <= set(_KEYS):
        return [piece.get(key) for key in _KEYS]
    if isinstance(piece, list | tuple) and len(piece) == len(_KEYS):
        return piece
    raise ProblemError(
        f"piece {n + 1} must have a formula, low and high, not {quoted(piece)}", ("pieces", n)
    )


def _read_part(about: tuple[str | int, ...], *fields: object) -> Part:
    formula, *given = fields
    what = f"the formula of piece {int(about[1]) + 1}" if about else "the formula"
    with concerning(*about, "formula"):
        if formula is None:
            raise ProblemError(f"{what} is missing")
        text = formula if isinstance(formula, str) else str(read_number(formula, what))
        expression = parse(text, what)
    ends: list[Number] = []
    for key, end, endless in zip(_KEYS[1:], given, (-math.inf, math.inf), strict=True):
        with concerning(*about, key):
            ends.append(endless if end in (None, "") else read_end(end, key))
    if ends[0] >= ends[1]:
        low, high = map(written, ends)
        cause = f"the left end ({low}) must be less than the right end ({high})"
        raise ProblemError(cause, (*about, "high"))
    return Part(expression, ends[0], ends[1], about)


def _nodes(expression: Expression) -> Iterator[Expression]:
    """Every part of an expression, inner ones first."""
    for part in expression.parts:
        yield from _nodes(part)
    yield expression


def _rewritten(node: Expression, old: Expression, new: Expression) -> Expression:
    if node == old:
        return new
    return replace(node, parts=tuple(_rewritten(part, old, new) for part in node.parts))


def with_value(formula: Expression, letter: str, value: Number) -> Expression:
    """The formula with a number in place of a letter."""
    number = Expression("number", content=stand_in(value), what=formula.what)
    return _rewritten(formula, Expression("letter", content=letter), number)


def unfolded(part: Part) -> list[Part]:
    """The part cut at the exact zeros of each polynomial in bars, which then needs none."""
    done, waiting = [], [part]
    while waiting:
        if sides := _sides(part := waiting.pop()):
            waiting += sides[::-1]
        else:
            done.append(part)
        if len(done) + len(waiting) > MAX_KINKS:
            raise ProblemError(f"{part.formula.what} has more than {MAX_KINKS} corners")
    return done


def _sides(part: Part) -> list[Part]:
    for node in _nodes(part.formula):
        if node.operation != "abs" or node.letters != {"x"}:
            continue
        if (inner := node.parts[0].polynomial()) is None:
            continue
        cuts = [x for x in roots(inner) if part.low < x < part.high]
        if not any(isinstance(x, float) for x in cuts):
            signed = {True: node.parts[0], False: replace(node, operation="neg")}
            sides = [
                part._replace(low=a, high=b) for a, b in pairwise([part.low, *cuts, part.high])
            ]
            return [
                side._replace(formula=_rewritten(part.formula, node, signed[is_positive]))
                for side in sides
                for is_positive in [inner(inside(*side.ends)) > 0]
            ]
    return []


def letter_of(parts: Sequence[Part]) -> tuple[str, int]:
    """The one letter besides x, or "", and whether it multiplies (1) or divides (−1)."""
    letters = sorted({letter for part in parts for letter in part.formula.letters} - {"x"})
    if not letters:
        return "", 1
    about = (*next(p for p in parts if letters[-1] in p.formula.letters).about, "formula")
    if len(letters) > 1:
        raise ProblemError(
            f"a formula may have x and one more letter, but this has {' and '.join(letters)}", about
        )
    if letters[0] in _VARIABLES and not any("x" in part.formula.letters for part in parts):
        raise ProblemError(
            f"call the variable x, not {letters[0]}; if {letters[0]} is a constant, call it c",
            about,
        )
    powers = {power for part in parts for power in powers_in(part.formula, letters[0])} - {0}
    if powers not in ({1}, {-1}):
        raise ProblemError(
            f"{letters[0]} can be found only if it multiplies or divides, as in "
            f"{letters[0]}(1 + x) or 1/2 + x/{letters[0]}; otherwise put in its value",
            about,
        )
    return letters[0], int(powers.pop())


def powers_in(node: Expression, letter: str) -> set[float]:
    """The powers of the letter once the formula is multiplied out; infinite if it has none such."""
    if letter not in node.letters:
        return {0}
    if not node.parts:
        return {1}
    first, last = powers_in(node.parts[0], letter), powers_in(node.parts[-1], letter)
    match node.operation:
        case "neg" | "+" | "-":
            return first | last
        case "*":
            return {m + n for m in first for n in last}
        case "/" if len(last) == 1 and math.inf not in last:
            return {m - n for m in first for n in last}
        case "^" if len(first) == 1 and math.inf not in first and not node.parts[1].letters:
            return {m * float(node.parts[1].value()) for m in first}
    return {math.inf}


def find_unknown(parts: Sequence[Part], area: Callable[[Part], Number]) -> Unknown | None:
    """The letter and its value, from the areas under formulas that hold no letter but x."""
    letter, power = letter_of(parts)
    if not letter:
        return None
    fixed: Number = Fraction(0)
    scaled: Number = Fraction(0)
    for part in parts:
        powers = powers_in(part.formula, letter)
        once = area(part._replace(formula=with_value(part.formula, letter, Fraction(1))))
        share = once if power in powers else Fraction(0)
        if len(powers) > 1:
            doubled = with_value(part.formula, letter, Fraction(2) ** power)
            share = area(part._replace(formula=doubled)) - once
            if isinstance(share, float) and abs(share) < 1e-7 * math.fabs(once):
                share = Fraction(0)  # Rounding would decide the letter.
        fixed, scaled = fixed + (once - share if 0 in powers else 0), scaled + share
    is_plain = all(powers_in(part.formula, letter) == {power} for part in parts)
    return Unknown(letter, power, fixed, scaled, is_plain)
