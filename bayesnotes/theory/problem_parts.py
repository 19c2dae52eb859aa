"""The classes, actions, priors and loss as a user gives them, read and checked."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

from bayesnotes.theory.densities.density import Continuous, Density
from bayesnotes.theory.densities.discrete import Discrete, check_together
from bayesnotes.theory.densities.from_scipy import as_density
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.errors import ProblemError, concerning
from bayesnotes.theory.exact.stand_in import StandIn
from bayesnotes.theory.names import common_spellings, match_name, meaning, positive_comes_first
from bayesnotes.theory.numbers import Number, quoted, read_list, read_names, read_real, written
from bayesnotes.theory.shares import Shares, read_amounts, read_shares

Matrix = tuple[tuple[Number, ...], ...]

MAX_CLASSES = 30
MAX_ACTIONS = 30

# By how much of their width, and of their numbers, irrational densities must differ.
_LEAST_BY_WIDTH, _LEAST_BY_SIZE = Fraction(1, 10**9), Fraction(1, 10**45)
_ONE_NUMBER = Fraction(1, 10**58)  # two spellings of it, such as √8 and 2√2


def by_class(given: Mapping[Any, Any]) -> dict[str, Any]:
    """What is given for each class, under its checked name."""
    if not isinstance(given, Mapping):
        raise ProblemError("the densities must be a mapping from class name to density")
    if not 2 <= len(given) <= MAX_CLASSES:
        raise ProblemError(f"a problem needs 2 to {MAX_CLASSES} classes, not {len(given)}")
    return dict(zip(read_names(given, "the classes"), given.values(), strict=True))


def read_classes(given: Mapping[Any, Any]) -> dict[str, Density]:
    """Densities that fit together, by the name of their class. Their tables are spelt alike."""
    with concerning("densities"):
        densities: dict[str, Density] = {}
        for name, value in by_class(given).items():
            with concerning(name):
                if not isinstance(density := as_density(value), Density):
                    raise ProblemError(f"class {name} needs a density, not {quoted(density)}")
            densities[name] = density
        example = {isinstance(density, Continuous): name for name, density in densities.items()}
        if len(example) == 2:
            raise ProblemError(
                f"class {example[False]} is discrete but class {example[True]} is continuous"
            )
    tables = {name: density for name, density in densities.items() if isinstance(density, Table)}
    spellings = common_spellings({name: table.values for name, table in tables.items()})
    if any(isinstance(density, Discrete) for density in densities.values()):
        spellings |= {value: meaning(value) for value in spellings if meaning(value).isdecimal()}
    densities |= {name: table.respelt(spellings) for name, table in tables.items()}
    with concerning("densities"):
        check_together(densities)
        _check_apart(densities)
    return densities


def _check_apart(densities: dict[str, Density]) -> None:
    """Irrational numbers are rounded, so densities that all but agree would seem to tie."""
    for (a, first), (b, second) in combinations(densities.items(), 2):
        if type(first) is type(second) and _all_but_agree(first, second):
            raise ProblemError(
                f"classes {a} and {b} differ too little to tell beside an irrational number; "
                "write that number as a decimal",
                about=(b,),
            )


def _all_but_agree(first: Density, second: Density) -> bool:
    if not (isinstance(first, Continuous) and isinstance(second, Continuous)):
        return False
    pairs = list(zip(first.arguments.values(), second.arguments.values(), strict=False))
    numbers = [(x, y) for x, y in pairs if isinstance(x, Fraction) and isinstance(y, Fraction)]
    if len(numbers) < len(pairs) or StandIn not in {type(x) for pair in numbers for x in pair}:
        return False
    size = max(abs(Fraction(x)) for x, _ in numbers)
    apart = max(abs(Fraction(x) - Fraction(y)) for x, y in numbers)
    least = _LEAST_BY_SIZE * size if first.width == second.width else _LEAST_BY_WIDTH * first.width
    return _ONE_NUMBER * size < apart < least


@concerning("priors")
def read_priors(priors: object, classes: tuple[str, ...]) -> Shares:
    """A prior for each class, from a list, by name or as odds; equal ones if there are none."""
    if isinstance(priors, str):
        return _read_odds(priors, classes)
    if isinstance(priors, Mapping):
        names = [match_name(name, classes) for name in priors]
        by_name = dict(zip(read_names(names, "the priors"), priors.values(), strict=True))
        if not by_name or by_name.keys() - set(classes):
            raise ProblemError(f"the priors must name the classes {', '.join(classes)}")
        priors = [by_name.get(name) for name in classes]
    given = (None,) * len(classes) if priors is None else read_list(priors, "the priors")
    if len(given) != len(classes):
        raise ProblemError(f"{len(classes)} classes need {len(classes)} priors, not {len(given)}")
    named = {f"the prior of class {name}": p for name, p in zip(classes, given, strict=True)}
    missing = [n for n, prior in enumerate(given) if prior is None]
    if len(missing) == len(classes):
        return Shares((Fraction(1, len(classes)),) * len(classes))
    if len(missing) > 1:
        raise ProblemError(
            f"classes {classes[missing[0]]} and {classes[missing[1]]} have no prior; "
            "leave out only one, which takes the rest, or all",
            about=(missing[0],),
        )
    if not missing:
        return read_shares(named, "the priors")
    numbers = read_amounts({name: 0 if p is None else p for name, p in named.items()})
    if (total := sum(numbers, Fraction(0))) > 1:
        raise ProblemError(
            f"class {classes[missing[0]]} has no prior, and nothing is left for it: the others "
            f"sum to {written(total)}; write a percentage with %, or give every class a count",
            about=(missing[0],),
        )
    numbers[missing[0]] = 1 - total
    return Shares(tuple(numbers))


def equal_priors_reading(densities: Iterable[Density]) -> str:
    """What to say of priors that were left out, if tables of counts might seem to give them."""
    sizes = {density.sample_size for density in densities if isinstance(density, Table)}
    if len(sizes) > 1 and all(sizes):
        return "are not given, so they are equal; they are not taken from the counts"
    return ""


def _read_odds(text: str, classes: tuple[str, ...]) -> Shares:
    parts = [part.strip() for part in re.split(r"[:∶：]|\bto\b", text)]
    if len(parts) != len(classes):
        example = ":".join(["2", *"1" * (len(classes) - 1)])
        raise ProblemError(
            f"the priors must be a list, or odds with a number for each of the {len(classes)} "
            f"classes, such as {example}, not {quoted(text)}"
        )
    named = {f"the odds of class {name}": p for name, p in zip(classes, parts, strict=True)}
    numbers = read_amounts(named)
    if not (total := sum(numbers, Fraction(0))):
        raise ProblemError("the odds cannot all be 0")
    reading = f"are given as the odds {' : '.join(parts)}, so each number is divided by their sum"
    return Shares(tuple(number / total for number in numbers), reading)


@concerning("actions")
def read_actions(actions: object, classes: tuple[str, ...]) -> tuple[str, ...]:
    """The names of the actions. One that names a class is spelt like it."""
    given = read_list(actions, "the actions")
    if not 1 <= len(given) <= MAX_ACTIONS:
        raise ProblemError(f"a problem needs 1 to {MAX_ACTIONS} actions, not {len(given)}")
    names = read_names(given, "the actions")
    return read_names((match_name(name, classes) for name in names), "the actions")


def read_loss_or_costs(
    loss: object,
    miss: object,
    false_alarm: object,
    classes: tuple[str, ...],
    actions: tuple[str, ...],
) -> Matrix:
    """The loss, from whichever of its two forms is given."""
    if loss is None:
        return read_costs(miss, false_alarm, classes, actions)
    if miss is not None or false_alarm is not None:
        raise ProblemError("give either loss, or miss and false_alarm, not both", ("loss",))
    return read_loss(loss, classes, actions)


@concerning("loss")
def read_loss(loss: object, classes: tuple[str, ...], actions: tuple[str, ...]) -> Matrix:
    """A row for each class, with an entry for each action."""
    rows = read_list(loss, "the loss")
    if len(rows) != len(classes):
        turned = "; the actions are its columns" * (len(rows) == len(actions))
        raise ProblemError(
            f"the loss needs a row for each of the {len(classes)} classes, not {len(rows)}{turned}"
        )
    matrix = []
    for n, (name, row) in enumerate(zip(classes, rows, strict=True)):
        with concerning(n):
            matrix.append(_read_row(row, name, classes, actions))
    return tuple(matrix)


def _read_row(
    row: object, truth: str, classes: tuple[str, ...], actions: tuple[str, ...]
) -> tuple[Number, ...]:
    entries = read_list(row, f"the loss row of class {truth}")
    if len(entries) != len(actions):
        unnamed = actions == classes and len(entries) > len(actions)
        hint = "; list any further action, such as reject, in actions" * unnamed
        raise ProblemError(
            f"the loss row of class {truth} needs an entry for each of the "
            f"{len(actions)} actions, not {len(entries)}{hint}"
        )
    costs = []
    for n, (entry, action) in enumerate(zip(entries, actions, strict=True)):
        with concerning(n):
            costs.append(read_real(entry, f"the loss of action {action} for class {truth}"))
    return tuple(costs)


def read_costs(
    miss: object,
    false_alarm: object,
    classes: tuple[str, ...],
    actions: tuple[str, ...],
    rights: tuple[str, ...] = (),
) -> Matrix:
    """The loss in which a mistake costs 1, unless its cost is named.

    `rights` has the right action for each class, where an earlier loss has shown it.
    """
    rights = rights or right_actions(classes, actions)
    if len(actions) == len(classes) and not rights:
        raise ProblemError(
            f"which of the actions {', '.join(actions)} is right for which class? Give a loss "
            "with a row for each class and a column for each action, or name the actions "
            "like the classes",
            about=("actions",),
        )
    costs: list[Number] = [Fraction(1)] * len(classes)
    for truth, name, cost in ((0, "false_alarm", false_alarm), (1, "miss", miss)):
        if cost is not None:
            with concerning(name):
                check_two_classes(rights, actions)
                costs[truth] = read_real(cost, name)
                if costs[truth] < 0:
                    what = f"the cost of a {name.replace('_', ' ')}"
                    raise ProblemError(f"{what} is negative ({cost}); for gains, use a loss matrix")
    if len(rights) != len(actions):
        cause = "actions other than the classes need a loss with a column for each"
        raise ProblemError(cause, about=("actions",))
    if costs[0] != costs[1]:
        with concerning("false_alarm" if miss is None else "miss"):
            check_order(classes, f"list class {classes[0]} second, or give the whole loss")
    return tuple(
        tuple(Fraction(0) if action == right else cost for action in actions)
        for right, cost in zip(rights, costs, strict=True)
    )


def right_actions(
    classes: tuple[str, ...], actions: tuple[str, ...], loss: Sequence[Sequence[Number]] = ()
) -> tuple[str, ...]:
    """The right action for each class; empty if neither the names nor the loss tell.

    The loss tells if each class has one cheapest action, and these are all the actions, once each.
    """
    if set(classes) <= set(actions):
        return classes
    if len(actions) != len(classes) or set(actions) & set(classes):
        return ()
    cheapest = tuple(actions[row.index(min(row))] for row in loss if row.count(min(row)) == 1)
    return cheapest if set(cheapest) == set(actions) else ()


def check_two_classes(rights: tuple[str, ...], actions: tuple[str, ...]) -> None:
    """Refuse to speak of misses and false alarms where there are more kinds of mistake."""
    if not len(rights) == len(actions) == 2:
        raise ProblemError("miss and false_alarm need two classes and two actions; use loss")


def check_order(classes: tuple[str, ...], advice: str) -> None:
    """Refuse to speak of a miss where the order of the classes and their names disagree on it."""
    if positive_comes_first(classes):
        raise ProblemError(
            f"a miss is ambiguous here: it means overlooking the second class, {classes[1]}, but "
            f"the names suggest class {classes[0]}; {advice}"
        )
