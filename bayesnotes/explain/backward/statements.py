"""What every backward answer says: how it read the question, its range, and its ties."""

import math
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import listed
from bayesnotes.explain.writing.escape import escape_tex
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.theory.backward.ranges import Range
from bayesnotes.theory.backward.rounding import Rounding
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.rules import Region

_MOST_TIES = 3


def in_decimals(setting: Setting, roundings: Sequence[Rounding]) -> Setting:
    """The setting for a question whose boundaries, if rounded, are worked with as decimals."""
    pen = replace(setting.pen, decimals=True, dots=True)
    return Setting(setting.problem, pen) if roundings else setting


def rounding_sentence(roundings: Sequence[Rounding]) -> str:
    """That the boundaries were read as rounded, with a space after it; or nothing."""
    if not roundings:
        return ""
    first = roundings[0]
    low, high = (f"{Decimal(x.numerator) / x.denominator:f}" for x in (first.low, first.high))
    subject = "this boundary, so it is"
    if len(roundings) > 1:
        subject = "these boundaries, so they are"
    return (
        f"No answer was found for exactly {subject} read as rounded: "
        f"${Decimal(first.typed):f}$ stands for any number from ${low}$ to ${high}$. "
    )


def range_tex(pen: Pen, symbol: str, span: Range, top: float) -> str:
    """The range as inequalities. Its upper end is left out if that is only `top`."""
    low, high = (_end(pen, end, span) for end in (span.low, span.high))
    if span.low == span.high:
        return f"{symbol} {pen.equal(span.low)}"
    at_least, at_most = (
        r"\le" if closed else "<" for closed in (span.low_closed, span.high_closed)
    )
    if span.high == top:
        return " ".join([symbol, r"\ge" if span.low_closed else ">", low])
    return f"{low} {at_least} {symbol} {at_most} {high}"


def rounded_note(*spans: Range) -> str:
    """The word that follows ranges with a rounded end."""
    ends = (end for span in spans if span.low != span.high for end in (span.low, span.high))
    return " (rounded)" * any(not isinstance(e, Fraction) and math.isfinite(e) for e in ends)


def tie_sentence(setting: Setting, ties: Sequence[Region]) -> str:
    """Where which actions tie, with a space in front of it; or nothing."""
    if not ties:
        return ""

    def tie(region: Region) -> str:
        low, high = setting.pen.short(region.low), setting.pen.short(region.high)
        place = f"from ${low}$ to ${high}$"
        if region.value is not None:
            place = f"at $x = {escape_tex(region.value)}$"
        return f"{listed([setting.who(action) for action in region.tied])} tie {place}"

    more = ", and there are more ties" * (len(ties) > _MOST_TIES)
    named = "; ".join(map(tie, ties[:_MOST_TIES]))
    return f" Then {named}{more}. In a tie, each prediction has the same risk."


def _end(pen: Pen, end: Number, span: Range) -> str:
    """An end of a range, with the digits that tell it from the other end."""
    size = float(span.high - span.low)
    if isinstance(end, Fraction) or not 1e-14 < size < min(0.05, end / 20):
        return pen.short(end)
    return numbers.tex(end, "decimal", min(15, 1 - math.floor(math.log10(size))))
