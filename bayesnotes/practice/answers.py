"""The solver's results in the form that fields keep, and whether two can be told apart."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bayesnotes.practice.task import Bounds, Slip, Stretch
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.solve.solver import Solution

TOLERANCE = 0.005


def stretches(solution: Solution) -> tuple[Stretch, ...]:
    """The best actions wherever some class has density."""
    found: list[Stretch] = []
    for cell in solution.cells:
        actions = tuple(sorted(cell.tied or (cell.action,)))
        if found and (found[-1].high, found[-1].actions) == (cell.low, actions):
            found[-1] = replace(found[-1], high=cell.high)
        else:
            found.append(Stretch(cell.low, cell.high, actions))
    return tuple(found)


def decisions(solution: Solution) -> dict[str, tuple[str, ...]]:
    """The best actions at each value of a discrete x; all of them where x never occurs."""
    best: dict[str, tuple[str, ...]] = {x: (action,) for x, action in solution.decisions.items()}
    best |= {str(tie.value): tuple(sorted(tie.tied)) for tie in solution.ties}
    return best | {str(gap.value): solution.problem.actions for gap in solution.gaps}


def best_actions(solution: Solution) -> tuple[Stretch, ...] | dict[str, tuple[str, ...]]:
    """The decisions for a discrete x, and the stretches for a continuous one."""
    return decisions(solution) if solution.problem.discrete else stretches(solution)


def bounds(answer: Answer) -> Bounds:
    """The range of a backward answer, without the ends that every prior or ratio has."""
    top = 1 if answer.unknown == "prior" else math.inf
    return Bounds(answer.low or None, None if answer.high == top else answer.high)


def telling(slips: Iterable[Slip], right: object, slack: float = 0) -> tuple[Slip, ...]:
    """The slips that can lead to a wrong answer. Two that agree both stay: either may be made."""
    kept: list[Slip] = []
    for slip in slips:
        others = (right, *(it.answer for it in kept if it.name == slip.name))
        if all(strays(slip.answer, other, slack if other is right else 0) for other in others):
            kept.append(slip)
    return tuple(kept)


def strays(first: Any, second: Any, slack: float = 0) -> bool:
    """Whether the first answer to a field allows an entry that the second does not."""
    if isinstance(first, dict):
        return any(strays(first[x], second[x]) for x in first)
    if isinstance(first, Bounds):
        return strays(first.low, second.low, slack) or strays(first.high, second.high, slack)
    if isinstance(first, tuple) and isinstance(first[0], Stretch):
        return any(_clash(a, b) for a in first for b in second)
    if isinstance(first, tuple):
        return not set(first) <= set(second)
    if first is None or second is None:
        return first is not second
    return abs(float(first) - float(second)) > max(TOLERANCE * abs(float(second)), slack, 1e-9)


def _clash(first: Stretch, second: Stretch) -> bool:
    low, high = max(first.low, second.low), min(first.high, second.high)
    wide = low < high and not math.isclose(low, high, rel_tol=TOLERANCE)
    return wide and strays(first.actions, second.actions)
