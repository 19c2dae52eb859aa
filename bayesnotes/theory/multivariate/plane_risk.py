"""The risk of Gaussians in the plane: Φ gives it along each slice, and one integral is left."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise

from bayesnotes.theory.multivariate.normal import MultivariateNormal
from bayesnotes.theory.multivariate.slices import REACH, Hill, Slicer, roots

MAX_CLASSES = 10
"""And as many actions."""
MAX_WITHOUT_CONICS = 5
_MAX_SCALES = 1e7
"""Floats cannot place a Gaussian that is this much narrower than its distance from the others."""
_FIRST_DIGITS, _MOST_DIGITS = 10, 40
_RUNGS = (0, 1.5, 3, 4.5, 6.5, 10, REACH)
_ORDER = 32


class NoSureMethod(Exception):
    """The risk cannot be vouched for. The message follows the words "for the risk"."""


def plane_risk(costs: Mapping[MultivariateNormal, Sequence[Fraction]]) -> float:
    """The Bayes risk, from each Gaussian's prior times loss for each action."""
    if next(iter(costs)).size != 2:
        raise NoSureMethod("with more than two inputs, but for two classes with one covariance")
    slicer = Slicer(_standardised(list(costs)), list(costs.values()))
    conics = all(len(duel) <= 2 for duel in slicer.duels.values())
    if max(len(costs), len(slicer.actions)) > (
        most := MAX_CLASSES if conics else MAX_WITHOUT_CONICS
    ):
        raise NoSureMethod(
            f"of more than {most} classes or actions{' under this loss' * (not conics)}"
        )
    cuts, digits = _cuts(slicer), _FIRST_DIGITS
    while True:
        error = 10.0**-digits
        curve = partial(slicer.regret, negligible=error / min(cuts[-1] - cuts[0], 1e3))
        regret = math.fsum(_area(curve, a, b, error) for a, b in pairwise(cuts))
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


def _cuts(slicer: Slicer) -> list[float]:
    """Stretches of x₁ that are short for each Gaussian, and end where the slices have a kink."""
    cuts: list[float] = []
    for hill in sorted(slicer.hills, key=lambda hill: hill.width):
        rungs = {hill.mean + side * rung * hill.width for rung in _RUNGS for side in (-1, 1)}
        cuts += [x for x in rungs if all(abs(x - cut) > hill.width / 2 for cut in cuts)]
    low, high = min(cuts), max(cuts)
    return sorted({*cuts, *(x for x in _kinks(slicer) if low < x < high)})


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
            yield from (one.mean + t for t in [*upright, *roots(*lead)])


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
_RULES = {step: _clenshaw_curtis(_ORDER // step) for step in (1, 2, 4)}


def _area(curve: Callable[[float], float], low: float, high: float, error: float) -> float:
    """The integral, halving the stretch until nested rules agree.

    The rules include both ends, so no kink can hide between an end and the first point.
    """
    heights = [curve(low + (high - low) * share) for share in _SHARES]
    fine, coarse, coarsest = (
        (high - low) * sum(w * y for w, y in zip(weights, heights[::step], strict=True))
        for step, weights in _RULES.items()
    )
    # At a kink two rules may agree by chance, so the third has a say too.
    doubt, middle = max(abs(fine - coarse), abs(fine - coarsest) / 1e3), (low + high) / 2
    if doubt <= max(error, 1e-13 * fine) or middle in (low, high):
        return fine
    return _area(curve, low, middle, error) + _area(curve, middle, high, error)
