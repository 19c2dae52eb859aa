"""Which posteriors are ratios of polynomials. With those, signs and crossings are exact."""

from bayesnotes.theory.densities.formula_parts import Part, unfolded
from bayesnotes.theory.densities.standard_form import MAX_DEGREE
from bayesnotes.theory.exact.polynomials import Poly, common_factor
from bayesnotes.theory.exact.stand_in import stand_in
from bayesnotes.theory.expressions import Expression

Ratio = tuple[Poly, Poly]

_ONE = Poly([1])
_POWERS = range(-MAX_DEGREE, MAX_DEGREE + 1)


def sides(part: Part) -> list[Part]:
    """The part, cut where the inside of an absolute value changes its sign."""
    return [Part(side.formula, *side.ends) for side in unfolded(part)]


def as_ratio(formula: Expression) -> Ratio | None:
    """The formula as one polynomial over another, in lowest terms, if it is that."""
    if not formula.letters:
        return Poly([stand_in(formula.value())]), _ONE
    if (whole := formula.polynomial("x")) is not None:
        return (whole, _ONE) if whole.degree <= MAX_DEGREE else None
    match formula.operation, *map(as_ratio, formula.parts):
        case "neg", (a, b):
            top, bottom = -a, b
        case "+" | "-" as sign, (a, b), (c, d):
            top, bottom = a * d + c * b * (1 if sign == "+" else -1), b * d
        case "*", (a, b), (c, d):
            top, bottom = a * c, b * d
        case "/", (a, b), (c, d) if c:
            top, bottom = a * d, b * c
        case "^", (a, b), (c, d) if d == _ONE and c.degree < 1 and c[0] in _POWERS:
            power = int(c[0])
            if max(a.degree, b.degree) * abs(power) > MAX_DEGREE or not a:
                return None
            top, bottom = (a**power, b**power) if power > 0 else (b**-power, a**-power)
        case _:
            return None
    if max(top.degree, bottom.degree) > MAX_DEGREE:
        return None
    common = common_factor(bottom, top)
    common *= bottom.leading / common.leading
    return top // common, bottom // common
