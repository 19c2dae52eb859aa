"""The step that finds the values of the letter at which the rule changes."""

import math
from collections.abc import Iterator, Sequence

from bayesnotes.explain.forward.tables import MOST_VALUES
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.letters.curves import curves_of
from bayesnotes.explain.letters.formulas import LetterPen
from bayesnotes.explain.writing.escape import escape_markdown
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Key, Working
from bayesnotes.theory.letters.changes import Place, changes_at, is_flat
from bayesnotes.theory.letters.every_value import RuleFamily
from bayesnotes.theory.letters.lines import weighted
from bayesnotes.theory.numbers import Number


def critical_values(family: RuleFamily, setting: Setting, write: LetterPen) -> Iterator[Working]:
    """A table of the places that matter, each with the value at which its decision changes."""
    letter, flat = f"${write.symbol}$", is_flat(setting.problem)
    changes = {place: _changes(family, place) for place in family.places}
    places = [place for place, values in changes.items() if values or flat]
    if not family.critical_values:
        yield f"None is needed: one {'rule' if flat else 'form of the rule'} fits every {letter}."
        return
    if flat and len(setting.problem.classes) + len(setting.problem.actions) > 4:
        curves, largest = curves_of(family, setting)
        best = "largest" if largest else "smallest"
        yield f"At each $x$, these are straight lines in {letter}. Find where the {best} changes."
        header = [f"${symbol}$" for symbol in curves]
        lines = (
            [weighted(weights, _heights(setting, p)) for weights in curves.values()] for p in places
        )
        cells = [[f"${write.line(line)}$" for line in row] for row in lines]
    else:
        on_eta = not family.lettered.in_priors
        name = r"$\eta(x)$" if on_eta else "the likelihood ratio"
        if flat:
            yield f"At each $x$, set the threshold equal to {name}, and solve for {letter}."
        elif places:
            yield (
                f"The rule changes its form when a threshold passes a value that {name} has at "
                f"an end, a corner, a maximum or a minimum. Find the {letter} for each."
            )
        header = [name if on_eta else f"${setting.ratio()}$"]
        cells = [[_evidence(family, setting, place)] for place in places]
    rows = [
        [_place(setting, place), *row, ", ".join(map(write.cell, changes[place])) or "never"]
        for place, row in zip(places, cells, strict=True)
    ]
    rows = [[*row] for row in dict.fromkeys(map(tuple, rows))]
    if len(rows) > MOST_VALUES:
        rows[MOST_VALUES:] = [["…"] * (len(header) + 2)]
    if rows:
        yield Key(Grid(["$x$", *header, f"Changes at {letter}"], rows))
    shown = [value for values in changes.values() for value in values]
    for value in family.critical_values:
        if not any(math.isclose(value, other) for other in shown):
            yield (
                f"At ${write.equals(value)}$ two thresholds meet, so the "
                "choice between them appears or vanishes."
            )


def _changes(family: RuleFamily, place: Place) -> list[Number]:
    """The critical values that this place accounts for."""
    values = changes_at(family.lettered, place)
    return [t for t in values if any(math.isclose(t, known) for known in family.critical_values)]


def _place(setting: Setting, place: Place) -> str:
    if isinstance(place.where, str):
        return escape_markdown(place.where)
    if isinstance(place.where, tuple):
        return "${}$ to ${}$".format(*map(setting.pen.limit, place.where))
    return (
        f"${setting.pen(place.where)}$"
        if math.isinf(place.where)
        else setting.pen.cell(place.where)
    )


def _evidence(family: RuleFamily, setting: Setting, place: Place) -> str:
    """What x says, free of the letter: the likelihood ratio, or η if the priors are known."""
    first, second = place.heights
    if family.lettered.in_priors:
        return setting.pen.cell(second / first) if first else r"$\infty$"
    return setting.pen.cell(_posteriors(setting, place)[1])


def _heights(setting: Setting, place: Place) -> Sequence[Number]:
    """What the curves' factors multiply at a place."""
    return _posteriors(setting, place) if setting.problem.form else place.heights


def _posteriors(setting: Setting, place: Place) -> list[Number]:
    joints = [p * h for p, h in zip(setting.problem.priors, place.heights, strict=True)]
    return [joint / (sum(joints) or 1) for joint in joints]
