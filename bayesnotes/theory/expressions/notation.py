"""Each operation of an expression in TeX, with no more brackets than it needs."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import NamedTuple

GREEK = {
    **{"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "θ": "theta"},
    **{"η": "eta", "κ": "kappa", "λ": "lambda", "μ": "mu", "ρ": "rho", "σ": "sigma"},
    **{"τ": "tau", "ω": "omega"},
}
_SUM, _SIGNED, _PRODUCT, _OPEN_CALL, _POWER, _ATOM = range(6)


class Written(NamedTuple):
    """TeX, how tightly it binds, and the same with slashes, as an exponent wants it."""

    tex: str
    binding: int
    flat: str


def _joined(form: str, binding: int, *parts: tuple[Written, int]) -> Written:
    """The parts put into the form, each in brackets if it binds less tightly than asked."""
    tall = [part.tex if part.binding >= least else parentheses(part.tex) for part, least in parts]
    flat = [part.flat if part.binding >= least else f"({part.flat})" for part, least in parts]
    return Written(form % tuple(tall), binding, form % tuple(flat))


def parentheses(tex: str) -> str:
    """The formula in brackets that are as tall as it is."""
    return f"\\left({tex}\\right)" if "\\frac" in tex else f"({tex})"


def _symbol(tex: str) -> Written:
    return Written(tex, _ATOM, tex)


def _number(value: Fraction) -> Written:
    if pow(10, 200, value.denominator):
        return _quotient(*(_symbol(str(part)) for part in value.as_integer_ratio()))
    places = next(n for n in range(201) if 10**n % value.denominator == 0)
    return _symbol(f"{Decimal(f'{value * 10**places}e-{places}'):f}")


def _product(a: Written, b: Written) -> Written:
    needs_dot = a.binding == _OPEN_CALL or (
        b.binding >= _PRODUCT and (b.flat[0].isdigit() or b.tex.startswith("\\frac"))
    )
    form = "%s \\cdot %s" if needs_dot else "%s\\,%s"
    binding = _SIGNED if a.binding == _SIGNED else _PRODUCT
    product = _joined(form, binding, (a, _SIGNED), (b, _PRODUCT))
    if "/" in a.flat and a.binding != _ATOM:
        return product._replace(flat=_joined(form, binding, (a, _ATOM), (b, _PRODUCT)).flat)
    return product


def _quotient(a: Written, b: Written) -> Written:
    slashed = _joined("%s/%s", _PRODUCT, (a, _SIGNED), (b, _POWER)).flat
    if a.binding == _SIGNED:
        return Written(f"-\\frac{{{a.tex[1:]}}}{{{b.tex}}}", _SIGNED, slashed)
    return Written(f"\\frac{{{a.tex}}}{{{b.tex}}}", _PRODUCT, slashed)


def _power(base: Written, exponent: Written) -> Written:
    return _joined("%s^{%s}", _POWER, (base, _ATOM), (_symbol(exponent.flat), _SUM))


def _call(name: str, argument: Written) -> Written:
    if argument.binding == _ATOM and name != "Phi":
        return _joined(f"\\{name} %s", _OPEN_CALL, (argument, _SUM))
    return _joined(f"\\{name}%s", _POWER, (argument, _ATOM + 1))


TEX: dict[str, Callable[..., Written]] = {
    "number": _number,
    "letter": lambda letter: _symbol(f"{{\\{GREEK[letter]}}}" if letter in GREEK else letter),
    "pi": lambda: _symbol("\\pi"),
    "e": lambda: _symbol("e"),
    "+": lambda a, b: _joined("%s + %s", _SUM, (a, _SUM), (b, _PRODUCT)),
    "-": lambda a, b: _joined("%s - %s", _SUM, (a, _SUM), (b, _PRODUCT)),
    "neg": lambda a: _joined("-%s", _SIGNED, (a, _PRODUCT)),
    "*": _product,
    "/": _quotient,
    "^": _power,
    "exp": lambda a: _power(_symbol("e"), a),
    "sqrt": lambda a: _joined("\\sqrt{%s}", _POWER, (a, _SUM)),
    "abs": lambda a: _joined("\\left|%s\\right|", _ATOM, (a, _SUM)),
    **{name: partial(_call, name) for name in ("ln", "sin", "cos", "Phi")},
}
