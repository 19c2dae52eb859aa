"""The ratio of two densities, which the tests and every two-class backward question turn on."""

import math
from fractions import Fraction
from functools import partial

from bayesnotes.theory.densities.density import Continuous, parts_of, summed
from bayesnotes.theory.densities.logarithms import WIDEST_GAP, bounded_float, log_size
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.exact.closed_form import ClosedForm
from bayesnotes.theory.exact.roots import roots
from bayesnotes.theory.exact.stand_in import StandIn
from bayesnotes.theory.likelihood_tests.leading_terms import Split, compare, leading_term
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.search import dips, search_grid
from bayesnotes.theory.solve.weighted_sums import balances

_ZERO = Fraction(0)
_SURE = 2_000  # A rounded logarithm of up to this size is right to 12 places.
_SETTLED = 1e-3  # The logarithm of a ratio that moves less than this is taken to have a limit.


def split_within(density: Continuous, x: Number, low: Number, high: Number) -> Split:
    """`density.split` as x is approached from within an interval that holds no knot."""
    point, middle = exact.approximation(x), inside(low, high)
    if len(density.components) > 1:
        return summed((w, split_within(part, x, low, high)) for w, part in density.components)
    if density.pieces:
        piece = density.piece_at(middle)
        return piece(point) if piece else _ZERO, _ZERO
    if density.may_wiggle and point in density.knots and point not in density.support:
        point += (middle - point) / 10**30  # A formula in pieces may jump here.
    return density.split(point) if density.lives_at(middle) else (_ZERO, _ZERO)


def ratio_of(p: Continuous, q: Continuous, top: Split, bottom: Split) -> Number:
    """The ratio of a height of p to a height of q; infinite if the second is 0."""
    if not bottom[0]:
        return math.inf
    if not top[0]:
        return _ZERO
    factor, power = top[0] / bottom[0], top[1] - bottom[1]
    ratio = factor * exact.exp(power)
    if isinstance(ratio, float) and isinstance(plain := exact.exp(Fraction(power)), ClosedForm):
        # There is no closed form, but all the digits may still show a simple fraction.
        ratio = exact.revealed(factor * StandIn(plain.value))
    return ratio if _have_exact_ratio(p, q) else float(ratio)


def ratio_within(p: Continuous, q: Continuous, x: Number, low: Number, high: Number) -> Number:
    """The limit of p / q at x, from within an interval that holds no knot."""
    middle = inside(low, high)
    if not (p.lives_at(middle) and q.lives_at(middle)):
        return math.inf if p.lives_at(middle) else _ZERO
    if math.isfinite(x):
        top, bottom = (split_within(density, x, low, high) for density in (p, q))
        is_knot = exact.approximation(x) in (*p.knots, *q.knots)
        if (top[0] or bottom[0]) and (have_formulas(p, q) or not is_knot):
            return ratio_of(p, q, top, bottom)
    first, second = (leading_term(density, x, middle) for density in (p, q))
    if not (first and second):
        return _trend(p, q, *_way_to(p, q, x, middle)[-2:])
    if lead := compare(first, second):
        return math.inf if lead > 0 else _ZERO
    return ratio_of(p, q, first.size, second.size)


def _way_to(p: Continuous, q: Continuous, x: Number, start: Fraction) -> list[Fraction]:
    """Points ever nearer to x. They are plain fractions, since stand-ins would round."""
    if math.isfinite(x):
        point = Fraction(exact.approximation(x))
        reach = Fraction(float(min(abs(start - point), p.width, q.width)))
        return [point + (reach if start > x else -reach) / 10**n for n in (8, 11)]
    way = _way_out(p, q, x)
    sure = [point for point in way if _is_sure(p, q, point)]
    return sure if len(sure) > 1 else way[:2]


def _way_out(p: Continuous, q: Continuous, side: Number) -> list[Fraction]:
    step = Fraction(math.copysign(max(p.width, q.width), side))
    return [Fraction(p.middle) + step * 2**n for n in range(27)]


