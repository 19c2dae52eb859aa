"""The building blocks of a closed form: how they are collected, and how they are written."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any, Protocol

# Far more digits than a float, so that a difference of nearly equal terms is still right.
PRECISE = Context(prec=60)


class Written(Protocol):
    """An atom or a closed form."""

    @property
    def tex(self) -> str: ...
    @property
    def text(self) -> str: ...


@dataclass(frozen=True)
class Atom:
    """One irrational building block, such as ln 3.

    `power` is r if the atom is e^r, `log_of` is c if it is ln c, and `root_of` is s if it is √s.
    `quotient_of` is (a, b) if it is a/b. Each of s, a and b is a fraction or a closed form.
    """

    tex: str
    text: str
    value: Fraction = field(compare=False)
    power: Fraction | None = field(default=None, compare=False)
    log_of: Fraction | None = field(default=None, compare=False)
    root_of: Any = field(default=None, compare=False)
    quotient_of: tuple[Any, Any] | None = field(default=None, compare=False)


Term = tuple[Fraction, Atom]


def log_atom(number: Fraction) -> Atom:
    """The logarithm of a number above 1."""
    text = f"ln {factor_text(number)}".replace(" (", "(")
    value = Fraction(PRECISE.ln(as_decimal(number)))
    return Atom(f"\\ln {tex_of(number)}", text, value, log_of=number)


def collected(terms: Iterable[Term]) -> tuple[Term, ...]:
    """The terms with each atom once, and without those that cancel."""
    sums: dict[Atom, Fraction] = {}
    for times, atom in terms:
        sums[atom] = sums[atom] + times if atom in sums else times
    return tuple((times, atom) for atom, times in sums.items() if times)


def with_fewer_roots(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    """The terms with √8 written as 2·√2, if √2 is among them."""
    squares = {atom: atom.root_of for _, atom in terms if isinstance(atom.root_of, Fraction)}
    simplest_first = sorted(squares, key=lambda atom: (len(atom.text), atom.value))

    def rewritten(times: Fraction, atom: Atom) -> Term:
        for other in simplest_first if atom in squares else ():
            if factor := rational_root(squares[atom] / squares[other]):
                return times * factor, other
        return times, atom

    return collected(rewritten(*term) for term in terms) if len(squares) > 1 else terms


def with_fewer_logs(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    """The terms with ln 6 − ln 2 written as ln 3, if that is shorter."""
    logs = [(times, atom.log_of) for times, atom in terms if atom.log_of]
    if len(logs) < 2:
        return terms
    # Splitting off common divisors leaves coprime numbers, whose logarithms cannot cancel.
    waiting = [
        part for times, c in logs for part in ((times, c.numerator), (-times, c.denominator))
    ]
    coprime: dict[int, Fraction] = {}
    while waiting:
        times, n = waiting.pop()
        if m := next((m for m in coprime if math.gcd(m, n) > 1), None):
            common, other = math.gcd(m, n), coprime.pop(m)
            waiting += [(times + other, common), (times, n // common), (other, m // common)]
        elif times and n > 1:
            coprime[n] = times
    if len(coprime) >= len(logs):
        return terms
    fewer = ((coprime[n], log_atom(Fraction(n))) for n in sorted(coprime))
    return (*(term for term in terms if not term[1].log_of), *fewer)


def rational_root(number: Fraction) -> Fraction | None:
    """The square root, if it is a fraction."""
    root = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
    return root if root * root == number else None


def as_decimal(number: Fraction) -> Decimal:
    """The number to 60 digits."""
    return PRECISE.divide(number.numerator, number.denominator)


def tex_of(number: Fraction | Written) -> str:
    """A number in TeX."""
    if not isinstance(number, Fraction):
        return number.tex
    top, bottom = number.as_integer_ratio()
    return str(top) if bottom == 1 else f"{'-' * (top < 0)}\\frac{{{abs(top)}}}{{{bottom}}}"


def multiple_tex(times: Fraction, atom: Atom) -> str:
    """A positive multiple of an atom in TeX."""
    # Without the dot, a number in front of a fraction would look like a mixed number.
    return tex_of(times) + (" \\cdot " if atom.quotient_of else "\\,") + atom.tex


def text_of(number: Fraction | Written) -> str:
    """A number in plain text."""
    return str(number).replace("-", "−") if isinstance(number, Fraction) else number.text


def factor_text(number: Fraction) -> str:
    """A factor in plain text, in brackets unless it is whole."""
    return text_of(number) if number.denominator == 1 else f"({text_of(number)})"


def bracketed(number: Fraction | Written) -> str:
    """A number in plain text, in brackets if it has several parts."""
    text = text_of(number)
    return f"({text})" if any(mark in text for mark in " /·") else text
