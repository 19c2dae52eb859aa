"""Irrational numbers that remember their exact form, such as 4 + ln 3, e or Φ(−1).

Operators and functions give a `Fraction` where the result is rational, a `ClosedForm` where it
has a short exact form, and otherwise a float.
"""

from __future__ import annotations

import math
import numbers
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import starmap
from typing import TypeVar

from bayesnotes.theory.exact.atoms import (
    PRECISE,
    Atom,
    Term,
    as_decimal,
    bracketed,
    collected,
    factor_text,
    log_atom,
    multiple_tex,
    rational_root,
    tex_of,
    text_of,
    with_fewer_logs,
    with_fewer_roots,
)
from bayesnotes.theory.exact.float_like import FloatLike

_LARGEST_EXPONENT = 400
_LARGEST_POWER = 24
_UNREADABLE = re.compile(r"\d{13}|.{80}")
_ZERO, _ONE = Fraction(0), Fraction(1)


T = TypeVar("T")


def _operators(
    exactly: Callable[[Exact, Exact], Number | None], roughly: Callable[[Number, Number], Number]
) -> tuple[Callable[[ClosedForm, Number], Number], Callable[[ClosedForm, Number], Number]]:
    """An operator and its reflection. Floats take over where `exactly` finds no form."""

    def apply(a: Number, b: Number) -> Number:
        a, b = revealed(a), revealed(b)
        x, y = _as_exact(a), _as_exact(b)
        if x is not None and y is not None and (result := exactly(x, y)) is not None:
            return result
        return roughly(*(float(n) if isinstance(n, ClosedForm) else n for n in (a, b)))

    return apply, lambda b, a: apply(a, b)


def _sum(a: Exact, b: Exact) -> Exact:
    (first, left), (second, right) = _parts(a), _parts(b)
    terms = collected(left + right)
    if left and right:
        terms = with_fewer_logs(with_fewer_roots(terms))
    return ClosedForm(first + second, terms) if terms else first + second


def _product(a: Exact, b: Exact) -> Number | None:
    if isinstance(a, Fraction):
        return _scaled(b, a)
    if isinstance(b, Fraction):
        return _scaled(a, b)
    result: Number = _sum(_scaled(b, a.constant), _scaled(ClosedForm(_ZERO, a.terms), b.constant))
    for m, p in a.terms:
        for n, q in b.terms:
            if (both := _product_of_atoms(p, q)) is None:
                return None
            result += m * n * both
    return result


def _product_of_atoms(p: Atom, q: Atom) -> Number | None:
    if p.power is not None and q.power is not None:
        power = p.power + q.power
        return exp(power) if abs(power) <= _LARGEST_EXPONENT else None
    if isinstance(p.root_of, Fraction) and isinstance(q.root_of, Fraction):
        return sqrt(p.root_of * q.root_of)
    for one, other in ((p, q), (q, p)):
        if one.quotient_of and isinstance(rest := _alone(other) / one.quotient_of[1], Fraction):
            return _scaled(one.quotient_of[0], rest)
    return p.root_of if p == q else None


def _quotient(a: Exact, b: Exact) -> Number | None:
    if b == 0:
        raise ZeroDivisionError("division by zero")
    if isinstance(b, Fraction):
        return _scaled(a, 1 / b)
    ratio = approximation(a) / b.value
    simple = ratio.limit_denominator(10**20)
    if _is_zero(_sum(a, _scaled(b, -simple))):
        return simple
    if power := _as_power(b):
        return a * (exp(-power[1]) / power[0])
    if isinstance(square := b * b, Fraction) and isinstance(short := a * (b / square), Exact):
        return short
    if not b.constant and len(b.terms) == 1:
        ((times, atom),) = b.terms
        if atom.quotient_of and isinstance(top := a * atom.quotient_of[1], Exact):
            return top / _scaled(atom.quotient_of[0], times)
        if isinstance(a, Fraction):
            return _scaled(_alone(_over(_ONE, _alone(atom))), a / times)
    return _alone(_over(a, b))


def _over(a: Exact, b: Exact) -> Atom:
    tex, text = f"\\frac{{{tex_of(a)}}}{{{tex_of(b)}}}", f"{bracketed(a)}/{bracketed(b)}"
    return Atom(tex, text, approximation(a) / approximation(b), quotient_of=(a, b))


def _merged(times: Fraction, atom: Atom) -> Term:
    """The term with 2·(1/π) written as 2/π."""
    match atom.quotient_of:
        case 1, ClosedForm(constant=0, terms=(_,)) as bottom:
            whole = _over(
                Fraction(abs(times.numerator)), _scaled(bottom, Fraction(times.denominator))
            )
            return times / abs(times), whole
    return times, atom


