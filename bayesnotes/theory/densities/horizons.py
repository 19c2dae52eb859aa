"""Tails whose heights are not known, as where SciPy rounds them to 0."""

import math
from collections.abc import Sequence

from bayesnotes.theory.densities.density import Continuous, Density, parts_of
from bayesnotes.theory.densities.discrete import LEAST_CHANCE, Discrete, likelihoods
from bayesnotes.theory.densities.logarithms import WIDEST_GAP
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.numbers import Number

NO_MASS = 1e-12


def in_doubt(parts: Sequence[Continuous], x: Number) -> Continuous | None:
    """A density whose height at x is not known, and which the known ones do not dwarf."""
    hidden = {n: horizon for n, part in enumerate(parts) if (horizon := _passed(part, x))}
    if not hidden:
        return None
    known = (part.log_heights([float(x)])[0] for n, part in enumerate(parts) if n not in hidden)
    top = max(known, default=-math.inf)
    # Beyond its horizon a density is no higher than there.
    doubtful = (n for n, at in hidden.items() if parts[n].log_heights(at)[0] > top - WIDEST_GAP)
    return next((parts[n] for n in doubtful), None)


def check_known(curves: Sequence[Continuous], x: Number) -> None:
    """Refuse a point at which the classes can be told apart only by heights that are not known."""
    parts = parts_of(curves)
    if part := in_doubt(parts, x):
        logs = (each.log_heights([float(x)])[0] + math.log(each.width) for each in parts)
        if max(logs) < math.log(NO_MASS):
            raise rounded_away(f"x = {float(x):.6g}", part)


def check_count(densities: Sequence[Density], count: int) -> None:
    """Refuse a count at which the classes can be told apart only by estimated probabilities."""
    hidden = [d for d in densities if isinstance(d, Discrete) and d.is_rounded_away(count)]
    has_rival = hidden and sum(map(bool, likelihoods(densities, count))) > 1
    if has_rival and max(d(count) for d in densities) < LEAST_CHANCE * math.exp(WIDEST_GAP):
        raise rounded_away(f"x = {count}", hidden[0])


def rounded_away(place: str, part: Density) -> ProblemError:
    """The refusal of a place in the tail of a density."""
    method = "logpmf" if isinstance(part, Discrete) else "logpdf"
    return ProblemError(
        f"{place} lies so far out in the tail of {part} that its height is rounded "
        f"away; give its {method}, or use one of the built-in densities"
    )


def _passed(part: Continuous, x: Number) -> list[float]:
    """The horizon that x lies beyond, if any."""
    left, right = part.horizons
    if math.isfinite(left) and part.support[0] < x < left:
        return [left]
    return [right] if math.isfinite(right) and right < x < part.support[1] else []
