"""The points that split any density into a given share below and the rest above."""

from collections.abc import Iterator
from fractions import Fraction

from bayesnotes.theory.densities.density import Continuous, Density
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.roots import roots
from bayesnotes.theory.numbers import Number

_ROUNDING = 1e-13


def quantiles(density: Density, share: Number) -> tuple[Number, Number]:
    """The lowest and the highest q with P(x < q) ≤ share ≤ P(x ≤ q), for a share inside (0, 1).

    They differ if the share is reached just where a gap begins.
    """
    if not isinstance(density, Continuous):
        return _among_outcomes(density, share)
    reached = [x for x in density.knots if _is_share(density.below(x), share)]
    if reached and not density.lives_at((reached[0] + reached[-1]) / 2):
        return reached[0], reached[-1]
    if share == Fraction(1, 2):
        return density.medians
    if density.pieces and isinstance(share, Fraction):
        piece = next(piece for piece in density.pieces if density.below(piece.high) >= share)
        before = exact.approximation(density.below(piece.low))
        (root,) = roots(piece.area + before - share, piece.low, piece.high)
        return root, root
    found = density.searched_quantile(exact.approximation(share))
    for point in _exact_forms(density, share, Fraction(found)):
        if not isinstance(mass := density.below(point), float) and mass == share:
            return point, point
    return found, found


def _is_share(mass: Number, share: Number) -> bool:
    """Three floats of 1/6 may miss 1/2 by rounding alone."""
    return abs(mass - float(share)) < _ROUNDING if isinstance(mass, float) else mass == share


def _among_outcomes(density: Density, share: Number) -> tuple[Number, Number]:
    values, chances = zip(*density.outcomes, strict=True)
    mass: Number = Fraction(0)
    for n, chance in enumerate(chances[:-1]):
        mass += chance
        if _is_share(mass, share):
            return values[n], values[n + 1]
        if mass > share:
            return values[n], values[n]
    return values[-1], values[-1]


def _exact_forms(density: Continuous, share: Number, near: Fraction) -> Iterator[Number]:
    """What the quantile may be exactly: a short fraction, or a logarithm in an exponential tail."""
    yield near.limit_denominator(10_000)
    formula = density.formula(near)
    if formula and formula.exponent.degree == 1 and formula.top.degree == 0:
        start, slope = formula.exponent.coefficients
        tail = share if slope > 0 else 1 - share
        yield (exact.log(tail * abs(slope) / formula.top[0]) - start) / slope