def _power(base: Exact, exponent: Exact) -> Number | None:
    if (power := _as_power(base)) and power[0] == 1:
        whole = power[1] * exponent
        return exp(whole) if math.fabs(whole) <= _LARGEST_EXPONENT else None
    if not isinstance(exponent, Fraction) or abs(exponent.numerator) > _LARGEST_POWER:
        return None
    if exponent.denominator == 2 and base > 0:
        return sqrt(base) ** exponent.numerator
    if exponent.denominator != 1:
        return None
    factors: list[Number] = [base] * abs(exponent.numerator)
    result = math.prod(factors, start=_ONE)
    return result if exponent >= 0 else 1 / result


@dataclass(frozen=True, eq=False, repr=False)
class ClosedForm(FloatLike):
    """An irrational number that knows its exact form. It compares and rounds like its float.

    ```python
    from bayesnotes import Exponential, Problem

    (boundary,) = Problem({"slow": Exponential(1), "fast": Exponential(2)}).solve().boundaries
    assert str(2 * boundary + 1) == "1 + 2·ln 2"
    assert f"{boundary:.3f}" == "0.693"
    ```

    Arithmetic with integers, fractions and other closed forms stays exact where the result has
    a short form. It is a `numbers.Real` but no `float`: use `float(x)` for `json.dumps`.
    """

    constant: Fraction
    terms: tuple[Term, ...]

    __add__, __radd__ = _operators(_sum, operator.add)
    __sub__, __rsub__ = _operators(lambda a, b: _sum(a, -b), operator.sub)
    __mul__, __rmul__ = _operators(_product, operator.mul)
    __truediv__, __rtruediv__ = _operators(_quotient, operator.truediv)
    __pow__, __rpow__ = _operators(_power, operator.pow)

    def __neg__(self) -> ClosedForm:
        return ClosedForm(-self.constant, tuple((-times, atom) for times, atom in self.terms))

    def __abs__(self) -> ClosedForm:
        return -self if self.value < 0 else self

    def __float__(self) -> float:
        return float(self.value)

    def __str__(self) -> str:
        return self.text

    @cached_property
    def value(self) -> Fraction:
        """A fraction as close to the number as we know it."""
        return self.constant + sum(times * atom.value for times, atom in self.terms)

    @property
    def is_surd(self) -> bool:
        """Whether it is made of square roots of fractions alone, so that its powers are exact."""
        return all(isinstance(atom.root_of, Fraction) for _, atom in self.terms)

    @property
    def tex(self) -> str:
        """The exact form in TeX."""
        return self._written(tex_of, multiple_tex, "-")

    @property
    def text(self) -> str:
        """The exact form in plain text."""
        return self._written(text_of, lambda times, atom: f"{factor_text(times)}·{atom.text}", "−")

    def _written(
        self, write: Callable[[Fraction | Atom], str], multiple: Callable[..., str], minus: str
    ) -> str:
        parts = [(self.constant < 0, write(abs(self.constant)))] if self.constant else []
        for times, atom in starmap(_merged, self.terms):
            parts.append(
                (times < 0, write(atom) if abs(times) == 1 else multiple(abs(times), atom))
            )
        (negative, first), *rest = parts
        tail = "".join(f" {minus if subtract else '+'} {part}" for subtract, part in rest)
        return (minus if negative else "") + first + tail


Exact = Fraction | ClosedForm
Number = Fraction | ClosedForm | float


def approximation(number: Number) -> Fraction:
    """A fraction as close to the number as we know it."""
    if isinstance(number, Fraction):
        return number
    return number.value if isinstance(number, ClosedForm) else Fraction(number)


def revealed(number: T) -> T | ClosedForm | float:
    """The number itself; for a `StandIn`, its closed form, or a float if that is unreadable."""
    form = getattr(number, "form", None) if isinstance(number, Fraction) else None
    if form is None:
        return number
    return float(form) if _UNREADABLE.search(str(form)) else form


def rounded(number: Number) -> Fraction | float:
    """The number without its form: a closed form becomes a float."""
    number = revealed(number)
    return float(number) if isinstance(number, ClosedForm) else number


def dot(weights: Iterable[Number], values: Iterable[Number]) -> Number:
    """The sum of the products. Floats are rounded only once, and not at all beside an exact 0."""
    pairs = zip(weights, values, strict=True)
    terms = [revealed(a * b) for a, b in pairs if not (_is_zero(a) or _is_zero(b))]
    return math.fsum(terms) if float in map(type, terms) else sum(terms, _ZERO)


def log(number: Number) -> Number:
    """The natural logarithm of a positive number."""
    number = revealed(number)
    if not (power := _as_power(number)):
        is_root = isinstance(number, ClosedForm) and number.is_surd and number > 0
        if is_root and isinstance(square := number * number, Fraction):
            return log(square) / 2
        return math.log(number)
    factor, exponent = power
    if factor == 1:
        return exponent
    sign, above_one = (_ONE, factor) if factor > 1 else (-_ONE, 1 / factor)
    return ClosedForm(exponent, ((sign, log_atom(above_one)),))


