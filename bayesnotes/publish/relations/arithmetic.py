"""Sides that are numbers, and how far the digits shown let each be off."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bayesnotes.publish.relations.evaluation import Case, holds
from bayesnotes.publish.relations.grammar import UnreadableError, read
from bayesnotes.publish.relations.tex import Link
from bayesnotes.publish.relations.world import NO_PROBLEM, NO_VALUE

_DIGITS = re.compile(r"\d*\.\d+|\d+")
_ONE_NUMBER = re.compile(rf"[-+]? ?(?:{_DIGITS.pattern}) ?(?:\\%|· ?10\^\{{[-+]?\d+\}})?")


@dataclass(frozen=True)
class Shown:
    """A side's value, and the error that its rounding may cause."""

    value: float
    slack: float


def _value(side: str) -> float | None:
    case = Case(NO_PROBLEM)
    try:
        value = case.number(read(side))
    except (UnreadableError, *NO_VALUE):
        return None
    return None if case.unknowns else value


@lru_cache(maxsize=4096)
def number(side: str, is_rounded: bool) -> Shown | None:
    """What a side is worth, if it has no symbol.

    A decimal that stands alone may be rounded. Beside ≈ so may a whole number, and each decimal of
    three or more digits in a calculation.
    """
    if (value := _value(side)) is None:
        return None
    if _ONE_NUMBER.fullmatch(side):
        rounded = [d for d in list(_DIGITS.finditer(side))[:1] if is_rounded or "." in d[0]]
    else:
        decimals = (d for d in _DIGITS.finditer(side) if is_rounded and "." in d[0])
        rounded = [d for d in decimals if len(d[0].replace(".", "").lstrip("0")) >= 3]
    slack = 0.0
    for digits in rounded:
        nudged = digits[0] + ("5" if "." in digits[0] else ".5")
        slack += abs((_value(side[: digits.start()] + nudged + side[digits.end() :]) or 0) - value)
    return Shown(value, slack)


def mismatch(link: Link, left: Shown, right: Shown) -> str | None:
    """Why these two numbers do not stand in the link's relation."""
    slack = left.slack + right.slack if link.is_equation else 0
    if link.relation == "=" and left.slack and right.slack:  # 0.5 = 0.54 is no rounding
        slack = 0
    # Scaled, so that tiny numbers are not all taken for 0.
    size = min(1, max(abs(left.value), abs(right.value), 1e-300)) if left.value * right.value else 1
    if holds(left.value / size, link.relation, right.value / size, slack / size):
        return None
    return f"{link} is false: the left side is {left.value:.6g} and the right {right.value:.6g}"
