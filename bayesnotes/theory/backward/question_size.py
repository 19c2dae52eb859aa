"""The limits on size within which a backward question is answered in about a second."""

from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.model import Model
from bayesnotes.theory.rules import Rule
from bayesnotes.theory.solve.solver import knot_intervals

MAX_CLASSES = 6
MAX_CURVES = 144  # curves × classes × actions
MAX_VALUES = 10_000  # values × classes × actions
MAX_PIECES = 1_000  # pieces × classes × actions

MAX_LOSS_ENTRIES = 16
MAX_LOSS_PLACES = 300  # values or pieces × classes × actions


def check_size(problem: Model, rule: Rule | None = None) -> None:
    """Refuse a question that would take too long."""
    curves = sum(not part.pieces for density in problem.curves for _, part in density.components)
    _check(max(len(problem.classes), len(problem.actions)), MAX_CLASSES, "classes or actions")
    most = max(MAX_CURVES // _entries(problem), MAX_CLASSES)
    _check(curves, most, "densities, counting each part of a mixture")
    _check(
        max((len(d.pieces) for d in problem.curves), default=0),
        MAX_PIECES // _entries(problem),
        "pieces in a density",
    )
    places, noun = _places(problem, rule)
    most = (MAX_VALUES if problem.discrete else MAX_PIECES) // _entries(problem)
    _check(places, most, f"{noun} with this many classes and actions")


def loss_refusal(problem: Model, rule: Rule) -> ProblemError | None:
    """Why every entry of the loss cannot be sought, if there are too many."""
    (places, noun), entries = _places(problem, rule), _entries(problem)
    if entries > MAX_LOSS_ENTRIES:
        limit = f"{MAX_LOSS_ENTRIES} entries, not {entries}"
    elif places > MAX_LOSS_PLACES // entries:
        limit = f"{MAX_LOSS_PLACES // entries} {noun} at this size, not {places}"
    else:
        return None
    return ProblemError(
        f"one cost for each class does not give this rule, and a whole loss is sought only "
        f"for up to {limit}"
    )


def _check(count: int, most: int, what: str) -> None:
    if count > most:
        raise ProblemError(f"a backward question allows at most {most:,} {what}, not {count:,}")


def _entries(problem: Model) -> int:
    return len(problem.classes) * len(problem.actions)


def _places(problem: Model, rule: Rule | None) -> tuple[int, str]:
    if problem.discrete:
        return len(problem.values), "values of x"
    cuts = rule.boundaries if rule else ()
    return len(knot_intervals(problem, cuts)), "pieces between corners and boundaries"
