"""How a number is written, in TeX and in plain text. Nothing else in the project rounds.

The styles are `exact` (a fraction or a closed form), `decimal`, `percent`, and `both` (the exact
form, then its decimal). `digits` fixes the decimal places. Without it a short decimal is written
in full, and any other is rounded to three significant digits or two places, whichever is finer.
"""

import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from bayesnotes.explain.writing.escape import escape_tex, one_line
from bayesnotes.theory.exact.closed_form import ClosedForm, Number, revealed
from bayesnotes.theory.exact.stand_in import StandIn

STYLES = ("exact", "decimal", "percent", "both")

# A fraction with a longer numerator or denominator tells a reader nothing, so it is rounded.
_LARGEST_TERM = 10**12


class _Written(NamedTuple):
    tex: str
    text: str
    exact: bool


def tex(value: object, style: str = "exact", digits: int | None = None) -> str:
    r"""The value as TeX, without dollar signs: one ninth is `\frac{1}{9}`."""
    return _write(value, style, digits).tex


def text(value: object, style: str = "exact", digits: int | None = None) -> str:
    """The value as plain text: one ninth is `1/9`, or `1/9 ≈ 0.111` in the style `both`."""
    return _write(value, style, digits).text


def is_exact(value: object, style: str = "exact", digits: int | None = None) -> bool:
    """Whether = belongs in front of the written value, rather than ≈."""
    return _write(value, style, digits).exact


def equals(number: Number) -> str:
    """The number with = or ≈ in front. A sum of many Φ would not fit a table, so it is rounded."""
    style = "both" if isinstance(revealed(number), Fraction) else "decimal"
    sign = "=" if style == "both" and is_exact(number, style) else r"\approx"
    return f"{sign} {tex(number, style)}"


def cell(number: Number) -> str:
    """The number as Markdown for a table, with ≈ in front if it is rounded."""
    return f"${equals(number).removeprefix('= ')}$"


def _write(value: object, style: str, digits: int | None) -> _Written:
    if style not in STYLES:
        raise ValueError(f"There is no number style {style!r}; choose from {', '.join(STYLES)}.")
    if digits is not None and not 0 <= digits <= 15:
        raise ValueError(f"A number can be written with 0 to 15 decimal places, not {digits}.")
    if style == "both":
        return _both(value, digits)
    if isinstance(value, Mapping):
        value = tuple(value.values())
    if isinstance(value, tuple | list):
        return _listed([_write(item, style, digits) for item in value])
    if isinstance(value, str):
        return _Written(escape_tex(value), one_line(value), True)
    if isinstance(value, bool) or not isinstance(value, int | Number):
        raise TypeError(f"A {type(value).__name__} cannot be written as a number.")
    return _number(value, style, digits)


def _both(value: object, digits: int | None) -> _Written:
    exact, decimal = _write(value, "exact", None), _write(value, "decimal", digits)
    if not exact.exact or exact.text == _write(value, "decimal", None).text:
        return decimal
    sign_tex, sign_text = ("=", "=") if decimal.exact else (r"\approx", "≈")
    return _Written(
        f"{exact.tex} {sign_tex} {decimal.tex}", f"{exact.text} {sign_text} {decimal.text}", True
    )


def _listed(items: list[_Written]) -> _Written:
    inside = r",\ ".join(item.tex for item in items)
    return _Written(
        rf"\left({inside}\right)" if r"\frac" in inside else f"({inside})",
        f"({', '.join(item.text for item in items)})",
        all(item.exact for item in items),
    )


def _number(value: Number, style: str, digits: int | None) -> _Written:
    if isinstance(value, StandIn):
        written = _number(number := revealed(value), style, digits)
        return written._replace(exact=written.exact and isinstance(number, ClosedForm))
    if isinstance(value, ClosedForm):
        if style == "exact":
            return _Written(value.tex, value.text, True)
        return _number(float(value), style, digits)._replace(exact=False)
    if isinstance(value, float) and math.isnan(value):
        raise ValueError("NaN cannot be written as a number.")
    if isinstance(value, float) and math.isinf(value):
        return _signed(_Written(r"\infty", "∞", True), value < 0)

    # A float stands for the decimal that Python prints: 0.6 is 3/5.
    size = abs(Fraction(repr(float(value))) if isinstance(value, float) else Fraction(value))
    readable = max(size.numerator, size.denominator) < _LARGEST_TERM
    if style == "percent":
        plain = _decimal(size * 100, digits, least_places=1)
        written = _Written(plain.tex + r"\%", plain.text + "%", plain.exact)
    elif style == "exact" and not isinstance(value, float) and readable:
        written = _fraction(size)
    else:
        written = _decimal(size, digits, least_places=2)
    return _signed(written, value < 0 and bool(written.text.strip("0.%")))


def _signed(written: _Written, negative: bool) -> _Written:
    return _Written("-" + written.tex, "−" + written.text, written.exact) if negative else written


def _fraction(size: Fraction) -> _Written:
    if size.denominator == 1:
        return _Written(str(size), str(size), True)
    return _Written(rf"\frac{{{size.numerator}}}{{{size.denominator}}}", str(size), True)


@lru_cache(maxsize=4096)  # a solution writes the same few numbers again and again
def _decimal(size: Fraction, places: int | None, least_places: int) -> _Written:
    if places is None:
        power = (Decimal(size.numerator) / size.denominator).adjusted() if size else 0
        if not -5 <= power < 12:
            return _scientific(size, power)
        in_full = (n for n in range(max(4, 3 - power) + 1) if (size * 10**n).denominator == 1)
        places = next(in_full, max(least_places, 2 - power))
        # A probability just below 1 must not look certain.
        while places < 10 and 0 < 1 - size <= Fraction(1, 2 * 10**places):
            places += 1
    # Halves round up, as on a calculator.
    units = math.floor(size * 10**places + Fraction(1, 2))
    whole, rest = divmod(units, 10**places)
    written = f"{whole}.{rest:0{places}d}" if places else str(whole)
    return _Written(written, written, units == size * 10**places)


def _scientific(size: Fraction, power: int) -> _Written:
    front = _decimal(size / Fraction(10) ** power, None, least_places=2)
    if front.text == "10.00":
        front, power = _Written("1.00", "1.00", False), power + 1
    factor = "" if front.text == "1" else rf"{front.tex} \times "
    return _Written(f"{factor}10^{{{power}}}", f"{front.text}e{power}", front.exact)
