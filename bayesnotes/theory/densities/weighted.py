"""A density times a factor that depends on x, such as a marginal times a posterior."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise

from bayesnotes.theory.densities.density import Continuous
from bayesnotes.theory.densities.formula_parts import Part
from bayesnotes.theory.densities.integrated import Integrated
from bayesnotes.theory.densities.standard_form import StandardForm
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.expressions import Expression
from bayesnotes.theory.numbers import Number


class _Product(Integrated):
    def __repr__(self) -> str:
        return "a density times a formula"


def weighted(density: Continuous, factors: Sequence[Part]) -> tuple[float, Continuous | None]:
    """The area under the product, and the product scaled to the area 1 unless it has none.

    A product below 0 raises `NegativeCurve`.
    """
    product = _Product()
    area = product.assemble([part for factor in factors for part in _parts(density, factor)])
    return area, product if area else None


def _parts(density: Continuous, factor: Part) -> Iterator[Part]:
    low, high = factor.ends
    for start, end in pairwise([low, *(x for x in density.knots if low < x < high), high]):
        x = inside(start, end)
        terms = [
            _node("*", _number(share), _written(part, x))
            for share, part in density.components
            if part.lives_at(x)
        ]
        if terms:
            whole = reduce(lambda a, b: _node("+", a, b), terms)
            yield Part(
                Expression("*", (whole, factor.formula), "", factor.formula.what), start, end
            )


def _written(density: Continuous, x: Fraction) -> Expression:
    """The density's formula between the knots around x."""
    if isinstance(density, Integrated):
        factor, formula = density.expression_at(x)
        return _node("*", _number(factor), formula)
    if (known := density.formula(x)) is None:
        raise ProblemError(f"{density.in_words} has no formula to multiply; type it as a formula")
    return _of_formula(known)


def _of_formula(formula: StandardForm) -> Expression:
    whole = _node("/", _polynomial(formula.top), _polynomial(formula.bottom))
    for base, power in formula.powers:
        whole = _node("*", whole, _node("^", _polynomial(base), _number(power)))
    return _node("*", whole, _node("exp", _polynomial(formula.exponent)))


def _polynomial(curve: Poly) -> Expression:
    """The polynomial; a quadratic with its square completed, which keeps its bounds narrow."""
    x = Expression("letter", content="x")
    if curve.degree == 2:
        centre = -curve[1] / (2 * curve[2])
        square = _node("^", _node("-", x, _number(centre)), _number(Fraction(2)))
        return _node("+", _node("*", _number(curve[2]), square), _number(curve(centre)))
    whole = _number(curve.leading)
    for factor in curve.coefficients[-2::-1]:
        whole = _node("+", _node("*", whole, x), _number(factor))
    return whole


def _number(value: Number) -> Expression:
    return Expression("number", content=Fraction(exact.approximation(value)))


def _node(operation: str, *parts: Expression) -> Expression:
    return Expression(operation, parts)