def surely_fades(p: Continuous, q: Continuous, x: Number) -> bool:
    """Whether a limit of 0 for p / q at x is more than a guess.

    Typed formulas keep their digits far out, where the ratio can be seen to fall past all help.
    """
    if have_formulas(p, q):
        return True
    parts = parts_of((p, q))
    if math.isfinite(x) or not all(part.family or part.may_wiggle for part in parts):
        return False
    splits = [(p.split(point), q.split(point)) for point in _way_out(p, q, x)[-2:]]
    logs = [_log_ratio(top, bottom) for top, bottom in splits if top[0] and bottom[0]]
    return len(logs) == 2 and logs[1] < logs[0] < -WIDEST_GAP


def turning_points(p: Continuous, q: Continuous, low: Number, high: Number) -> list[Number]:
    """Where p / q has a peak or a dip strictly inside an interval that holds no knot."""
    middle = inside(low, high)
    if not (p.lives_at(middle) and q.lives_at(middle)):
        return []
    if all((piece := density.piece_at(middle)) and piece.curve.degree <= 1 for density in (p, q)):
        return []
    first, second = p.formula(middle), q.formula(middle)
    if first and second and first.differs_only_in_exponent(second) and _have_exact_ratio(p, q):
        return [x for x in roots((first.exponent - second.exponent).derivative()) if low < x < high]
    terms = [*p.components, *((-weight, part) for weight, part in q.components)]
    curve, grid = partial(balances, terms), search_grid(terms, low, high)
    if not have_formulas(p, q):
        grid = [x for x in grid if _is_sure(p, q, Fraction(x))]
    values = dict(zip(grid, curve(grid), strict=True))
    # Where a polynomial touches 0 the logarithm is infinite, which the search cannot measure.
    parts = [piece.curve for _, part in terms if (piece := part.piece_at(middle))]
    return [x for f in parts if f.degree > 1 for x in roots(f) if low < x < high] + [
        _plainest(x, value, p, q)
        for side in (1, -1)
        for x, value, rim in dips(curve, side, values)
        if rim - side * value > 1e-12 * (1 + abs(value))
    ]


def have_formulas(*densities: Continuous) -> bool:
    """Whether these can be worked out exactly, however far in a tail."""
    return all(part.family for part in parts_of(densities))


def _is_sure(p: Continuous, q: Continuous, x: Fraction) -> bool:
    """Whether rounded logarithms of the two heights still tell their ratio."""
    return min((abs(r) for c, r in (p.split(x), q.split(x)) if c), default=_SURE) < _SURE


def _have_exact_ratio(p: Continuous, q: Continuous) -> bool:
    """Whether p / q is free of rounded constants such as π."""
    families = {p.family, q.family}
    return families <= {"polynomial", "exponential"} or (
        len(families) == 1 and p.family is not None
    )


def _plainest(x: float, balance: float, p: Continuous, q: Continuous) -> Number:
    """A turning point, as a simple fraction if the ratio there shows that to be the one meant."""
    simple = Fraction(x).limit_denominator(1000)
    if not _have_exact_ratio(p, q) or abs(simple - x) > 1e-7 * min(p.width, q.width):
        return x
    top, bottom = p.split(simple), q.split(simple)
    if not (top[0] and bottom[0]):
        return simple if top[0] or bottom[0] else x
    return simple if abs(_log_ratio(top, bottom) - balance) < 1e-14 else x


def _trend(p: Continuous, q: Continuous, near: Fraction, nearer: Fraction) -> Number:
    """The limit of p / q, judged from two points on the way to it."""
    splits = [(p.split(x), q.split(x)) for x in (near, nearer)]
    if all(top[0] and bottom[0] for top, bottom in splits):
        change = _log_ratio(*splits[1]) - _log_ratio(*splits[0])
        if abs(change) > _SETTLED:
            return math.inf if change > 0 else _ZERO
    return ratio_of(p, q, *splits[1])


def _log_ratio(top: Split, bottom: Split) -> float:
    return log_size(top[0] / bottom[0]) + bounded_float(top[1] - bottom[1])


def agree(a: Number, b: Number) -> bool:
    """Whether two ratios are equal: exactly, or up to rounding if one is a float."""
    return math.isclose(a, b, rel_tol=1e-12) if float in (type(a), type(b)) else a == b