def exp(power: Number) -> Number:
    """The number e to a power, so e^(ln 2) is 2; 0.0 or infinity near the limits of a float."""
    if (power := revealed(power)) == 0:
        return Fraction(1)
    if not -_LARGEST_EXPONENT <= power <= _LARGEST_EXPONENT:
        return math.inf if power > 0 else 0.0
    if not isinstance(power, Fraction):
        return _exp_of_logs(power)
    value = Fraction(PRECISE.exp(as_decimal(power)))
    if power == 1:
        return _alone(Atom("e", "e", value, power))
    text = f"e^{power}" if power > 0 and power.denominator == 1 else f"e^({text_of(power)})"
    return _alone(Atom(f"e^{{{power}}}", text, value, power))


def sqrt(number: Number) -> Number:
    """The square root of a number that is not negative."""
    if not isinstance(number := revealed(number), Exact):
        return math.sqrt(number)
    if isinstance(number, Fraction) and (root := rational_root(number)) is not None:
        return root
    value = Fraction(PRECISE.sqrt(as_decimal(approximation(number))))
    return _alone(
        Atom(f"\\sqrt{{{tex_of(number)}}}", f"√{bracketed(number)}", value, root_of=number)
    )


def standard_score(x: Number, centre: Fraction, scale: Fraction) -> Number:
    """(x − centre) / scale, which keeps its digits even where the centre dwarfs the scale."""
    if isinstance(x, Exact) or math.isinf(x):
        return (x - centre) / scale
    return float((Fraction(x) - centre) / scale)


def phi(z: Number) -> Number:
    """Φ(z), the mass of the standard Gaussian below z."""
    if (z := revealed(z)) == 0:
        return Fraction(1, 2)
    if z > 0:  # Written with the small tail, which keeps its digits far from the mean.
        return 1 - phi(-z)
    if z == -math.inf:
        return Fraction(0)
    value = math.erfc(-float(z) / math.sqrt(2)) / 2
    if not isinstance(z, Exact):
        return value
    inside = tex_of(z)
    tex = f"\\Phi\\left({inside}\\right)" if "\\frac" in inside else f"\\Phi({inside})"
    return _alone(Atom(tex, f"Φ({text_of(z)})", Fraction(value)))


def _alone(atom: Atom) -> ClosedForm:
    return ClosedForm(_ZERO, ((_ONE, atom),))


_PI = Fraction("3.14159265358979323846264338327950288419716939937510582097494")
PI = _alone(Atom("\\pi", "π", _PI))


def _as_exact(number: object) -> Exact | None:
    if isinstance(number, Exact):
        return number
    if isinstance(number, numbers.Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    return None


def _is_zero(number: Number) -> bool:
    """Whether the number is 0 itself, and not just too small for a float."""
    return not isinstance(number, float | ClosedForm) and not number


def _parts(number: Exact) -> tuple[Fraction, tuple[Term, ...]]:
    return (number.constant, number.terms) if isinstance(number, ClosedForm) else (number, ())


def _scaled(number: Exact, factor: Fraction) -> Exact:
    constant, terms = _parts(number)
    if not (factor and terms):
        return factor * constant
    return ClosedForm(factor * constant, tuple((factor * times, atom) for times, atom in terms))


def _exp_of_logs(power: Number) -> Number:
    """e^power, which is rational for a sum such as 2·ln 3 or (1/2)·ln 4."""
    if not isinstance(power, ClosedForm) or abs(power.constant) > _LARGEST_EXPONENT:
        return math.exp(power)
    result = exp(power.constant)
    for times, atom in power.terms:
        if atom.log_of is None or max(abs(times.numerator), times.denominator) > _LARGEST_POWER:
            return math.exp(power)
        base = Fraction(*(round(n ** (1 / times.denominator)) for n in _short(atom.log_of)))
        if base**times.denominator != atom.log_of:
            return math.exp(power)
        result = base**times.numerator * result
    return result


def _short(number: Fraction) -> tuple[int, int]:
    """Numerator and denominator, capped so that a float can hold them."""
    return min(number.numerator, 2**53), min(number.denominator, 2**53)


def _as_power(number: Number) -> tuple[Fraction, Fraction] | None:
    """(c, r) if the number is c·e^r."""
    if isinstance(number, Fraction):
        return number, Fraction(0)
    if isinstance(number, ClosedForm) and not number.constant and len(number.terms) == 1:
        times, atom = number.terms[0]
        if atom.power is not None:
            return times, atom.power
    return None
