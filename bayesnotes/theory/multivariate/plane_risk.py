"""The risk of Gaussians in the plane: Φ gives it along each slice, and one integral is left."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from operator import mul

from bayesnotes.theory.multivariate.normal import MultivariateNormal
from bayesnotes.theory.multivariate.slices import REACH, Hill, Slicer, roots

MAX_CLASSES = 10
"""And as many actions."""
MAX_WITHOUT_CONICS = 5
_MAX_SCALES = 1e7
"""Floats cannot place a Gaussian that is this much narrower than its distance from the others."""
_MOST_DIGITS = 40
"""A smaller risk is given as 0.0."""
_ORDER = 32

Curve = Callable[[float], float]


class NoSureMethod(Exception):
    """The risk cannot be vouched for. The message follows the words "for the risk"."""


def plane_risk(costs: Mapping[MultivariateNormal, Sequence[Fraction]]) -> float:
    """The Bayes risk, from each Gaussian's prior times loss for each action."""
    if next(iter(costs)).size != 2:
        raise NoSureMethod("with more than two inputs, unless two classes share one covariance")
    slicer = Slicer(_standardised(list(costs)), list(costs.values()))
    conics = all(len(duel) <= 2 for duel in slicer.duels.values())
    if max(len(costs), len(slicer.actions)) > (
        most := MAX_CLASSES if conics else MAX_WITHOUT_CONICS
    ):
        raise NoSureMethod(
            f"of more than {most} classes or actions{' under this loss' * (not conics)}"
        )
    # Where three regions meet or a boundary is no conic, the halving must find the kinks itself.
    kinks, digits = set(_kinks(slicer)), 9 if len(costs) == 2 else 10
    cuts = _cuts(slicer.hills, kinks)
    while True:
        error = 10.0**-digits
        curve = partial(slicer.regret, negligible=error / (cuts[-1] - cuts[0]))
        regret = math.fsum(
            _area(_smoothed(curve, a, b, kinks), 0, 1, error)
            for a, b in pairwise(cuts)
            if slicer.most_regret(a, b) > error / 10
        )
        # A tiny risk is computed again, so that its leading digits are right too.
        if regret > 1e5 * error or digits == _MOST_DIGITS:
            return float(sum(map(min, costs.values()))) + round(regret, digits + 2)
        digits = min(_MOST_DIGITS, 7 - math.floor(math.log10(regret)) if regret else _MOST_DIGITS)


def _standardised(normals: Sequence[MultivariateNormal]) -> list[Hill]:
    """The Gaussians, moved and sheared exactly so that the narrowest is round and at the origin."""
    base = min(normals, key=lambda normal: normal.determinant)
    shear, across = base.cov[0][1] / base.cov[0][0], base.cov[0][0]
    width, spread = math.sqrt(across), math.sqrt(base.determinant / across)
    hills = []
    for normal in normals:
        own, (x, y) = Hill.of(normal), (a - b for a, b in zip(normal.mean, base.mean, strict=True))
        slope = float(normal.cov[0][1] / normal.cov[0][0] - shear) * width / spread
        centre = float(y - shear * x) / spread
        hill = Hill(float(x) / width, own.width / width, centre, slope, own.spread / spread)
        far = abs(centre) + abs(slope) * (hill.width + abs(hill.mean))
        if max(abs(hill.mean) / hill.width, far / hill.spread) > _MAX_SCALES:
            raise NoSureMethod("of classes whose distances are over 10 million times a spread")
        hills.append(hill)
    return hills


def _cuts(hills: Sequence[Hill], kinks: set[float]) -> list[float]:
    """Stretches of x₁ that are short for each Gaussian, and end where the slices have a kink."""
    cuts = [x for x in kinks if any(abs(x - hill.mean) < REACH * hill.width for hill in hills)]
    for hill in sorted(hills, key=lambda hill: hill.width):
        rungs = (hill.mean + rung * hill.width for rung in range(-REACH, REACH + 1, 3))
        cuts += [x for x in rungs if all(abs(x - cut) > hill.width for cut in cuts)]
    return sorted(cuts)


def _smoothed(curve: Curve, low: float, high: float, kinks: set[float]) -> Curve:
    """A curve on [0, 1] with the same area. It slows down at a kink, which undoes a square root."""
    start, end = (0 if x in kinks else high - low for x in (low, high))
    square, cube = 3 * (high - low) - 2 * start - end, start + end - 2 * (high - low)
    return lambda t: (
        curve(low + t * (start + t * (square + t * cube)))
        * (start + t * (2 * square + 3 * t * cube))
    )


def _kinks(slicer: Slicer) -> Iterator[float]:
    """Where a conic is upright, so that two crossings appear or vanish, or one jumps."""
    for duel in slicer.duels.values():
        if len(duel) == 2 and duel[0][0] * duel[1][0] < 0:
            (u, one), (v, other) = ((weight, slicer.hills[k]) for weight, k in duel)
            # Twice the log of the ratio, in t = x₁ − one.mean: `lead` from x₁, and `gap` between
            # the centres. The slice has crossings where gap² + excess·lead is positive.
            shift, excess = one.mean - other.mean, other.spread**2 - one.spread**2
            sizes = other.width * other.spread / (one.width * one.spread)
            constant = 2 * math.log(-u / v * sizes) + (shift / other.width) ** 2
            lead = other.width**-2 - one.width**-2, 2 * shift / other.width**2, constant
            turn, gap = one.slope - other.slope, one.centre - other.centre - other.slope * shift
            squared = turn * turn, 2 * turn * gap, gap * gap
            upright = roots(*(g + excess * part for g, part in zip(squared, lead, strict=True)))
            yield from (one.mean + t for t in (upright if excess else roots(*lead)))


def _clenshaw_curtis(order: int) -> list[float]:
    """The weights on [0, 1] of the points (1 − cos(kπ/order))/2."""
    weights = []
    for k in range(order + 1):
        waves = (
            math.cos(math.tau * j * k / order) / (4 * j * j - 1) * (1 if 2 * j == order else 2)
            for j in range(1, order // 2 + 1)
        )
        weights.append((1 - sum(waves)) / order / (2 if k in (0, order) else 1))
    return weights


_SHARES = [(1 - math.cos(math.pi * k / _ORDER)) / 2 for k in range(_ORDER + 1)]
_RULES = {step: _clenshaw_curtis(_ORDER // step) for step in (8, 4, 2, 1)}


def _area(curve: Curve, low: float, high: float, error: float) -> float:
    """The integral, halving the stretch until nested rules agree.

    The rules include both ends, so no kink can hide between an end and the first point.
    """
    heights = [0.0] * len(_SHARES)
    areas: list[float] = []
    for step, weights in _RULES.items():
        new = slice(step, None, 2 * step) if areas else slice(None, None, step)
        heights[new] = [curve(low + (high - low) * share) for share in _SHARES[new]]
        areas.append(area := (high - low) * sum(map(mul, weights, heights[::step])))
        if len(areas) >= 3:
            # At a kink two rules may agree by chance, so a third has a say too.
            doubt = max(abs(area - areas[-2]), abs(area - areas[-3]) / 1e4)
            if doubt <= max(error, 1e-13 * area):
                return area
    if (middle := (low + high) / 2) in (low, high):
        return area
    return _area(curve, low, middle, error) + _area(curve, middle, high, error)
