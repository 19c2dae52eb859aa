"""Keeping boundaries out of tails whose heights are not known, as where SciPy rounds them to 0."""

import math

from bayesnotes.theory.densities.density import parts_of
from bayesnotes.theory.densities.horizons import NO_MASS, in_doubt, rounded_away
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.crossings import Crossings
from bayesnotes.theory.solve.weighted_sums import Sum


def within_horizons(problem: Model, terms: Sum, found: Crossings) -> Crossings:
    """The crossings without those that an unknown height may decide. The rule refuses such x.

    Raises:
        ProblemError: A class has mass out there, so the decision must change at an unknown place.
    """
    kept = []
    for x in found.zeros:
        part = in_doubt([density for _, density in terms], x)
        if doubtful := part or in_doubt(parts_of(problem.curves), x):
            tail = (x, doubtful.support[1]) if x > doubtful.middle else (doubtful.support[0], x)
            if all(density.between(*tail) < NO_MASS for density in problem.curves):
                continue
        if part:
            raise rounded_away("a boundary", part)
        kept.append(x)
    return found._replace(zeros=kept)


def known_part(problem: Model, low: Number, high: Number) -> tuple[Number, Number]:
    """An interval with its finite ends drawn in to the horizons that lie in it."""
    for part in parts_of(problem.curves):
        left, right = part.horizons
        low = left if -math.inf < low < left < high else low
        high = right if low < right < high < math.inf else high
    return low, high
