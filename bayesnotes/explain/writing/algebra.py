"""Sums, products and chains of equalities, written as by hand."""

import re
from collections.abc import Iterable, Sequence

from bayesnotes.explain.writing.plain_text import width
from bayesnotes.theory.expressions.notation import parentheses

Row = tuple[str, ...]

LINE_WIDTH = 34
"""How many digits wide a displayed line may be, to fit a box on a phone."""


def total(terms: Iterable[str]) -> str:
    """The terms added up, with no `+ -` and no zeros."""
    return " ".join(_summands(terms))


def _summands(terms: Iterable[str]) -> list[str]:
    first, *rest = [term for term in terms if term != "0"] or ["0"]
    return [first, *(f"- {term[1:]}" if term[0] == "-" else f"+ {term}" for term in rest)]


def bracket(factor: str) -> str:
    """The factor in brackets, if it is negative or a sum."""
    return parentheses(factor) if factor[0] == "-" or _is_sum(factor) else factor


def _is_sum(factor: str) -> bool:
    outside = factor
    while (reduced := re.sub(r"\{[^{}]*\}|\([^()]*\)", "", outside)) != outside:
        outside = reduced
    return bool(re.search(" [+-] ", outside))


def product(*factors: str) -> str:
    """The factors multiplied, leaving out each 1. A minus sign in front stays in front."""
    first, *rest = [factor for factor in factors if factor != "1"] or ["1"]
    if not rest:
        return first
    if first == "-1":
        return "-" + bracket(product(*rest))
    front = parentheses(first) if _is_sum(first) else first
    return r" \cdot ".join([front, *map(bracket, rest)])


def times(factor: str, symbol: str) -> str:
    """A number in front of a symbol, as in 2x."""
    if _is_sum(factor) or "/" in factor or re.search(r"\\ln [^()]*$", factor):
        factor = parentheses(factor)
    elif re.search(r"\\(pi|dots)$", factor):
        return rf"{factor}\,{symbol}"
    return {"0": "0", "1": symbol, "-1": "-" + symbol}.get(
        factor, factor + ("" if re.match(r"[ax(]|\\pi|\\ell", symbol) else r"\,") + symbol
    )


def chain(left: str, *sides: str | Sequence[str]) -> list[Row]:
    r"""The lines of `left = side = side`, as many sides to a line as fit.

    A side given as a list is a sum, and may break before a sign. A side that starts with `\approx`
    keeps that sign, as do all after it. One that only repeats the side before it is left out.
    """
    room = LINE_WIDTH - width(left)
    lines: list[str] = []
    previous, has_room = left, False
    for side in sides:
        terms = [side] if isinstance(side, str) else side
        if previous.startswith(r"\approx") and not total(terms).startswith(r"\approx"):
            terms = [rf"\approx {total(terms)}"]
        if (whole := total(terms)) == previous:
            continue
        previous = whole
        if has_room and width(f"{lines[-1]} {signed(whole)}") <= room:
            lines[-1] += f" {signed(whole)}"
            continue
        rows = sum_rows("" if whole.startswith(r"\approx") else "=", terms, room)
        lines += [line for _, line in rows]
        has_room = len(rows) == 1
    return [("" if number else left, line) for number, line in enumerate(lines)]


def signed(side: str) -> str:
    """The side of an equation with = in front, unless it has its ≈ already."""
    return side if side.startswith(r"\approx") else f"= {side}"


def sum_rows(start: str, terms: Sequence[str], room: float = LINE_WIDTH) -> list[Row]:
    """A sum that follows `start`, broken before a sign wherever the line is full."""
    first, *rest = _summands(terms)
    lines = [f"{start} {first}".strip()]
    for term in rest:
        if width(f"{lines[-1]} {term}") > room:
            lines.append(r"\quad{}")  # The braces keep the sign from being read as unary.
        lines[-1] += f" {term}"
    return [("", line) for line in lines]


def without_repeats(rows: Iterable[Row]) -> list[Row]:
    """The lines of a calculation, less those in which nothing happened."""
    return list(dict.fromkeys(rows))


def listed(items: Sequence[str], last: str = "and") -> str:
    """The items as in a sentence: a, b and c."""
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
